#include "archives/archive.h"

#include "formats/damaged_archive.h"
#include "formats/makeself.h"

namespace optype_collector::internal {
namespace {

/// The part of an installer that holds its archive.
class PayloadBytes : public Bytes {
 public:
  explicit PayloadBytes(std::unique_ptr<Bytes> installer) : installer_(std::move(installer)) {
    // Real headers take 18 kB, and reading the limit's worth for each would be most of a small run.
    constexpr std::size_t kUsualHeaderBytes = 32768;
    std::string text;
    try {
      installer_->read_into(text, 0, kUsualHeaderBytes);
      payload_ = read_makeself_header(text, installer_->size());
    } catch (const InputError&) {
      // The header may only be longer than usual. If it is damaged, this try throws too.
      installer_->read_into(text, 0, kMaxInstallerHeaderBytes);
      payload_ = read_makeself_header(text, installer_->size());
    }
  }

  [[nodiscard]] std::uint64_t size() const override { return payload_.size; }

  void read(std::uint64_t offset, char* out, std::size_t count) override {
    installer_->read(payload_.offset + offset, out, count);
  }

  void release_handles() override { installer_->release_handles(); }

  /// A signature may follow the payload, but a second archive would go unchecked.
  void check_what_follows() {
    std::string text;
    installer_->read_into(text, payload_.offset + payload_.size, kSniffBytes);
    if (sniff(text)) throw damaged_archive("another archive follows the installer's payload");
  }

 private:
  std::unique_ptr<Bytes> installer_;
  Payload payload_;
};

}  // namespace

Archive::Archive(std::unique_ptr<Bytes> source, Packing packing,
                 std::vector<std::string> containers, std::shared_ptr<Budget> budget)
    : budget_(std::move(budget)),
      source_(std::move(source)),
      packing_(packing),
      containers_(std::move(containers)),
      number_(budget_->next_archive()) {
  PayloadBytes* payload = nullptr;
  if (packing == Packing::installer) {
    auto bytes = std::make_unique<PayloadBytes>(std::move(source_));
    payload = bytes.get();
    source_ = std::move(bytes);
    std::string start;
    source_->read_into(start, 0, kSniffBytes);
    // makeself's payload is a tar, which is usually compressed. One that is unknown, or is itself
    // an installer, is read as a plain tar, so that the tar reader reports it.
    packing_ = sniff(start).value_or(Packing::tar);
    if (packing_ == Packing::installer) packing_ = Packing::tar;
  }
  index_ = index_archive(*source_, packing_, *budget_);
  if (payload != nullptr) payload->check_what_follows();
}

void Archive::read(const TreeNode& file, std::uint64_t offset, char* out, std::size_t count) {
  if (count == 0) return;
  auto cached = index_.cached.find(file.entry);
  if (cached == index_.cached.end()) {
    // Zips and libraries are read out of order, which costs nothing once they are in memory.
    constexpr std::uint64_t kMaxCachedBytes = 4 * kMiB;
    if (file.size > kMaxCachedBytes) return read_by_pass({file.entry, offset}, out, count);
    // Only one file is kept besides those that the index cached, which bounds the memory. The first
    // call erases nothing, since entries count from 1.
    index_.cached.erase(std::exchange(last_cached_entry_, file.entry));
    std::string data(file.size, '\0');
    read_by_pass({file.entry, 0}, data.data(), data.size());
    cached = index_.cached.emplace(file.entry, std::move(data)).first;
  }
  cached->second.copy(out, count, offset);
}

void Archive::release_handles() {
  passes_.clear();
  source_->release_handles();
  index_.cached.clear();
}

/// Reads with the pass that has the least to skip, or with a new one if all are past `from`.
void Archive::read_by_pass(ArchivePosition from, char* out, std::size_t count) {
  constexpr std::size_t kMaxPasses = 16;
  auto nearest = passes_.end();
  for (auto pass = passes_.begin(); pass != passes_.end(); ++pass) {
    if (pass->position() > from) continue;
    if (nearest == passes_.end() || pass->position() > nearest->position()) nearest = pass;
  }
  if (nearest == passes_.end()) {
    if (passes_.size() == kMaxPasses) passes_.pop_back();
    passes_.emplace_front(*source_, packing_, *budget_);
  } else {
    passes_.splice(passes_.begin(), passes_, nearest);
  }
  try {
    passes_.front().read(from, out, count);
  } catch (const InputError&) {
    passes_.pop_front();  // libarchive does not go on after an error.
    throw;
  }
}

}  // namespace optype_collector::internal

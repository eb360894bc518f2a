#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "optype_collector/declaration.h"
#include "optype_collector/resolution.h"

namespace optype_collector::internal {

class Excerpts;

/// A declaration as its file holds it. The file knows the SoCs and the rest of the location.
struct FileDeclaration {
  std::string name;
  Kind kind = Kind::ai_core;
  std::uint32_t line = 0;
  /// Set by a reader that knows them at once. Ask `details_of`, which also looks in `excerpts`.
  std::shared_ptr<const Signature> signature = {};
  std::shared_ptr<const Parameters> parameters = {};
  /// Where the file holds the signature or the parameters. `excerpts` reads them from there, and is
  /// null if there is nothing to read later.
  std::uint32_t offset = 0;
  std::uint32_t length = 0;
  std::shared_ptr<Excerpts> excerpts = {};
};

using Declarations = std::vector<FileDeclaration>;

// Most runs need only names. So a reader notes where each declaration stands in its file, and that
// excerpt is read if somebody asks for the signature. Any thread may call any of these.

/// What a declaration says besides its name. Null where they do not apply or are unknown.
struct Details {
  std::shared_ptr<const Signature> signature = {};
  std::shared_ptr<const Parameters> parameters = {};
};

/// May throw InputError, which makes the details unknown.
using ExcerptReader = Details (*)(std::string_view excerpt);

/// Makes the files of one package share equal signatures, which most of its SoCs have.
class DetailPool {
 public:
  /// The result lives as long as the pool.
  const Details& read(ExcerptReader reader, std::string_view excerpt);

  /// As `with_prototype`, once for each pair.
  std::shared_ptr<const Signature> merge(const std::shared_ptr<const Signature>& listed,
                                         const std::shared_ptr<const Signature>& prototype);

 private:
  using Shared = std::shared_ptr<const Signature>;

  std::mutex mutex_;
  std::unordered_map<ExcerptReader, std::unordered_map<std::string, Details>> read_;
  std::map<std::pair<Shared, Shared>, Shared> merged_;
};

/// The excerpts of one file that one reader reads.
class Excerpts {
 public:
  /// Gives a range of the file's bytes, which stay valid until the next call. Throws InputError if
  /// they are gone.
  using Fetch = std::function<std::string_view(std::size_t offset, std::size_t length)>;

  /// For a file that is held in memory.
  static Fetch from_text(std::string text);

  Excerpts(ExcerptReader reader, Fetch fetch, std::shared_ptr<DetailPool> pool);

  /// Asked twice, it gives the same, whatever has become of the file.
  Details details_at(std::uint32_t offset, std::uint32_t length);

  [[nodiscard]] DetailPool& pool() const { return *pool_; }

 private:
  ExcerptReader reader_;
  Fetch fetch_;
  std::shared_ptr<DetailPool> pool_;
  std::mutex mutex_;
  std::unordered_map<std::uint32_t, const Details*> by_offset_;  ///< null if it was gone
};

/// Arranges that each declaration with a `length` has its excerpt fetched and read when its details
/// are first asked for. Without a pool, they get one of their own.
void read_later(Declarations& declarations, ExcerptReader reader, Excerpts::Fetch fetch,
                std::shared_ptr<DetailPool> pool = {});

Details details_of(const FileDeclaration& declaration);

/// Merges an operator's signature in a JSON list with that of its prototype. The inputs and outputs
/// are the list's. The attributes are the prototype's, followed by any that only the list has.
/// Where the prototype leaves a type or a default unknown, the list's is taken.
Signature with_prototype(Signature listed, const Signature& prototype);

/// The value behind a shared pointer, which is null if there is no value.
template <typename T>
std::shared_ptr<const T> shared(std::optional<T> value) {
  return value ? std::make_shared<const T>(std::move(*value)) : nullptr;
}

/// What a program supplied, with its signature spelled as our readers spell one.
FileDeclaration supplied_declaration(const Declaration& supplied);

}  // namespace optype_collector::internal

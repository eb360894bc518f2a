#include "fuzz/fuzz_targets.h"

#include <sys/mman.h>
#include <unistd.h>

#include <map>
#include <optional>
#include <string>

#include "cann/candidate_file.h"
#include "formats/allow_file.h"
#include "formats/cpp_header.h"
#include "formats/ini.h"
#include "formats/makeself.h"
#include "formats/operator_list.h"
#include "formats/snapshot_file.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::testing {
namespace {

using namespace internal;

bool check_makeself(std::string_view input) {
  const Payload payload = read_makeself_header(input, input.size());
  return payload.offset <= input.size() && payload.size <= input.size() - payload.offset;
}

bool check_header(std::string_view input) {
  Declarations found = read_prototype_header(input);
  append(found, read_aclnn_header(input));
  return !any(found, [&](const Declaration& each) {
    return each.name.empty() || input.find(each.name) == std::string_view::npos;
  });
}

bool check_ini(std::string_view input) {
  const std::string shown = printable(input);
  if (printable(shown) != shown || contains(read_vendor_priority(input).names, "")) return false;
  if (input.find(read_version_info(input)) == std::string_view::npos) return false;
  return !read_platform_config(input).folder.empty();
}

std::string outcome_of(Declarations (*read)(std::string_view), std::string_view input) {
  try {
    return snapshot_text({"", {}, {}, {{Kind::ai_core, {}, read(input)}}});
  } catch (const InputError& failure) {
    return failure.what();
  }
}

/// The skimmer must never change what nlohmann_json would say.
bool check_operator_list(std::string_view input) {
  return outcome_of(read_operator_list, input) == outcome_of(read_operator_list_unskimmed, input);
}

/// What was read can be written, and reads back the same.
template <auto Read, auto Write>
bool check_round_trip(std::string_view input) {
  const std::string written = Write(Read(input));
  try {
    return Write(Read(written)) == written;
  } catch (const InputError&) {
    return false;
  }
}

bool check_candidate(std::string_view input) {
  static const int kFile = ::memfd_create("candidate", 0);
  if (::ftruncate(kFile, 0) != 0 || ::pwrite(kFile, input.data(), input.size(), 0) < 0)
    return false;
  const CandidateFile file = read_candidate_file("/proc/self/fd/" + std::to_string(kFile),
                                                 Extent::doctor, {4 * kMiB, 1000, kMiB});
  return !any(file.packages, [](const Package& package) {
    return any(package.entries, [](const Entry& entry) { return entry.unread; });
  });
}

}  // namespace

bool holds_for_input(std::string_view target, std::string_view input) {
  static const std::map<std::string_view, bool (*)(std::string_view)> kChecks = {
      {"allow_file", check_round_trip<read_allow_file, allow_file_text>},
      {"candidate", check_candidate},
      {"cpp_header", check_header},
      {"ini", check_ini},
      {"makeself", check_makeself},
      {"operator_list", check_operator_list},
      {"snapshot", check_round_trip<read_snapshot, snapshot_text>},
  };
  try {
    return kChecks.at(target)(input);
  } catch (const InputError&) {
    return true;
  }
}

}  // namespace optype_collector::testing

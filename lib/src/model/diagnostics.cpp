#include "model/diagnostics.h"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <map>
#include <system_error>
#include <tuple>

#include "model/input_limits.h"
#include "util/containers.h"

namespace optype_collector::internal {

Diagnostic diagnostic(Code code, std::string message, std::string path, std::string fix) {
  Diagnostic result{Severity::warning,  Impact::none,    code.name,
                    std::move(message), std::move(path), std::move(fix)};
  if (code.weight == Weight::error || code.weight == Weight::blocking_gap)
    result.severity = Severity::error;
  if (code.weight == Weight::gap || code.weight == Weight::blocking_gap)
    result.impact = Impact::incomplete;
  if (code.weight == Weight::hazard) result.impact = Impact::finding;
  return result;
}

Diagnostic diagnostic_at(Code code, std::string subject, const std::string& path, std::string fix) {
  Diagnostic result = diagnostic(code, subject + ": " + path, path, std::move(fix));
  result.subject = std::move(subject);
  return result;
}

Diagnostic about(std::string_view optype, std::size_t line, Diagnostic diagnostic) {
  diagnostic.optype = optype;
  diagnostic.line = line;
  return diagnostic;
}

Diagnostic documented_error(Code code, std::string subject, std::string fix) {
  Diagnostic result = diagnostic(code, "Error: " + subject, {}, std::move(fix));
  result.subject = std::move(subject);
  return result;
}

Weight weight_of(const Diagnostic& diagnostic) {
  const Code* row = first_where(code::kAll, [&](Code each) { return has_code(diagnostic, each); });
  return row == nullptr ? Weight::note : row->weight;
}

bool has_error(const Diagnostics& diagnostics) {
  return any(diagnostics, [](const Diagnostic& each) { return each.severity == Severity::error; });
}

void remove_repeats(Diagnostics& diagnostics) {
  std::map<std::tuple<std::string, std::string, std::string, std::size_t>, std::size_t> seen;
  Diagnostics kept;
  for (Diagnostic& each : diagnostics) {
    const auto [first, is_new] =
        seen.try_emplace({each.code, each.message, each.path, each.line}, kept.size());
    if (is_new) {
      kept.push_back(std::move(each));
      continue;
    }
    Diagnostic& earlier = kept[first->second];
    earlier.severity = std::max(earlier.severity, each.severity);
    earlier.impact = std::max(earlier.impact, each.impact);
  }
  diagnostics = std::move(kept);
}

Diagnostic InputError::to_gap(const std::string& path, Unread what) const {
  constexpr std::array kWeights = {Weight::gap, Weight::blocking_gap, Weight::note};
  return to_diagnostic({code_.name, kWeights.at(static_cast<std::size_t>(what))},
                       is(code::kJsonParse) ? "Failed to parse JSON" : "Failed to read", path);
}

Diagnostic InputError::to_diagnostic(Code code, std::string_view subject,
                                     const std::string& path) const {
  Diagnostic result = diagnostic_at(code, std::string(subject), path, fix_.what());
  result.reason = what();
  result.message += "; reason: " + result.reason;
  return result;
}

InputError system_failure(int error_number) {
  return {error_number == ELOOP ? code::kDanglingLink : code::kUnreadable,
          std::generic_category().message(error_number),
          error_number == EACCES ? "Run as a user who has access, or change the permissions." : ""};
}

InputError size_limit(std::string_view what, std::uint64_t limit_bytes) {
  const std::uint64_t mebibytes = limit_bytes / kMiB;
  const std::string limit = mebibytes >= 1024 ? fmt::format("{} GiB", mebibytes / 1024)
                                              : fmt::format("{} MiB", mebibytes);
  return {code::kLimit, fmt::format("{} is over the limit of {}", what, limit)};
}

InputError count_limit(std::string_view things, std::uint64_t limit) {
  return {code::kLimit, fmt::format("it is over the limit of {} {}", limit, things)};
}

}  // namespace optype_collector::internal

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

Diagnosis Diagnosis::in(std::string place) && {
  path = std::move(place);
  return std::move(*this);
}

Diagnosis Diagnosis::naming(std::string place) && {
  subject = message;
  message += ": " + place;
  return std::move(*this).in(std::move(place));
}

Diagnosis Diagnosis::because(const InputError& cause) && {
  reason = cause.what();
  message += "; reason: " + reason;
  if (!cause.fix().words.empty() || !cause.fix().command.empty()) set_fix(*this, cause.fix());
  return std::move(*this);
}

Diagnosis Diagnosis::on_line(std::size_t number) && {
  line = number;
  return std::move(*this);
}

Diagnosis Diagnosis::about(std::string_view name) && {
  optype = name;
  return std::move(*this);
}

Diagnosis Diagnosis::listing(std::vector<std::string> listed) && {
  items = std::move(listed);
  return std::move(*this);
}

Diagnosis Diagnosis::with_fix(std::string words) && {
  return std::move(*this).with_fix(Fix{std::move(words)});
}

Diagnosis Diagnosis::with_fix(const Fix& own) && {
  set_fix(*this, own);
  return std::move(*this);
}

Diagnosis diagnose(Code code, std::string message) {
  Diagnosis result{{Severity::warning, Impact::none, code.name, std::move(message), {}, code.fix}};
  if (code.weight == Weight::error || code.weight == Weight::blocking_gap)
    result.severity = Severity::error;
  if (code.weight == Weight::gap || code.weight == Weight::blocking_gap)
    result.impact = Impact::incomplete;
  if (code.weight == Weight::hazard) result.impact = Impact::finding;
  return result;
}

void set_fix(Diagnostic& diagnostic, const Fix& fix) {
  const bool has_both = !fix.words.empty() && !fix.command.empty();
  diagnostic.fix = fix.words + (has_both ? " " : "") + fix.command;
  diagnostic.command = fix.command;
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
  // In the order of `Unread`.
  constexpr std::array kWeights = {Weight::gap, Weight::blocking_gap, Weight::note};
  const Code weighed{code_.name, kWeights.at(static_cast<std::size_t>(what)), code_.cause,
                     code_.fix};
  return diagnose(weighed, is(code::kJsonParse) ? "Failed to parse JSON" : "Failed to read")
      .naming(path)
      .because(*this);
}

/// ELOOP means a loop of symlinks, which leads to no file, just as a dangling link does.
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

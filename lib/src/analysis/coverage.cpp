#include "analysis/coverage.h"

#include <fmt/format.h>

#include "cann/soc_names.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {

std::optional<Diagnostic> check_candidate_socs(const Package& package, const Socs& folders) {
  if (!is_candidate(package.activation) || package.socs.empty() || package.is_for_every_soc ||
      folders.empty()) {
    return std::nullopt;
  }
  const auto is_for_these = [&](const Socs& socs) {
    return !socs.empty() && counts_for(socs, folders);
  };
  // What failed to read has its own error.
  if (any(package.files,
          [&](const DeclaringFile& file) {
            return is_for_these(file.socs) && may_declare(file);
          }) ||
      any(package.gaps, [&](const Gap& gap) { return is_for_these(gap.socs); })) {
    return std::nullopt;
  }
  return diagnostic_at(code::kCandidateOtherSoc,
                       fmt::format("Package {} has no operators for {}; its SoCs are {}",
                                   package.name, join(socs_read_in(folders)), join(package.socs)),
                       package.path, "Name a SoC that it is built for, or use all.");
}

Diagnostic nothing_for_soc(const Package& package, const View& view) {
  const std::string has =
      package.socs.empty() ? "it has no SoC folder" : "it has " + join(package.socs);
  const bool other_kinds_may_count = package.socs.empty() && view.scope == Scope::aicore;
  return diagnostic_at(
      code::kPackageOtherSoc,
      fmt::format("Package {} has nothing for {}; {}", label_of(package), view.soc(), has),
      package.path, other_kinds_may_count ? "--scope full reads more than AI Core operators." : "");
}

std::optional<Diagnostic> check_builtin_has_names(const Package& builtin, const View& view) {
  if (declares_kind(builtin, view, Kind::ai_core)) return std::nullopt;
  return diagnostic_at(code::kBuiltinEmpty,
                       fmt::format("The built-in package has no AI Core OpType for {}", view.soc()),
                       builtin.path,
                       "Install CANN's operator package for this SoC, or use a snapshot of one.");
}

Diagnostics check_builtin_has_kinds(const Package& builtin, const std::vector<Package>& custom,
                                    const View& view) {
  struct Needed {
    Kind kind;
    Code code;
    const char* message;
  };
  Diagnostics gaps;
  for (const Needed& needed :
       {Needed{Kind::prototype, code::kBuiltinPrototypesMissing,
               "Prototypes were not checked against CANN, which has no prototype headers"},
        Needed{Kind::aclnn, code::kBuiltinApisMissing,
               "aclnn names were not checked against CANN, which has no aclnn headers"}}) {
    const auto declares = [&](const Package& package) {
      return declares_kind(package, view, needed.kind);
    };
    if (!any(custom, declares) || declares(builtin)) continue;
    gaps.push_back(diagnostic_at(needed.code, needed.message, builtin.path,
                                 "Use a toolkit install, a snapshot of one, or --cann @latest."));
  }
  return gaps;
}

}  // namespace optype_collector::internal

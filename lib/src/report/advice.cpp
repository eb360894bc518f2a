#include "report/advice.h"

#include <fmt/format.h>

#include <map>

#include "model/accepting.h"
#include "model/package.h"
#include "model/providers.h"
#include "model/spelling.h"
#include "model/verdict.h"
#include "model/workspace_state.h"
#include "util/containers.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

std::string free_name(const Conflict& conflict) {
  return conflict.suggestion.empty() ? "" : " (" + conflict.suggestion + " is free)";
}

/// The author's way out, other than to accept the conflict.
std::string rename_advice(const Conflict& conflict, const Provider& subject) {
  if (subject.kind == Kind::registration) {
    return "This looks like a rename that is half done. Register the function under the "
           "operator's new name";
  }
  if (!conflict.renamed_to.empty()) {
    return fmt::format(
        "The source already has {}. {}", conflict.renamed_to,
        subject.origin.form == Form::source ? "Finish that rename here" : "Build again");
  }
  if (!conflict.generated_from.empty()) {
    return fmt::format("The build generates this API from {}. Rename that operator",
                       conflict.generated_from);
  }
  return (subject.file.empty() ? "Choose another name" : "Rename it") + free_name(conflict);
}

/// `start` leads up to "with --write-allow FILE".
EntryLine ending_in_acceptance(std::string label, const std::string& start, const Report& report) {
  Fix accepting = how_to_accept(report);
  return {std::move(label),
          start + " " + accepting.words,
          {Literal::Role::command, std::move(accepting.command)}};
}

EntryLine authors_advice(const Report& report, const Conflict& conflict) {
  const Provider& subject = subject_of(conflict.resolution);
  const std::string rename = rename_advice(conflict, subject);
  // A name that is only proposed stands in no file yet, and no allow entry makes it free.
  if (subject.file.empty()) return {"Fix", rename + "."};
  const InterfaceComparison& interfaces = conflict.resolution.interfaces;
  const bool is_copy = interfaces.match == InterfaceMatch::same && breaks_no_caller(interfaces) &&
                       conflict.renamed_to.empty() && conflict.generated_from.empty();
  const std::string own_ways = is_copy ? "Drop your copy, rename it" + free_name(conflict) : rename;
  return ending_in_acceptance("Fix", own_ways + ", or accept it", report);
}

/// Of the failing conflicts for which `holds`, the one whose name sorts first; null if there is
/// none.
template <typename Test>
const Conflict* first_failing(const Report& report, Test holds) {
  const Conflict* first = nullptr;
  for (const SocReport& soc : report.socs) {
    const Conflict* own = first_where(soc.conflicts, [&](const Conflict& each) {
      return outcome_of(report, each) == Outcome::failed && holds(original_of(report, each));
    });
    if (own != nullptr && (first == nullptr || own->optype < first->optype))
      first = &original_of(report, *own);
  }
  return first;
}

/// For an API that the build generates, it is the operator that must be renamed.
const std::string& name_to_change(const Conflict& conflict) {
  return conflict.generated_from.empty() ? conflict.optype : conflict.generated_from;
}

/// Whether `--renamed` can help: the name stands in source, and is spelled as that flag requires.
bool is_in_source(const Conflict& conflict) {
  return !conflict.resolution.providers.empty() &&
         subject_of(conflict.resolution).origin.form == Form::source &&
         !old_name_problem(name_to_change(conflict));
}

/// For someone who only installed the packages. It promises a winner only where an order gives one.
std::string advice_for_users(const Resolution& resolution) {
  std::vector<const Provider*> custom = one_provider_per_package(resolution);
  remove_where(custom, [](const Provider* each) {
    return each->activation.route == Route::builtin || each->activation.route == Route::python_copy;
  });
  if (custom.size() == 1 && !is_loaded(custom.front()->activation))
    return "That package is not loaded now. If you load it, it comes before CANN.";
  if (custom.size() < 2) {
    return "A loaded package comes before CANN in the load order. If you need CANN's operator, use "
           "a separate environment without that package.";
  }
  const auto count = [&](auto holds) {
    return static_cast<std::size_t>(std::count_if(custom.begin(), custom.end(), holds));
  };
  // `is_mixed` means that some of the packages have the trait and others lack it. Then the order of
  // the path does not pick the winner: a library entry loads before any folder, and a kernel for AI
  // CPU or for another SoC gives way to an AI Core kernel for this one.
  const auto is_mixed = [&](auto holds) {
    return count(holds) != 0 && count(holds) != custom.size();
  };
  if (is_mixed(
          [](const Provider* each) { return each->activation.route == Route::library_entry; }) ||
      is_mixed([](const Provider* each) { return each->kind == Kind::aicpu; }) ||
      is_mixed([](const Provider* each) { return each->only_for_socs.empty(); })) {
    return "One process can use only one of them, and their order does not decide which. Keep the "
           "packages in separate environments.";
  }
  const std::size_t from_pip =
      count([](const Provider* each) { return each->origin.distribution.has_value(); });
  if (from_pip == 0) {
    return "One process can use only one of them. Put the one that you need first on "
           "ASCEND_CUSTOM_OPP_PATH, or keep the packages in separate environments.";
  }
  if (from_pip < custom.size()) {
    return "A pip package puts itself first on ASCEND_CUSTOM_OPP_PATH when it is imported. To use "
           "another one, do not import it, or keep the packages in separate environments.";
  }
  return "Each puts itself first on ASCEND_CUSTOM_OPP_PATH when it is imported, and torch_npu "
         "reads that path once, when it is loaded. So import the one that you need last, and "
         "torch_npu after it. If another loads torch_npu before that, keep the packages in "
         "separate environments.";
}

}  // namespace

const Provider& subject_of(const Resolution& resolution) {
  // A name that is only proposed is the easiest to change. Candidates come first in the load order.
  if (const Provider* proposed = first_where(resolution.providers, [](const Provider& each) {
        return each.origin.form == Form::proposal && each.file.empty();
      }))
    return *proposed;
  for (const Provider& provider : resolution.providers) {
    const auto is_rival = [&](const Provider& other) { return are_rivals(provider, other); };
    if (provider.activation.route != Route::builtin && any(resolution.providers, is_rival))
      return provider;
  }
  return resolution.providers.front();
}

Reader reader_of(const Report& report) {
  std::map<std::size_t, const Origin*> candidates;
  for (const SocReport& soc : report.socs) {
    for (const PackageReport& package : soc.packages) {
      if (is_candidate(package.activation))
        candidates[package.activation.position] = &package.origin;
    }
  }
  std::size_t sources = 0;
  std::size_t builds = 0;
  for (const auto& [position, origin] : candidates) {
    if (origin->form == Form::source) ++sources;
    if (origin->form == Form::built) ++builds;
  }
  if (candidates.size() == 1) return Reader::sole_author;
  // The builds beside one source are its own, or what it depends on.
  return (sources == 0 ? builds : sources) > 1 ? Reader::bystander : Reader::author;
}

std::optional<EntryLine> advice_on(const Report& report, const Conflict& conflict, Reader reader) {
  if (!report.written_allow_file.empty()) {
    const char* more =
        is_allow_file_found_by_default(report) ? "" : ", and pass that file with --allow";
    return EntryLine{
        "Fix", fmt::format("Say in {} why it is acceptable{}.", report.written_allow_file, more)};
  }
  if (first_candidate(conflict.resolution) == nullptr)
    return EntryLine{"Fix", advice_for_users(conflict.resolution)};
  if (reader == Reader::bystander && subject_of(conflict.resolution).origin.form != Form::proposal)
    return std::nullopt;
  return authors_advice(report, conflict);
}

std::vector<EntryLine> advice_on_all(const Report& report, Reader reader) {
  std::vector<EntryLine> lines;
  const auto has_suggestion = [](const Conflict& each) { return !each.suggestion.empty(); };
  if (const Conflict* first =
          reader == Reader::bystander ? first_failing(report, has_suggestion) : nullptr) {
    lines.push_back(ending_in_acceptance(
        "",
        fmt::format("If a project is yours, rename its operator, such as {} to {}. If none is, use "
                    "them in separate processes, or accept the conflicts",
                    name_to_change(*first), first->suggestion),
        report));
  }
  if (const Conflict* first = first_failing(report, is_in_source)) {
    const char* mode = report.mode == Mode::check ? "" : "--check ";
    lines.push_back(
        {"",
         "To rename an operator, find each place that has its old name with",
         {Literal::Role::command, fmt::format("{}--renamed {}", mode, name_to_change(*first))}});
  }
  return lines;
}

bool is_allow_file_found_by_default(const Report& report) {
  const std::string file = tidy_path(report.written_allow_file);
  return report.mode == Mode::check && (file == report.project_file || file == kProjectFileName);
}

}  // namespace optype_collector::internal

#include "report/entries.h"

#include <fmt/format.h>

#include "model/package.h"
#include "model/providers.h"
#include "model/workspace_state.h"
#include "util/containers.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// Finds MatMul, mat_mul, MAT_MUL and aclnnMatMul. Tools differ in where they put underscores, as
/// in nll_loss and n_l_l_loss, so one may stand before any capital or number. `:/` is the top of
/// the repository, from any folder in it.
std::string search_command(std::string_view name) {
  std::string pattern;
  char previous = '\0';
  for (const char c : name) {
    const bool starts_word = is_upper(c) || (is_digit(c) && !is_digit(previous)) || previous == '_';
    if (c != '_') {
      if (starts_word && !pattern.empty()) pattern += "_?";
      pattern += is_alphanumeric(c) ? lower_case({&c, 1}) : ".?";
    }
    previous = c;
  }
  return fmt::format("git grep -inE '{}' :/", pattern.empty() ? "_" : pattern);
}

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

std::string bystanders_advice(const Resolution& resolution, const Provider& subject) {
  const auto is_rival_candidate = [&](const Provider& each) {
    return is_candidate(each.activation) && !each.file.empty() && are_rivals(subject, each);
  };
  if (!any(resolution.providers, is_rival_candidate)) return {};
  const InterfaceComparison& interfaces = resolution.interfaces;
  return interfaces.match == InterfaceMatch::same && !any(interfaces.unread, is_breaking)
             ? "If neither is yours, a process that loads both runs only one of them."
             : "If neither is yours, use them in separate processes.";
}

std::vector<EntryLine> authors_advice(const Conflict& conflict) {
  const Provider& subject = subject_of(conflict.resolution);
  const std::string rename = rename_advice(conflict, subject);
  // A name that is only proposed stands in no file yet, and no entry makes it free.
  if (subject.file.empty()) return {{"Fix", rename + "."}};
  const std::string& old_name =
      conflict.generated_from.empty() ? conflict.optype : conflict.generated_from;
  const bool is_copy = conflict.resolution.interfaces.match == InterfaceMatch::same &&
                       conflict.renamed_to.empty() && conflict.generated_from.empty();
  std::string fix = rename + ", or accept it with --write-allow.";
  if (is_copy)
    fix = "Drop your copy, or accept it with --write-allow. To keep both, rename it" +
          free_name(conflict) + ".";
  std::vector<EntryLine> lines = {{"Fix", std::move(fix)},
                                  {"Find it", search_command(old_name), /*is_command=*/true}};
  if (is_identifier(old_name))
    lines.push_back({"Check it", "After a rename, add --renamed " + old_name});
  if (std::string other = bystanders_advice(conflict.resolution, subject); !other.empty())
    lines.push_back({"Or", std::move(other)});
  return lines;
}

/// For someone who only installed the packages. It promises a winner only where an order gives one.
std::string installers_advice(const Resolution& resolution) {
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
  // A library entry loads before any folder, and a kernel for AI CPU or another SoC gives way.
  const auto is_mixed = [&](auto holds) { return count(holds) % custom.size() != 0; };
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

std::vector<EntryLine> advice_on(const Report& report, const Conflict& conflict) {
  if (!report.written_allow_file.empty()) {
    return {{"Fix", fmt::format("Say in {} why it is acceptable{}.", report.written_allow_file,
                                is_allow_file_found_by_default(report)
                                    ? ""
                                    : ", and pass that file with --allow")}};
  }
  if (first_candidate(conflict.resolution) != nullptr) return authors_advice(conflict);
  return {{"Fix", installers_advice(conflict.resolution)}};
}

bool is_allow_file_found_by_default(const Report& report) {
  const std::string file = tidy_path(report.written_allow_file);
  return report.mode == Mode::check && (file == report.project_file || file == kProjectFileName);
}

}  // namespace optype_collector::internal

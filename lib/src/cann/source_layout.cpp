#include "cann/source_layout.h"

#include <array>

#include "util/containers.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

constexpr std::array<std::string_view, 13> kSkippedNames = {
    "test", "tests",    "example", "examples",  "stub",    "template",       "third_party",
    "3rd",  "3rdparty", "build",   "build_out", "autogen", "_CPack_Packages"};

constexpr std::array<std::string_view, 20> kCppSuffixes = {
    "cpp", "h",   "cc",  "cxx", "c++",  "c",   "hpp", "hh",  "hxx", "inc",
    "inl", "ipp", "tpp", "tcc", "cppm", "ixx", "asc", "cce", "cu",  "cuh"};

}  // namespace

bool is_skipped_in_checkout(std::string_view name) { return contains(kSkippedNames, name); }

bool may_lend_headers(std::string_view name) {
  constexpr std::array<std::string_view, 3> kBuilt = {"build", "build_out", "_CPack_Packages"};
  return is_skipped_in_checkout(name) && !contains(kBuilt, name);
}

SourceFolder SourceFolder::child(std::string_view name) const {
  SourceFolder result;
  if (name == "op_kernel_aicpu") {
    result.step_ = Step::op_kernel_aicpu;
  } else if (name == "op_info_cfg") {
    result.step_ = Step::op_info_cfg;
  } else if (step_ == Step::op_info_cfg && name == "ai_core") {
    result.step_ = Step::ai_core;
  } else if (step_ == Step::aicpu_kernel ||
             (step_ == Step::op_info_cfg && name == "aicpu_kernel")) {
    result.step_ = Step::aicpu_kernel;
  } else if (step_ == Step::vector_core || (step_ == Step::op_info_cfg && name == "vector_core")) {
    result.step_ = Step::vector_core;
  } else if (step_ == Step::ai_core) {
    result.step_ = Step::soc;
    result.soc_ = lower_case(name);
  } else if (step_ == Step::soc) {
    result = *this;
  }
  result.is_for_aicpu_ = is_for_aicpu_ || result.step_ == Step::op_kernel_aicpu;
  return result;
}

bool SourceFolder::may_define_operators(std::string_view file_name) const {
  return form_of(file_name) != FileForm::none && !starts_with(lower_suffix(file_name), "h");
}

SourceFolder::FileForm SourceFolder::form_of(std::string_view file_name) const {
  const std::string suffix = lower_suffix(file_name);
  if (contains(kCppSuffixes, suffix)) return FileForm::cpp;
  if (suffix == "json" && step_ == Step::op_kernel_aicpu) return FileForm::aicpu_json;
  if (suffix == "ini" && (step_ == Step::ai_core || step_ == Step::soc))
    return FileForm::ai_core_ini;
  if (suffix == "ini" && step_ == Step::vector_core) return FileForm::vector_core_ini;
  return suffix == "ini" && step_ == Step::aicpu_kernel ? FileForm::aicpu_ini : FileForm::none;
}

}  // namespace optype_collector::internal

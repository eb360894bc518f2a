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

constexpr std::array<std::string_view, 21> kCppSuffixes = {
    "cpp", "h",   "cc",  "cxx",  "c++", "c",   "hpp", "hh", "hxx", "inc", "inl",
    "ipp", "tpp", "tcc", "cppm", "ixx", "asc", "cce", "cu", "cuh", "def"};

/// As `ascend910b`, `Ascend910_93`, `kirinx90` and `mc62` are, but not `mc2` or `ascend910_add`.
bool is_spelled_like_soc(std::string_view name) {
  constexpr std::array<std::string_view, 7> kFamilies = {"ascend", "kirin", "kirinx", "sd",
                                                         "hi",     "mc",    "as"};
  const std::string_view chip = take_until(name, '_');
  const std::size_t digits = std::min(chip.find_first_of("0123456789"), chip.size());
  // A SoC is a family and at least two digits, and only a number may follow its `_`. `name` is now
  // what came after that `_`.
  return contains(kFamilies, chip.substr(0, digits)) && digits + 1 < chip.size() &&
         is_digit(chip[digits + 1]) && is_identifier(chip) && (name.empty() || is_digit(name[0]));
}

}  // namespace

bool is_skipped_in_checkout(std::string_view name) { return contains(kSkippedNames, name); }

bool may_have_included_headers(std::string_view name) {
  constexpr std::array<std::string_view, 3> kBuilt = {"build", "build_out", "_CPack_Packages"};
  return is_skipped_in_checkout(name) && !contains(kBuilt, name);
}

bool is_compiled_alone(std::string_view name) {
  constexpr std::array<std::string_view, 5> kSuffixes = {"cpp", "cc", "cxx", "c++", "c"};
  return contains(kSuffixes, lower_suffix(name));
}

SourceFolder SourceFolder::child(std::string_view name) const {
  SourceFolder result = *this;
  if (name == "op_kernel_aicpu" || name == "op_info_cfg") {
    result.place_ = name == "op_info_cfg" ? Place::op_info_cfg : Place::op_kernel_aicpu;
    result.soc_.clear();
  } else if (place_ == Place::op_kernel_aicpu) {
    // Only the JSON files directly in `op_kernel_aicpu` describe operators.
    result.place_ = Place::none;
  } else if (place_ == Place::op_info_cfg) {
    result.place_ = name == "ai_core"        ? Place::ai_core
                    : name == "vector_core"  ? Place::vector_core
                    : name == "aicpu_kernel" ? Place::aicpu_kernel
                                             : Place::other_lists;
  }
  if (result.place_ > Place::op_info_cfg && soc_.empty() && is_spelled_like_soc(lower_case(name)))
    result.soc_ = lower_case(name);
  result.is_for_aicpu_ = is_for_aicpu_ || result.place_ == Place::op_kernel_aicpu;
  result.is_below_aicpu_ = is_below_aicpu_ || starts_with(name, "aicpu");
  return result;
}

bool SourceFolder::may_define_operators(std::string_view file_name) const {
  const FileForm form = form_of(file_name);
  return form != FileForm::none && form != FileForm::python &&
         !starts_with(lower_suffix(file_name), "h");
}

SourceFolder::FileForm SourceFolder::form_of(std::string_view file_name) const {
  const std::string suffix = lower_suffix(file_name);
  // CMake makes `a.cpp` of `a.cpp.in`.
  if (suffix == "in" &&
      contains(kCppSuffixes, lower_suffix(file_name.substr(0, file_name.rfind('.')))))
    return FileForm::cpp;
  if (contains(kCppSuffixes, suffix)) return FileForm::cpp;
  if (suffix == "py") return FileForm::python;
  if (suffix == "json" && place_ == Place::op_kernel_aicpu) return FileForm::aicpu_json;
  return suffix == "ini" && place_ >= Place::op_info_cfg ? FileForm::ini : FileForm::none;
}

Kind SourceFolder::ini_kind() const {
  if (place_ == Place::vector_core) return Kind::vector_core;
  const bool is_aicpu = has_only_lists() ? place_ == Place::aicpu_kernel : is_below_aicpu_;
  return is_aicpu ? Kind::aicpu : Kind::ai_core;
}

}  // namespace optype_collector::internal

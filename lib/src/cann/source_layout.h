#pragma once

#include <string>
#include <string_view>

namespace optype_collector::internal {

/// Whether a checkout's folder of this name holds what the project does not ship.
bool is_skipped_in_checkout(std::string_view name);

/// Whether a checkout's own source may include headers from a skipped folder of this name.
bool may_lend_headers(std::string_view name);

/// What the names of a folder and of those above it say about the source files in it.
class SourceFolder {
 public:
  enum class FileForm { none, cpp, ai_core_ini, vector_core_ini, aicpu_ini, aicpu_json };

  [[nodiscard]] SourceFolder child(std::string_view name) const;
  [[nodiscard]] FileForm form_of(std::string_view file_name) const;
  /// Whether a file of this name is source, and no header.
  [[nodiscard]] bool may_define_operators(std::string_view file_name) const;
  /// Whether it is, or is on the way to, a folder of `.ini` or JSON operator descriptions.
  [[nodiscard]] bool leads_to_descriptions() const { return step_ != Step::none; }
  [[nodiscard]] bool is_for_aicpu() const { return is_for_aicpu_; }
  /// Empty unless it is a SoC's folder of `.ini` files, or lies below one.
  [[nodiscard]] const std::string& soc() const { return soc_; }

 private:
  enum class Step { none, op_kernel_aicpu, op_info_cfg, ai_core, soc, vector_core, aicpu_kernel };

  Step step_ = Step::none;
  bool is_for_aicpu_ = false;
  std::string soc_;
};

}  // namespace optype_collector::internal

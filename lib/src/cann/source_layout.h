#pragma once

// What the paths in a checkout say of its files. `layout.h` does the same for a built package.

#include <string>
#include <string_view>
#include <tuple>

#include "optype_collector/resolution.h"

namespace optype_collector::internal {

/// Whether a checkout's folder of this name holds what the project does not ship.
bool is_skipped_in_checkout(std::string_view name);

/// Whether a checkout's own source may include headers from a skipped folder of this name.
bool may_have_included_headers(std::string_view name);

/// Whether a C++ file of this name is usually compiled by itself, and not included.
bool is_compiled_alone(std::string_view name);

/// What the names of a folder and of those above it say about the source files in it.
class SourceFolder {
 public:
  /// How a file is read. `none` is no source.
  enum class FileForm { none, cpp, python, ini, aicpu_json };

  /// The folder of this name in it.
  [[nodiscard]] SourceFolder child(std::string_view name) const;
  [[nodiscard]] FileForm form_of(std::string_view file_name) const;
  /// Whether a file of this name is source, and neither a header nor Python.
  [[nodiscard]] bool may_define_operators(std::string_view file_name) const;
  /// Whether it is, or is on the way to, a folder of `.ini` or JSON operator descriptions.
  [[nodiscard]] bool leads_to_descriptions() const { return place_ != Place::none; }
  /// Whether it is, or is below, `op_kernel_aicpu`.
  [[nodiscard]] bool is_for_aicpu() const { return is_for_aicpu_; }
  /// The SoC that it, or a folder above it in `op_info_cfg`, is named after; empty if none is.
  [[nodiscard]] const std::string& soc() const { return soc_; }

  /// What the sections of its `.ini` files declare.
  [[nodiscard]] Kind ini_kind() const;
  /// Whether CANN's build takes every `.ini` here for a list of operators. Elsewhere, one may hold
  /// options for a build.
  [[nodiscard]] bool has_only_lists() const { return place_ > Place::other_lists; }
  /// Folders whose files are read alike are equivalent.
  bool operator<(const SourceFolder& other) const {
    return std::tie(place_, is_for_aicpu_, is_below_aicpu_, soc_) <
           std::tie(other.place_, other.is_for_aicpu_, other.is_below_aicpu_, other.soc_);
  }
  /// Call it on the folder of a PATH, so that a folder called `aicpu…` above PATH is ignored.
  void start_path() { is_below_aicpu_ = false; }

 private:
  /// Where it is among the folders of operator descriptions. The code compares these by order.
  enum class Place {
    none,
    op_kernel_aicpu,
    op_info_cfg,
    // The rest are below `op_info_cfg`, by the name of the folder directly in it.
    other_lists,  ///< any name but the next three
    ai_core,
    vector_core,
    aicpu_kernel
  };

  Place place_ = Place::none;
  bool is_for_aicpu_ = false;
  bool is_below_aicpu_ = false;  ///< a folder's name starts with `aicpu`
  std::string soc_;
};

}  // namespace optype_collector::internal

#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "optype_collector/optype_collector.h"

namespace optype_collector::testing {

using Names = std::vector<std::string>;

/// An operator list with these space-separated names, each with one input and one output.
std::string list_of(const std::string& names);

/// Creates the folders on the way. Returns `path`.
std::string put(const std::string& path, const std::string& content);
std::string content_of(const std::string& path);

/// These return the path of the operator list.
std::string package(const std::string& folder, const std::string& names,
                    const std::string& soc = "ascend910b");
std::string builtin(const std::string& names, const std::string& soc = "ascend910b",
                    const std::string& home = "cann");
/// Also appends the vendor to `config.ini`.
std::string vendor(const std::string& name, const std::string& names,
                   const std::string& soc = "ascend910b");
std::string platform(const std::string& name, const std::string& short_name);

/// Gives the install the prototype OnlyProto and the API OnlyApi.
void builtin_headers();
std::string api_header(const std::string& package, const std::string& name);
/// A real library of `fixtures/fuzz/library` that exports one API. `name` has four letters.
std::string library_bytes(const std::string& name, const std::string& fixture = "aarch64-gnu-hash");
std::string api_library(const std::string& package, const std::string& name);

/// An Ascend C definition with one input and one output. Its OP_ADD is on line 7.
std::string op_def(const std::string& name, const std::string& soc = "ascend910b");
/// Gives the source in this folder its vendor name, by a `CMakePresets.json`.
void preset(const std::string& folder, const std::string& vendor);
/// Records all under `site_packages/folder` as pip does. Returns the `.dist-info` folder.
std::string pip_install(const std::string& site_packages, const std::string& name,
                        const std::string& folder);

std::string absolute(const std::string& path);
std::string beside(const std::string& file, const std::string& name);
bool has(const std::string& text, const std::string& part);

/// The message of the InputError that `read` throws; empty if it throws none.
std::string refusal(const std::function<void()>& read);

/// The conflicts of every SoC that are not allowed.
Names conflicts(const Report& report);
/// The custom packages of the first SoC.
Names custom_packages(const Report& report);
/// The messages and fixes of all diagnostics with this code, a line each.
std::string said(const Report& report, const std::string& code);

/// A temporary current folder, holding the install `cann` with Add, MatMul and Relu for
/// Ascend910B1. `options` start as a detect run on it.
class Sandbox {
 public:
  Sandbox();
  ~Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  [[nodiscard]] Report scan() const { return run(options); }
  [[nodiscard]] Report scan_strictly() const;
  [[nodiscard]] Report gate(const std::string& candidate) const;
  void set_path(const std::string& entries) { options.environment.custom_opp_path = entries; }

  Options options;

 private:
  std::filesystem::path previous_;
  std::filesystem::path folder_;
};

/// Takes all permissions from a path while it lives. Root ignores them, so it also stops being
/// root.
class Locked {
 public:
  explicit Locked(std::string path);
  ~Locked();
  Locked(const Locked&) = delete;
  Locked& operator=(const Locked&) = delete;

 private:
  std::string path_;
  bool was_root_;
};

}  // namespace optype_collector::testing

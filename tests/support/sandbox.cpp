#include "support/sandbox.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "model/diagnostics.h"

namespace optype_collector::testing {

namespace fs = std::filesystem;

std::string list_of(const std::string& names) {
  std::istringstream words(names);
  std::string text = "{";
  for (std::string name; words >> name;) {
    text += text.size() > 1 ? ",\n\"" : "\n\"";
    text += name + R"(": {"input0": {"name": "x"}, "output0": {"name": "y"}})";
  }
  return text + "\n}\n";
}

std::string put(const std::string& path, const std::string& content) {
  fs::create_directories(fs::absolute(path).parent_path());
  if (!(std::ofstream(path, std::ios::binary) << content))
    throw std::runtime_error("cannot write " + path);
  return path;
}

std::string content_of(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

std::string package(const std::string& folder, const std::string& names, const std::string& soc) {
  const std::string tbe = folder + "/op_impl/ai_core/tbe/";
  fs::create_directories(tbe + fs::path(folder).filename().string() + "_impl");
  return put(tbe + "config/" + soc + "/aic-" + fs::path(soc).filename().string() + "-ops-info.json",
             list_of(names));
}

std::string builtin(const std::string& names, const std::string& soc, const std::string& home) {
  return package(home + "/opp/built-in", names, soc);
}

std::string vendor(const std::string& name, const std::string& names, const std::string& soc) {
  const std::string config = "cann/opp/vendors/config.ini";
  if (!fs::exists("cann/opp/vendors/" + name)) {
    put(config, (fs::exists(config) ? content_of(config) + "," : "load_priority=") + name);
  }
  return package("cann/opp/vendors/" + name, names, soc);
}

std::string platform(const std::string& name, const std::string& short_name) {
  return put("cann/aarch64-linux/data/platform_config/" + name + ".ini",
             "[version]\nSoC_version=" + name + "\nShort_SoC_version=" + short_name + "\n");
}

void builtin_headers() {
  put("cann/opp/built-in/op_proto/inc/ops.h", "REG_OP(OnlyProto)");
  put("cann/aarch64-linux/include/aclnnop/api.h", "int aclnnOnlyApiGetWorkspaceSize(int);");
}

std::string api_header(const std::string& package, const std::string& name) {
  return put(fs::path(package) / ("op_api/include/aclnn_" + name + ".h"),
             "int aclnn" + name + "GetWorkspaceSize(int);");
}

std::string library_bytes(const std::string& name, const std::string& fixture) {
  std::string bytes = content_of(FIXTURES "/fuzz/library/" + fixture);
  return bytes.replace(bytes.find("aclnnMine"), 9, "aclnn" + name.substr(0, 4));
}

std::string api_library(const std::string& package, const std::string& name) {
  return put(fs::path(package) / "op_api/lib/libcust_opapi.so", library_bytes(name));
}

std::string op_def(const std::string& name, const std::string& soc) {
  return "class " + name + " : public OpDef {\n  " + name +
         "(const char* name) : OpDef(name) {\n"
         "    this->Input(\"x\"); this->Output(\"y\");\n    this->AICore().AddConfig(\"" +
         soc + "\");\n  }\n};\nOP_ADD(" + name + ");\n";
}

void preset(const std::string& folder, const std::string& vendor) {
  put(folder + "/CMakePresets.json",
      R"({"configurePresets": [{"cacheVariables": {"vendor_name": ")" + vendor + "\"}}]}");
}

std::string pip_install(const std::string& site_packages, const std::string& name,
                        const std::string& folder) {
  put(site_packages + "/" + folder + "/__init__.py", "");
  std::string record;
  for (const auto& item : fs::recursive_directory_iterator(fs::path(site_packages) / folder)) {
    if (item.is_regular_file())
      record += item.path().string().substr(site_packages.size() + 1) + ",,\r\n";
  }
  std::string info = site_packages + "/" + folder + "-1.2.dist-info";
  put(info + "/RECORD", record);
  put(info + "/METADATA",
      "Metadata-Version: 2.1\nName: " + name + "\nVersion: 1.2\n\nName: in the description\n");
  return info;
}

std::string absolute(const std::string& path) { return fs::absolute(path).string(); }

std::string beside(const std::string& file, const std::string& name) {
  return fs::path(file).replace_filename(name).string();
}

bool has(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

std::string refusal(const std::function<void()>& read) {
  try {
    read();
  } catch (const internal::InputError& failure) {
    return failure.what();
  }
  return {};
}

Names conflicts(const Report& report) {
  Names names;
  for (const SocReport& soc : report.socs) {
    for (const Conflict& conflict : soc.conflicts) {
      if (!conflict.allowed_reason) names.push_back(conflict.optype);
    }
  }
  return names;
}

Names custom_packages(const Report& report) {
  Names names;
  for (const PackageReport& each : report.socs.at(0).packages) {
    if (each.type == PackageType::custom) names.push_back(each.name);
  }
  return names;
}

std::string said(const Report& report, const std::string& code) {
  std::string text;
  for (const Diagnostic& each : report.diagnostics) {
    if (each.code == code) text += each.message + " " + each.fix + "\n";
  }
  return text;
}

Sandbox::Sandbox() : previous_(fs::current_path()) {
  std::string name = (fs::temp_directory_path() / "optype_collector-XXXXXX").string();
  if (::mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot create " + name);
  folder_ = name;
  // So that the user whom Locked becomes can read everything else.
  ::umask(022);
  ::chmod(name.c_str(), 0755);
  fs::current_path(folder_);
  builtin("Add MatMul Relu");
  platform("Ascend910B1", "Ascend910B");
  options.mode = Mode::detect_conflicts;
  options.socs = {"ascend910b"};
  options.environment.home_path = "cann";
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  fs::current_path(previous_, ignored);
  fs::remove_all(folder_, ignored);
}

Report Sandbox::scan_strictly() const {
  Options strict = options;
  strict.strict = true;
  return run(strict);
}

Report Sandbox::gate(const std::string& candidate) const {
  Options gating = options;
  gating.packages.push_back(candidate);
  return run(gating);
}

Locked::Locked(std::string path) : path_(std::move(path)), was_root_(::geteuid() == 0) {
  constexpr uid_t kNobody = 65534;
  if (::chmod(path_.c_str(), 0) != 0 || (was_root_ && ::seteuid(kNobody) != 0)) {
    throw std::runtime_error("cannot lock " + path_);
  }
}

Locked::~Locked() {
  if (was_root_ && ::seteuid(0) != 0) std::abort();
  ::chmod(path_.c_str(), 0755);
}

}  // namespace optype_collector::testing

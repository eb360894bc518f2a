#include "files/files.h"
#include "formats/elf_library.h"
#include "support/archives.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

namespace fs = std::filesystem;

const std::string kSite = "venv/lib/python3.11/site-packages";

struct MachineSandbox : Sandbox {
  MachineSandbox() {
    builtin_headers();
    options.mode = Mode::which;
    options.which_names = {"Add"};
  }

  /// Returns the `.dist-info` folder.
  static std::string install(const std::string& folder, const std::string& site = kSite) {
    package(site + "/" + folder + "/_ops/vendors/customize", "Add");
    return pip_install(site, folder + "-pip", folder);
  }

  /// The pip name of the winner, or else its package's name.
  [[nodiscard]] std::string winner() const {
    const Resolution resolution = scan().socs.at(0).lookups.at(0).resolution;
    if (!resolution.winner) return resolution.reason;
    const Provider& provider = resolution.providers[*resolution.winner];
    return provider.origin.distribution ? provider.origin.distribution->name : provider.package;
  }
};

Names exports_of(const std::string& path) {
  internal::InputFile file(path, internal::FileType::file);
  Names names = {internal::read_library_cpu(file)};
  for (const internal::FileDeclaration& each : internal::read_library_links(file).apis)
    names.push_back(each.name);
  return names;
}

TEST_CASE_METHOD(Sandbox, "a library's APIs are those that it defines, on any CPU") {
  CHECK(exports_of(FIXTURES "/fuzz/library/aarch64-gnu-hash") == Names{"aarch64", "Mine"});
  CHECK(exports_of(FIXTURES "/fuzz/library/x86_64-sysv-hash") == Names{"x86_64", "Mine"});
  CHECK(exports_of(FIXTURES "/fuzz/library/i386") == Names{"i386", "Mine"});
  std::string sectionless = library_bytes("Mine");
  CHECK(exports_of(put("a.so", sectionless.replace(0x28, 8, 8, '\0').replace(0x3C, 4, 4, '\0'))) ==
        Names{"aarch64", "Mine"});
  CHECK(has(refusal([] { exports_of(put("a.so", library_bytes("Mine").substr(0, 600))); }),
            "ends early"));
}

TEST_CASE_METHOD(Sandbox, "a library that patchelf has rewritten is read, also from an archive") {
  const std::string library =
      put("mine/op_api/lib/libcust_opapi.so",
          library_bytes("Relu", GENERATE("aarch64-gnu-hash", "x86_64-sysv-hash")));
  // Past the size that is held in memory, so that its moved tables need a second pass.
  fs::resize_file(library, 5U << 20U);
  const std::string command = "patchelf --set-rpath '$ORIGIN/../../some.libs' " + library +
                              " && patchelf --add-needed libother-0123abcd.so " + library;
  REQUIRE(std::system(command.c_str()) == 0);
  CHECK(conflicts(gate("mine")) == Names{"Relu"});
  CHECK(conflicts(gate(put("a.run", installer_of(archive_of(members_of("mine", "mine/")))))) ==
        Names{"Relu"});
}

TEST_CASE_METHOD(MachineSandbox, "headers stand in only for a library that cannot be read") {
  options.mode = Mode::check;
  options.which_names.clear();
  package("mine", "Mine");
  const std::string library = put("mine/op_api/lib/libcust_opapi.so", "cut");
  CHECK(exit_code(gate("mine")) == 2);
  api_header("mine", "OnlyApi");
  CHECK(conflicts(gate("mine")) == Names{"OnlyApi"});
  CHECK_FALSE(is_complete(gate("mine")));
  CHECK(has(said(gate("mine"), "library-unreadable"), library));
  api_library("mine", "Mine");
  CHECK(exit_code(gate("mine")) == 0);
}

TEST_CASE_METHOD(MachineSandbox, "the environment is found as Python would find it") {
  install("one");
  install("conda", "conda/lib/python3.10/site-packages");
  install("user", "home/lib/python3.12/site-packages");
  install("system", "usr/local/lib/python3.12/dist-packages");
  install("older", "usr/lib/python3.9/site-packages");
  fs::permissions(put("usr/bin/python3.12", ""), fs::perms::owner_all);
  fs::create_directories("bin");
  fs::create_symlink("../usr/bin/python3.12", "bin/python3");
  Environment& environment = options.environment;
  CHECK(winner() == "builtin");
  environment.program_path = "nowhere:bin";
  CHECK(winner() == "system-pip");
  environment.python_user_base = "home";
  CHECK(
      has(winner(),
          "import order decides between customize (user-pip 1.2) and customize (system-pip 1.2)"));
  environment.conda_prefix = "conda";
  CHECK(winner() == "conda-pip");
  environment.virtual_env = "venv";
  fs::create_directory_symlink("lib", "venv/lib64");
  CHECK(winner() == "one-pip");
  environment.python_path = "missing:conda/lib/python3.10/site-packages";
  CHECK(has(winner(), "conda-pip"));
  options.python = {"none"};
  CHECK(winner() == "builtin");
}

TEST_CASE_METHOD(MachineSandbox, "a venv may see the system's packages") {
  install("system", "usr/lib/python3.11/site-packages");
  fs::create_directories(kSite);
  options.python = {"venv"};
  put("venv/pyvenv.cfg", "home = usr/bin\ninclude-system-site-packages = false\n");
  CHECK(winner() == "builtin");
  put("venv/pyvenv.cfg", "home = usr/bin\ninclude-system-site-packages = true\n");
  CHECK(winner() == "system-pip");
}

TEST_CASE_METHOD(MachineSandbox,
                 "a Python package loads after library entries and before other entries") {
  install("one");
  options.python = {kSite};
  package("plain", "Add");
  api_library("plain", "Mine");
  set_path("plain");
  CHECK(winner() == "one-pip");
  set_path("plain:" + kSite + "/one/_ops/vendors/customize");
  CHECK(winner() == "plain");
  set_path("plain/op_api/lib");
  CHECK(winner() == "plain");
}

TEST_CASE_METHOD(MachineSandbox, "a .pth file adds a site folder") {
  install("base", "base/site-packages");
  put(kSite + "/base.pth", "# comment\r\nimport os\r\n" + absolute("base/site-packages") + "\r\n");
  options.python = {"venv"};
  CHECK(winner() == "base-pip");
}

TEST_CASE_METHOD(MachineSandbox, "two copies of a distribution conflict only with others") {
  for (const std::string site : {"user/site-packages", "system/site-packages"}) {
    package(site + "/kit/vendors/mine", site[0] == 'u' ? "Mine" : "Mine Relu");
    pip_install(site, "kit", "kit");
    options.python.push_back(site);
  }
  options.which_names = {"Mine"};
  CHECK(winner() == "kit");
  options.which_names.clear();
  options.mode = Mode::detect_conflicts;
  CHECK(conflicts(scan()) == Names{"Relu"});
  CHECK(said(scan(), "vendor-name-shared").empty());
}

TEST_CASE_METHOD(MachineSandbox, "a broken distribution is named, and hides no other") {
  install("good");
  put(kSite + "/torch_npu/include/op_api/include/util.h", "int x;");
  const std::string info = pip_install(kSite, "torch-npu", "torch_npu");
  options.python = {"venv"};
  CHECK(scan().diagnostics.empty());
  std::string file = info + "/RECORD";
  SECTION("binary") { put(file, std::string("\xFF\xFE\0", 3)); }
  SECTION("cut short") { put(file, "a.py,,\nb.p"); }
  SECTION("no JSON") { file = put(info + "/direct_url.json", "{"); }
  SECTION("a lost checkout") {
    file = put(info + "/direct_url.json",
               R"({"url": "file:///no/where", "dir_info": {"editable": true}})");
  }
  CHECK(winner() == "good-pip");
  CHECK_FALSE(is_complete(scan()));
  CHECK(scan().diagnostics.at(0).path == file);
}

TEST_CASE_METHOD(MachineSandbox, "a distribution's package is found however it was installed") {
  options.python = {kSite};
  options.which_names = {"Relu"};
  SECTION("a library by itself, or as a copy") {
    put(kSite + "/p/lib/libcust_opapi.so", library_bytes("Relu"));
    if (GENERATE(true, false)) api_library(kSite + "/p/vendors/a", "Relu");
    pip_install(kSite, "p", "p");
  }
  SECTION("an egg") { package(kSite + "/p-1.0-py3.11.egg/p/ops", "Relu"); }
  SECTION("an old pip") {
    const std::string list = package(kSite + "/p/ops", "Relu");
    put(kSite + "/p-1.0-py3.11.egg-info/installed-files.txt",
        ".." + list.substr(kSite.size()) + "\n");
  }
  CHECK(winner() == "p");
}

TEST_CASE_METHOD(MachineSandbox, "an editable install is searched in its checkout") {
  package("my work/infer/_ops/vendors/custom", "Add");
  package("my work/csrc/build/vendors/custom", "Add");
  put("my work/csrc/add.cpp", op_def("Add"));
  options.python = {kSite};
  SECTION("PEP 660") {
    put(pip_install(kSite, "infer", "shim") + "/direct_url.json",
        R"({"dir_info": {"editable": true}, "url": "file://)" + absolute("my%20work") + "\"}");
  }
  SECTION("setup.py develop") { put(kSite + "/infer.egg-link", absolute("my work") + "\n."); }
  CHECK(winner() == "infer");
  CHECK(scan().socs[0].packages.size() == 2);
}

TEST_CASE_METHOD(MachineSandbox, "a name is taken as an error message spells it") {
  vendor("mine", "aclnnOdd");
  put("cann/opp/built-in/op_impl/ai_core/tbe/kernel/config/ascend910b/binary_info_config.json",
      list_of("Add"));
  options.which_names = {"aclnnOnlyApiGetWorkspaceSize", "aclnnOdd", "aclnnAdd", "Relu"};
  const std::vector<Lookup> lookups = scan().socs[0].lookups;
  CHECK((lookups[0].name == "OnlyApi" && lookups[1].name == "aclnnOdd"));
  CHECK(lookups[2].lacks_api);
  CHECK(has(lookups[3].notes.at(0), "no compiled kernel"));
  options.which_names = {"OnlyApi"};
  CHECK_FALSE(has(render(scan(), Format::text), "kernel"));
}

TEST_CASE_METHOD(MachineSandbox, "without a SoC it is enough that one has the name") {
  builtin("Lerp", "ascend310p");
  options.which_names = {"Lerp"};
  options.socs = {"all"};
  CHECK(exit_code(scan()) == 1);
  options.socs.clear();
  CHECK(exit_code(scan()) == 0);
  CHECK_FALSE(has(render(scan(), Format::junit), "<failure"));
  put("cann/opp/built-in/op_impl/ai_core/tbe/kernel/config/ascend910b/binary_info_config.json",
      "{}");
  CHECK(exit_code(scan()) == 1);
}

TEST_CASE_METHOD(Sandbox, "a script with an archive appended is called a script") {
  const std::string comment(GENERATE(std::size_t{0}, std::size_t{600}), '#');
  const std::string script = put("out/setup.run", "#!/bin/bash\n" + comment + "\nexit\n" +
                                                      archive_of({list_member("mine", "Add")}));
  for (const std::string& path : {script, std::string("out")}) {
    CHECK(exit_code(gate(path)) == 2);
    CHECK(has(said(gate(path), "bad-candidate"), "a shell script, but no makeself installer"));
  }
}

TEST_CASE_METHOD(Sandbox, "a build that was installed before the last edit is warned of") {
  builtin_headers();
  builtin("Add", "ascend310p");
  options.mode = Mode::check;
  options.socs.clear();
  put("repo/CMakePresets.json",
      R"({"configurePresets": [{"cacheVariables": {"vendor_name": {"value": "acme"}}}]})");
  put("repo/op_host/a.cpp", op_def("Edited"));
  const std::string list = vendor("acme", "Edited");
  CHECK(said(gate("repo"), "installed-build-differs").empty());
  put(list, R"({"Edited": {"output0": {}}})");
  const bool is_built_again = GENERATE(false, true);
  if (is_built_again) package("repo/out/acme", "Edited");
  const Report report = gate("repo");
  CHECK(exit_code(report) == 0);
  CHECK(has(said(report, "installed-build-differs"), "acme has another signature for Edited"));
  CHECK(has(said(report, "installed-build-differs"), "install it again"));
  CHECK(has(render(report, Format::brief), "repo/op_host/a.cpp:7: warning: The installed acme"));
  options.socs = {"ascend310p"};
  CHECK(said(gate("repo"), "installed-build-differs").empty());
}

}  // namespace
}  // namespace optype_collector::testing

// Packages that Python would import although no file list names them, and which Python that is.

#include "formats/ini.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

struct SysPathSandbox : Sandbox {
  SysPathSandbox() { options.python = {"auto"}; }

  static std::string site_of(const std::string& prefix) {
    return prefix + "/lib/python3.11/site-packages";
  }

  static std::string install(const std::string& prefix, const std::string& name,
                             const std::string& names = "Add") {
    package(site_of(prefix) + "/" + name + "/ops/vendors/" + name, names);
    return pip_install(site_of(prefix), name, name);
  }
};

TEST_CASE("a value of pyvenv.cfg has no comment") {
  CHECK(internal::read_setting("# home = no\nhome = /c#/bin\n", "home") == "/c#/bin");
}

TEST_CASE_METHOD(SysPathSandbox, "a distribution without a file list is searched") {
  options.environment.virtual_env = "venv";
  const std::string info = install("venv", "fast");
  put(site_of("venv") + "/other/vendors/unlisted/op_api/lib/README", "");
  pip_install(site_of("venv"), "other", "other");
  std::filesystem::remove(info + "/RECORD");
  if (GENERATE(true, false)) put(info + "/top_level.txt", "fast\n");
  const Report report = scan();
  CHECK(is_complete(report));
  REQUIRE(custom_packages(report) == Names{"fast"});
  CHECK(report.socs[0].packages.back().origin.distribution->name == "fast");
}

TEST_CASE_METHOD(SysPathSandbox, "a RECORD with bare CR line ends reads like a clean one") {
  options.environment.virtual_env = "venv";
  const std::string record = install("venv", "fast") + "/RECORD";
  std::string text = content_of(record);
  text.erase(std::remove(text.begin(), text.end(), '\n'), text.end());
  put(record, "a.py,,\r" + text + "z.py,,\r");
  CHECK(is_complete(scan()));
  CHECK(custom_packages(scan()) == Names{"fast"});
}

TEST_CASE_METHOD(SysPathSandbox,
                 "a folder of PYTHONPATH or a .pth file is searched where Python could import") {
  package("work/infer/ops/vendors/mine", "Add");
  package("work/not-a-module/vendors/other", "Relu");
  package("work/build/vendors/staged", "Relu");
  put("work/infer/op_host/a.cpp", op_def("Relu"));
  SECTION("PYTHONPATH") { options.environment.python_path = "work"; }
  SECTION(".pth") {
    options.environment.virtual_env = "venv";
    put(site_of("venv") + "/a.pth", absolute("work"));
  }
  CHECK(custom_packages(scan()) == Names{"mine"});
  CHECK(conflicts(scan()) == Names{"Add"});
}

TEST_CASE_METHOD(SysPathSandbox, "a checkout on PYTHONPATH hides the installed copy") {
  options.environment.virtual_env = "venv";
  options.environment.python_path = "work";
  install("venv", "fast", "Own");
  package("work/fast/ops/vendors/fast", "Own");
  CHECK(conflicts(scan()) == Names{"Own"});
  put("work/fast/__init__.py", "");
  CHECK(conflicts(scan()).empty());
}

TEST_CASE_METHOD(SysPathSandbox, "a copy without operators hides the installed one too") {
  options.environment.virtual_env = "venv";
  options.environment.python_path = "work";
  install("venv", "fast");
  put("work/fast/__init__.py", "");
  CHECK(scan().socs.at(0).packages.back().activation.route == Route::python_copy);
}

TEST_CASE_METHOD(SysPathSandbox, "a stray egg-info does not make two teams one") {
  options.environment.virtual_env = "venv";
  put(site_of("venv") + "/distro-1.0.egg-info", "");
  for (const char* team : {"/a", "/b"})
    package(site_of("venv") + team + "/vendors/customize", "Same");
  CHECK(conflicts(scan()) == Names{"Same"});
}

TEST_CASE_METHOD(SysPathSandbox, "a Python whose own folders are not found is warned of") {
  install("user", "fast");
  options.environment.python_user_base = "user";
  std::filesystem::permissions(put("pyenv/shims/python3", ""), std::filesystem::perms::owner_all);
  options.environment.program_path = "pyenv/shims";
  CHECK(has(said(scan(), "python-not-found"), "pyenv/shims/python3"));
}

TEST_CASE_METHOD(SysPathSandbox, "a venv finds the system's packages behind a link to Python") {
  install("system", "fast");
  install("venv", "other", "Own");
  put("system/bin/python3", "");
  std::filesystem::create_directory("links");
  std::filesystem::create_symlink("../system/bin/python3", "links/python3");
  put("venv/pyvenv.cfg", "home = links\ninclude-system-site-packages = true\n");
  options.environment.virtual_env = "venv";
  CHECK(conflicts(scan()) == Names{"Add"});
}

TEST_CASE_METHOD(SysPathSandbox, "a venv on PATH beats conda, and shuts the user's folder out") {
  for (const char* prefix : {"venv", "conda", "user"}) install(prefix, prefix);
  options.environment.conda_prefix = "conda";
  options.environment.python_user_base = "user";
  CHECK(custom_packages(scan()) == Names{"user", "conda"});
  std::filesystem::permissions(put("venv/bin/python3", ""), std::filesystem::perms::owner_all);
  options.environment.program_path = "venv/bin";
  put("venv/pyvenv.cfg", "include-system-site-packages = false\n");
  CHECK(custom_packages(scan()) == Names{"venv"});
  put("venv/pyvenv.cfg", "home = conda/bin\ninclude-system-site-packages = true\n");
  CHECK(custom_packages(scan()) == Names{"venv", "user", "conda"});
}

TEST_CASE_METHOD(SysPathSandbox, "an empty entry of PYTHONPATH is the current folder") {
  package("infer/ops/vendors/mine", "Add");
  put("infer/__init__.py", "");
  package("installed_here/vendors/forgotten", "Relu");
  CHECK(custom_packages(scan()).empty());
  for (const char* path : {"nowhere:", ":nowhere", "a::b", ":"}) {
    options.environment.python_path = path;
    CHECK(custom_packages(scan()) == Names{"mine"});
  }
  options.environment.python_path = ":.";
  CHECK(conflicts(scan()) == Names{"Add", "Relu"});
}

TEST_CASE("PYTHONNOUSERSITE is read as Python reads it") {
  const auto user_base_with = [](const char* value) {
    const auto lookup = [&](const std::string& name) {
      return name == "HOME" ? "/home/me" : name == "PYTHONNOUSERSITE" ? value : nullptr;
    };
    return options_from_environment(lookup).environment.python_user_base;
  };
  for (const char* off : {"", "0", "00", " 0", "+0"})
    CHECK(user_base_with(off) == "/home/me/.local");
  for (const char* on : {"1", "-1", "no", "0 ", "0x0"}) CHECK(user_base_with(on).empty());
}

TEST_CASE_METHOD(SysPathSandbox, "what a distribution's installer has unpacked is found") {
  options.environment.virtual_env = "venv";
  put(site_of("venv") + "/fast/setup/custom_opp.run", "");
  pip_install(site_of("venv"), "fast", "fast");
  package(site_of("venv") + "/fast/opp/vendors/later", "Add");
  CHECK(custom_packages(scan()) == Names{"later"});
}

}  // namespace
}  // namespace optype_collector::testing

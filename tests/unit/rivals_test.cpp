// Who is a rival. Each case lays out folders and archives as a user would have them, and checks
// them.

#include <fmt/format.h>

#include <random>
#include <set>
#include <sstream>

#include "support/archives.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

namespace fs = std::filesystem;

/// Makes an operator list give its first operator one more input, which is a breaking difference.
void add_an_input(const std::string& list) {
  std::string text = content_of(list);
  put(list, text.insert(text.find("\"output0\""), R"("input1": {"name": "more"}, )"));
}

void write_source(const std::string& folder, const std::string& names) {
  std::istringstream words(names);
  for (std::string name; words >> name;)
    put(fmt::format("{}/op_host/{}.cpp", folder, name), op_def(name));
}

std::string installer(const std::string& path, const std::string& vendor, const std::string& names,
                      const std::string& soc = "ascend910b") {
  return put(path,
             installer_of(archive_of({list_member("packages/vendors/" + vendor, names, soc)})));
}

std::string wheel(const std::string& path, const std::string& distribution,
                  const std::string& vendor, const std::string& names) {
  return put(path, archive_of({list_member("ops/vendors/" + vendor, names),
                               {"ops/__init__.py", ""},
                               {distribution + "-1.0.dist-info/RECORD", ""}},
                              Packing::zip));
}

struct RivalsSandbox : Sandbox {
  RivalsSandbox() {
    builtin("Add", "ascend310p");
    builtin_headers();
    options.mode = Mode::check;
    options.socs = {};
  }

  /// A project file in the current folder, which thus speaks for every source below it.
  void project(const std::string& settings) {
    put("optypes.json", R"({"version": 3, )" + settings + "}");
    options.config = "auto";
  }

  /// Installs a package on ASCEND_CUSTOM_OPP_PATH, outside `opp/vendors`.
  std::string install_elsewhere(const std::string& vendor, const std::string& names) {
    set_path(absolute("opt/vendors/" + vendor));
    return package("opt/vendors/" + vendor, names);
  }

  [[nodiscard]] Report check(const Names& paths) const {
    Options asked = options;
    asked.packages = paths;
    return run(asked);
  }

  /// The names that conflict, each once.
  [[nodiscard]] Names clashes(const Names& paths) const {
    const Report report = check(paths);
    INFO(render(report, Format::brief));
    REQUIRE(exit_code(report) < 2);
    const Names names = conflicts(report);
    const std::set<std::string> distinct(names.begin(), names.end());
    return {distinct.begin(), distinct.end()};
  }

  [[nodiscard]] bool is_assumed(const Names& paths) const {
    return !said(check(paths), "assumed-one-project").empty();
  }
};

// The first table: source and a built package.

TEST_CASE_METHOD(RivalsSandbox, "two distribution names decide for source") {
  write_source("repo", "A");
  project(R"("distribution": "Fast.Infer", "vendors": ["acme"])");
  CHECK(clashes({"repo", wheel("own.whl", "fast_infer", "other", "A B")}).empty());
  CHECK(clashes({"repo", wheel("theirs.whl", "slow", "acme", "A")}) == Names{"A"});
}

TEST_CASE_METHOD(RivalsSandbox,
                 "source without a vendor name owns only what lies in its checkout") {
  write_source("repo", "A B C");
  const std::string list = package("repo/out/vendors/any", "A B");
  CHECK(clashes({"repo"}).empty());
  CHECK(is_assumed({"repo"}));
  CHECK(clashes({"repo", installer("away.run", "other", "C")}) == Names{"C"});

  SECTION("and only if it has every operator") {
    package("repo/out/vendors/any", "A B Theirs");
    CHECK(clashes({"repo"}) == Names{"A", "B"});
  }
  SECTION("and only with no breaking difference") {
    add_an_input(list);
    CHECK(clashes({"repo"}) == Names{"A", "B"});
  }
  SECTION("and nothing that is installed") {
    vendor("customize", "C");
    CHECK(clashes({"repo"}) == Names{"C"});
  }
}

TEST_CASE_METHOD(RivalsSandbox,
                 "a lone library in the checkout is its build, whatever the vendor") {
  write_source("repo", "Mine");
  preset("repo", "acme");
  put("repo/lib/libcust_opapi.so", library_bytes("Mine"));
  put("away/libcust_opapi.so", library_bytes("Mine"));
  CHECK(clashes({"repo"}).empty());
  CHECK(clashes({"repo", "away"}) == Names{"Mine"});
}

TEST_CASE_METHOD(RivalsSandbox, "a package without one of the source's vendor names is a rival") {
  write_source("repo", "A");
  preset("repo", "acme");
  installer("repo/deps/theirs.run", "customize", "A");
  CHECK(clashes({"repo"}) == Names{"A"});
  preset("repo/another", "customize");
  CHECK(clashes({"repo"}).empty());
  project(R"("vendors": ["acme"])");
  CHECK(clashes({"repo"}) == Names{"A"});
}

TEST_CASE_METHOD(RivalsSandbox, "a listed name of one's own needs no other proof") {
  write_source("repo", "A");
  const std::string name = GENERATE(as<std::string>(), "acme", "acme_nn", "acme_transformer");
  add_an_input(install_elsewhere(name, "A Stale"));
  preset("repo", "acme");
  CHECK(clashes({"repo"}) == Names{"A"});
  project(R"("vendors": ["acme"])");
  CHECK(clashes({"repo"}).empty());
  CHECK_FALSE(is_assumed({"repo"}));
  install_elsewhere("acme_labs", "A");
  CHECK(clashes({"repo"}) == Names{"A"});
}

TEST_CASE_METHOD(RivalsSandbox,
                 "what the next install replaces is no rival, and its loss is told") {
  write_source("repo", "A");
  preset("repo", "customize");
  vendor("customize", "A TheirOwn");
  CHECK(clashes({"repo"}).empty());
  CHECK(has(said(check({"repo"}), "earlier-build"), "would remove TheirOwn"));
  // The build may just as well come out without the suffix, and leave this one in place.
  vendor("customize_nn", "A TheirOwn");
  CHECK(clashes({"repo"}) == Names{"A"});
}

TEST_CASE_METHOD(RivalsSandbox, "with one vendor name, the source must have every operator") {
  write_source("repo", "A B C");
  const std::string name = GENERATE(as<std::string>(), "customize", "custom_ops", "acme");
  preset("repo", name);
  add_an_input(install_elsewhere(name, "A B"));
  CHECK(clashes({"repo"}).empty());
  CHECK(is_assumed({"repo"}) == (name != "acme"));
  install_elsewhere(name, "A B Old");
  CHECK(clashes({"repo"}) == Names{"A", "B"});
  options.renamed = {"Old"};
  CHECK(clashes({"repo"}).empty());
}

TEST_CASE_METHOD(RivalsSandbox, "a prototype that an install left behind is no operator") {
  write_source("repo", "A");
  preset("repo", "acme");
  install_elsewhere("acme", "A");
  put("opt/vendors/acme/op_proto/inc/old.h", "REG_OP(Old).OP_END_FACTORY_REG(Old)");
  CHECK(clashes({"repo"}).empty());
}

TEST_CASE_METHOD(RivalsSandbox,
                 "a build under an unlisted name is one entry, whose line cures it") {
  write_source("repo", "A B C Add");
  preset("repo", "kept");
  vendor("acme_nn", "A B C");
  const Report report = check({"repo"});
  const std::string brief = render(report, Format::brief);
  CHECK(clashes({"repo"}) == Names{"A", "Add", "B", "C"});
  CHECK(has(brief, "FAILED: 4 conflicts;"));
  CHECK(has(brief, "Add is also declared by CANN"));
  CHECK_FALSE(has(brief, "is also declared by acme_nn"));

  const std::string advice = said(report, "unlisted-build");
  REQUIRE(has(advice, R"({"version": 3, "vendors": ["acme_nn", "kept"]})"));
  put("optypes.json", advice.substr(advice.find('{')));
  options.config = "auto";
  CHECK(clashes({"repo"}) == Names{"Add"});
}

TEST_CASE_METHOD(RivalsSandbox, "a wheel that may be the source's own is cured by its pip name") {
  write_source("repo", "A");
  const Names paths = {"repo", wheel("a.whl", "fast", "customize", "A Stale")};
  project(R"("prefix": "Acme")");
  CHECK(has(said(check(paths), "unlisted-build"), R"(optypes.json: "distribution": "fast",)"));
  project(R"("distribution": "fast")");
  CHECK(clashes(paths).empty());
}

TEST_CASE_METHOD(RivalsSandbox, "two earlier builds are still rivals of each other") {
  write_source("repo", "A");
  preset("repo", "acme");
  vendor("acme", "A");
  vendor("acme_nn", "A");
  CHECK(clashes({"repo"}).empty());
  options.mode = Mode::detect_conflicts;
  options.socs = {"all"};
  CHECK(clashes({"repo"}) == Names{"A"});
}

TEST_CASE_METHOD(RivalsSandbox, "no line is advised that would not help") {
  write_source("repo", "A B");
  install_elsewhere("customize", "A B Theirs");
  CHECK(said(check({"repo"}), "unlisted-build").empty());
}

// The second table: two built candidates.

TEST_CASE_METHOD(RivalsSandbox, "builds with different vendor names are rivals") {
  installer("got/a.run", "acme", "A");
  installer("got/b.run", "acme_nn", "A");
  project(R"("vendors": ["acme"])");
  CHECK(clashes({"got"}) == Names{"A"});
}

TEST_CASE_METHOD(RivalsSandbox, "two distribution names decide for builds") {
  const std::string own = wheel("a.whl", "fast", "acme", "A B");
  CHECK(clashes({own, wheel("b.whl", "Fast", "acme", "A C")}).empty());
  CHECK(clashes({own, wheel("c.whl", "slow", "acme", "A B")}) == Names{"A", "B"});
}

TEST_CASE_METHOD(RivalsSandbox, "a shared vendor name proves nothing, unless it is one's own") {
  const std::string name = GENERATE(as<std::string>(), "customize_nn", "aie_ascendc");
  const Names both = {installer("a.run", name, "Shared A"), installer("b.run", name, "Shared B")};
  CHECK(clashes(both) == Names{"Shared"});
  project(fmt::format(R"("vendors": ["{}"])", name));
  CHECK(clashes(both).empty() == (name == "aie_ascendc"));
}

TEST_CASE_METHOD(RivalsSandbox, "builds that no machine has both of are one package") {
  package("arm/customize", "Mine A");
  api_library("arm/customize", "Mine");
  package("x86/customize", "Mine B");
  std::string library = library_bytes("Mine");
  constexpr std::size_t kMachineOffset = 18;
  library[kMachineOffset] = '\x3e';  // x86_64
  put("x86/customize/op_api/lib/libcust_opapi.so", library);
  CHECK(clashes({"arm", "x86"}).empty());
  CHECK(is_assumed({"arm", "x86"}));

  package("small/customize", "Mine C", "ascend310p");
  api_library("small/customize", "Mine");
  CHECK(clashes({"arm", "small"}).empty());
}

TEST_CASE_METHOD(RivalsSandbox,
                 "a default name under two PATHs is two teams', unless it is listed") {
  const Names both = {installer("got/a.run", "customize", "A"),
                      installer("got/b.run", "customize", "A B")};
  CHECK(clashes({"got"}).empty());
  CHECK(is_assumed({"got"}));
  CHECK(clashes(both) == Names{"A"});
  project(R"("vendors": ["customize"])");
  CHECK(clashes(both).empty());
}

TEST_CASE_METHOD(RivalsSandbox, "an upgrade has every operator, with no breaking difference") {
  package("old/acme", "A");
  const std::string list = package("new/acme", "A B");
  CHECK(clashes({"old", "new"}).empty());
  CHECK_FALSE(is_assumed({"old", "new"}));
  add_an_input(list);
  CHECK(clashes({"old", "new"}) == Names{"A"});
}

TEST_CASE_METHOD(RivalsSandbox, "a third build joins no two rivals") {
  installer("got/a.run", "customize", "Shared A");
  installer("got/b.run", "customize", "Shared B");
  installer("got/c.run", "customize", "Shared A B");
  CHECK(clashes({"got"}) == Names{"Shared"});
}

TEST_CASE_METHOD(RivalsSandbox,
                 "a by-product is no rival in its build folder, and no third party") {
  package("build/custom", "Add One");
  package("build/binary/custom", "One");
  installer("build/ops.run", "custom_transformer", "Add One");
  CHECK(clashes({"build"}) == Names{"Add", "One"});
  put("build/CMakeCache.txt", "");
  CHECK(clashes({"build"}) == Names{"Add"});
  options.allow_file = put("allow.json", R"({"version": 3, "allow": [
    {"optype": "Add", "packages": ["@candidate", "builtin"], "reason": "Faster"}]})");
  CHECK(clashes({"build"}).empty());

  SECTION("but what only it has is still checked") {
    package("build/custom", "One Relu");
    CHECK(clashes({"build"}) == Names{"Relu"});
  }
  SECTION("but a package in vendors is none") {
    package("build/deps/vendors/theirs", "One");
    CHECK(clashes({"build"}) == Names{"One"});
  }
}

// Installed packages.

TEST_CASE_METHOD(RivalsSandbox, "an installer replaces its namesake only in opp/vendors") {
  const std::string path = installer("a.run", "acme", "A");
  vendor("acme", "A");
  CHECK(clashes({path}).empty());
  CHECK(clashes({wheel("a.whl", "fast", "acme", "A")}) == Names{"A"});
  install_elsewhere("acme", "A");
  CHECK(clashes({path}) == Names{"A"});
}

TEST_CASE_METHOD(RivalsSandbox, "a wheel replaces its distribution") {
  package("site-packages/fast/vendors/old_name", "A");
  pip_install("site-packages", "Fast-Infer", "fast");
  options.python = {"site-packages"};
  CHECK(clashes({wheel("a.whl", "fast_infer", "acme", "A")}).empty());
  CHECK(clashes({wheel("b.whl", "slow", "old_name", "A")}) == Names{"A"});
}

TEST_CASE_METHOD(RivalsSandbox, "two installed namesakes are rivals") {
  vendor("acme", "A");
  install_elsewhere("acme", "A B");
  options.mode = Mode::detect_conflicts;
  options.socs = {"all"};
  CHECK(clashes({}) == Names{"A"});
}

TEST_CASE_METHOD(RivalsSandbox, "a strict editable install does not conflict with itself") {
  const std::string list = package("work/fast/vendors/customize", "Mine");
  const std::string links = absolute("work/build/__editable__.fast-1.0-py3-none-any");
  const fs::path link = links + list.substr(list.find('/'));
  fs::create_directories(link.parent_path());
  fs::create_symlink(absolute(list), link);
  put("site-packages/__editable__.fast-1.0.pth", links);
  put("site-packages/fast-1.0.dist-info/RECORD", "__editable__.fast-1.0.pth,,\n");
  put("site-packages/fast-1.0.dist-info/direct_url.json",
      R"({"dir_info": {"editable": true}, "url": "file://)" + absolute("work") + "\"}");
  options.mode = Mode::detect_conflicts;
  options.socs = {"ascend910b"};
  options.python = {"site-packages"};
  CHECK(clashes({}).empty());
  CHECK(custom_packages(scan()) == Names{"customize"});
}

/// Checkouts, folders and installers that share few names and vendors, so that every row is met.
class RandomInputs {
 public:
  explicit RandomInputs(unsigned seed) : random(seed) {
    builtin("Add", "ascend310p");
    builtin_headers();
    for (auto count = random() % 3; count > 0; --count) vendor(some_vendor(), some_names());
    for (auto count = 2 + random() % 3; count > 0; --count) add_path("in" + std::to_string(count));
  }

  std::string some_names() {
    std::string names = "N" + std::to_string(random() % 4);
    while (random() % 2 == 0) names += " N" + std::to_string(random() % 4);
    return names;
  }

  std::mt19937 random;
  Names paths;

 private:
  std::string some_vendor() {
    return Names{"customize", "customize", "acme", "theirs"}[random() % 4];
  }

  void add_path(const std::string& path) {
    paths.push_back(path);
    if (random() % 3 == 0) put(path + "/op_host/a.cpp", op_def("N" + std::to_string(random() % 4)));
    for (auto count = 1 + random() % 2; count > 0; --count) {
      const std::string soc = random() % 4 == 0 ? "ascend310p" : "ascend910b";
      put(path + "/" + std::to_string(count) + ".run",
          installer_of(archive_of({list_member(some_vendor(), some_names(), soc)})));
    }
  }
};

std::set<std::string> clashes_of(Sandbox& sandbox, const Names& paths) {
  sandbox.options.mode = Mode::check;
  sandbox.options.socs = {"ascend910b,ascend310p"};
  sandbox.options.packages = paths;
  const Names names = conflicts(sandbox.scan());
  return {names.begin(), names.end()};
}

TEST_CASE("the order of the inputs changes no verdict") {
  for (unsigned seed = 0; seed < 100; ++seed) {
    Sandbox sandbox;
    RandomInputs inputs(seed);
    const std::set<std::string> expected = clashes_of(sandbox, inputs.paths);
    const int code = exit_code(sandbox.scan());
    std::shuffle(inputs.paths.begin(), inputs.paths.end(), inputs.random);
    CAPTURE(seed);
    REQUIRE(clashes_of(sandbox, inputs.paths) == expected);
    REQUIRE(exit_code(sandbox.scan()) == code);
  }
}

TEST_CASE("a stranger's package removes no conflict") {
  for (unsigned seed = 0; seed < 100; ++seed) {
    Sandbox sandbox;
    RandomInputs inputs(seed);
    const std::set<std::string> before = clashes_of(sandbox, inputs.paths);
    const std::string names = inputs.some_names();
    if (seed % 3 == 0) vendor("stranger", names);
    if (seed % 3 == 1) package(inputs.paths.front() + "/deps/stranger", names);
    if (seed % 3 == 2) package(inputs.paths.emplace_back("stranger"), names);
    const std::set<std::string> after = clashes_of(sandbox, inputs.paths);
    CAPTURE(seed);
    REQUIRE(std::includes(after.begin(), after.end(), before.begin(), before.end()));
  }
}

TEST_CASE("source does not conflict with faithful builds in its checkout") {
  for (unsigned seed = 0; seed < 40; ++seed) {
    Sandbox sandbox;
    builtin("Add", "ascend310p");
    std::mt19937 random(seed);
    std::string names;
    for (auto count = 1 + random() % 5; count > 0; --count) {
      const std::string name = "N" + std::to_string(count);
      put("repo/op_host/" + name + ".cpp", op_def(name));
      if (names.empty() || random() % 2 == 0) names += name + " ";
    }
    const std::string own = seed % 2 == 0 ? "customize" : "acme";
    package("repo/output/vendors/" + own, names);
    put(seed % 3 == 0 ? "repo/a.run" : "repo/build_out/a.run",
        installer_of(archive_of({list_member(own, names)})));
    CAPTURE(seed);
    REQUIRE(clashes_of(sandbox, seed % 3 == 2 ? Names{"repo", "repo/build_out"} : Names{"repo"})
                .empty());
  }
}

}  // namespace
}  // namespace optype_collector::testing

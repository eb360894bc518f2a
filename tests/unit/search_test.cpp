#include <sys/resource.h>

#include <algorithm>
#include <random>
#include <set>

#include "support/archives.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

namespace fs = std::filesystem;

using Facts = std::multiset<std::string>;

/// Fills the folder `tree` with packages, archives, source, links and damage.
class RandomTree {
 public:
  explicit RandomTree(unsigned seed) : random_(seed) {
    put("tree/readme", "x");
    for (auto count = 1 + random_() % 6; count > 0; --count) add_something("tree/" + folder());
  }

  Names declaring_files;

 private:
  std::string pick(const Names& choices) { return choices[random_() % choices.size()]; }
  std::string name() {
    return pick({"Add", "Relu", "Lerp", "Own1", "Own2", "Own3", "OnlyProto", "OnlyApi"});
  }
  std::string soc() { return pick({"ascend910b", "ascend310p"}); }
  std::string folder() {
    return pick(
        {"", "a/", "a/b/", "vendors/", "a/vendors/", "tests/", "build/x/", ".git/", "op_api/"});
  }

  void add_something(const std::string& at) {
    const std::string vendor = pick({"mine", "customize", "other"});
    const std::string unique = at + "f" + std::to_string(++serial_);
    const std::vector<Member> packed = {list_member("vendors/" + vendor, name(), soc())};
    switch (random_() % 10) {
      case 0:
      case 1:
        return declaring_files.push_back(
            put(at + list_member(vendor, "", soc()).name, list_of(name() + " " + name())));
      case 2:
        return declaring_files.push_back(api_header(at + vendor, name()));
      case 3:
        return declaring_files.push_back(put(unique + ".cpp", op_def(name(), soc())));
      case 4:
        return declaring_files.push_back(put(unique + ".run", installer_of(archive_of(packed))));
      case 5:
        return declaring_files.push_back(put(unique + ".whl", archive_of(packed, Packing::zip)));
      case 6:
        api_library(at + vendor, pick({"Relu", "Own4"}));
        return;
      case 7:
        put(unique + pick({".tar.gz", ".run", ".txt", "/op_proto/inc/a.h"}), "/* damaged");
        return;
      default:
        fs::create_directories(fs::path(unique).parent_path());
        fs::create_symlink(pick({"gone", vendor, ".", "a"}), unique + pick({"", ".zip"}));
    }
  }

  std::mt19937 random_;
  int serial_ = 0;
};

struct SearchSandbox : Sandbox {
  SearchSandbox() {
    builtin_headers();
    builtin("Add Lerp", "ascend310p");
    options.socs = {"ascend910b,ascend310p"};
  }
};

/// All that a report says of one SoC, but for paths.
Facts facts_of(const SocReport& soc) {
  Facts facts;
  for (const PackageReport& package : soc.packages) {
    for (const std::string& optype : package.optypes) facts.insert(package.name + " has " + optype);
  }
  for (const Conflict& conflict : soc.conflicts) {
    for (const Provider& provider : conflict.resolution.providers) {
      facts.insert(conflict.optype + " in " + provider.package + " as " + name_of(provider.kind));
    }
  }
  return facts;
}

Facts gaps_of(const Report& report) {
  Facts gaps;
  for (const Diagnostic& each : report.diagnostics) {
    if (each.impact == Impact::incomplete)
      gaps.insert(each.code + " " + fs::path(each.path).filename().string());
  }
  return gaps;
}

bool holds_all(const Facts& all, const Facts& some) {
  return std::includes(all.begin(), all.end(), some.begin(), some.end());
}

TEST_CASE("a tree gives one result as a folder, a tar, a zip and a zip in a tar") {
  for (unsigned seed = 0; seed < 120; ++seed) {
    SearchSandbox sandbox;
    sandbox.options.strict = true;
    const RandomTree tree(seed);
    std::vector<Member> members = members_of("tree", seed % 2 == 0 ? "" : "tree/");
    std::shuffle(members.begin(), members.end(), std::mt19937(seed));
    const std::string zip = archive_of(members, Packing::zip);
    const Report expected = sandbox.gate("tree");
    for (const std::string& path :
         {put("1/tree.tgz", archive_of(members)), put("2/tree.zip", zip),
          put("3/tree.tar", archive_of({{"tree.zip", zip}}, Packing::tar))}) {
      const Report report = sandbox.gate(path);
      CAPTURE(seed, render(expected, Format::brief), render(report, Format::brief));
      REQUIRE(exit_code(report) == exit_code(expected));
      REQUIRE(is_complete(report) == is_complete(expected));
      REQUIRE(facts_of(report.socs[0]) == facts_of(expected.socs[0]));
      REQUIRE(facts_of(report.socs[1]) == facts_of(expected.socs[1]));
    }
  }
}

TEST_CASE("a clean package removes no conflict and no gap") {
  for (unsigned seed = 0; seed < 120; ++seed) {
    const SearchSandbox sandbox;
    const RandomTree tree(seed);
    const Report before = sandbox.gate("tree");
    const std::vector<Member> clean = {list_member("clean", "Fresh")};
    const std::string at = seed % 2 == 0 ? "tree/" : "tree/a/";
    if (seed % 3 == 0) put(at + "new/" + clean[0].name, clean[0].content);
    if (seed % 3 == 1) put(at + "clean.run", installer_of(archive_of(clean)));
    if (seed % 3 == 2) put(at + "clean.zip", archive_of(clean, Packing::zip));
    const Report after = sandbox.gate("tree");
    CAPTURE(seed, render(before, Format::brief), render(after, Format::brief));
    const Names were = conflicts(before);
    const Names are = conflicts(after);
    REQUIRE(holds_all({are.begin(), are.end()}, {were.begin(), were.end()}));
    REQUIRE(holds_all(gaps_of(after), gaps_of(before)));
  }
}

TEST_CASE("a SoC's report is the same alone and among others") {
  for (unsigned seed = 0; seed < 60; ++seed) {
    SearchSandbox sandbox;
    const RandomTree tree(seed);
    sandbox.set_path("tree:tree/a");
    sandbox.options.scope = Scope::full;
    if (seed % 2 == 0) sandbox.options.packages = {"tree"};
    Report together = sandbox.scan();
    sandbox.options.socs = {"ascend310p"};
    Report alone = sandbox.scan();
    together.socs.erase(together.socs.begin());
    together.pairs = alone.pairs = {};
    together.diagnostics = alone.diagnostics = {};
    CAPTURE(seed);
    REQUIRE(render(together, Format::json) == render(alone, Format::json));
  }
}

TEST_CASE("a corrupt or unreadable file that gave a name never leaves the scan complete") {
  std::size_t tried = 0;
  for (unsigned seed = 0; seed < 80; ++seed) {
    const SearchSandbox sandbox;
    const RandomTree tree(seed);
    const Report whole = sandbox.gate("tree");
    for (const std::string& file : is_complete(whole) ? tree.declaring_files : Names()) {
      const std::string content = content_of(file);
      const bool is_checkout = whole.socs[0].packages.back().origin.checkout.has_value() ||
                               whole.socs[1].packages.back().origin.checkout.has_value();
      fs::remove(file);
      const Report without = sandbox.gate("tree");
      put(file, content);
      // In a checkout, an archive that cannot be read only warns.
      if (facts_of(without.socs[0]) == facts_of(whole.socs[0]) ||
          (is_checkout && has(file, ".whl")))
        continue;
      CAPTURE(seed, file);
      ++tried;
      {
        const Locked locked(file);
        REQUIRE_FALSE(is_complete(sandbox.gate("tree")));
      }
      put(file, content.substr(0, content.size() / 2) + std::string(1, '\0'));
      REQUIRE_FALSE(is_complete(sandbox.gate("tree")));
      put(file, content);
    }
  }
  CHECK(tried > 20);
}

TEST_CASE_METHOD(SearchSandbox,
                 "files at the top are judged by content, and deeper ones by suffix") {
  package("out/good", "Mine");
  const std::string clashing = archive_of({list_member("bad", "Relu")});
  put("out/deep/unnamed", clashing);
  put("out/deep/log.txt.gz", std::string("\x1f\x8b\x08\0\0\0\0\0\0\x03\x03\0\0\0\0\0\0\0\0\0", 20));
  CHECK(is_complete(gate("out")));
  CHECK(conflicts(gate("out")).empty());
  const std::string name =
      GENERATE(as<std::string>(), "unnamed", "deep/a.TAR.GZ", "deep/a.gz", "deep/a.whl");
  put("out/" + name, clashing);
  CHECK(conflicts(gate("out")) == Names{"Relu"});
}

TEST_CASE_METHOD(SearchSandbox, "archives are opened four deep") {
  std::string bytes = archive_of({list_member("bad", "Relu")});
  for (int depth = 2; depth <= 4; ++depth)
    bytes = archive_of({{"in.tgz", bytes},
                        list_member("p" + std::to_string(depth), "Own" + std::to_string(depth))});
  const Report report = gate(put("a.tgz", bytes));
  CHECK(has(report.socs[0].conflicts.at(0).resolution.providers.at(0).file,
            "a.tgz!/in.tgz!/in.tgz!/in.tgz!/bad/"));
  CHECK(has(said(gate(put("a.tgz", archive_of({{"in.tgz", bytes}}))), "limit"), "4 archives"));
}

TEST_CASE_METHOD(SearchSandbox, "a package takes the name that it has under vendors") {
  package("out/store/v1.2", "Mine");
  fs::create_directories("out/vendors");
  fs::create_symlink("../store/v1.2", "out/vendors/mine");
  CHECK(custom_packages(gate("out")) == Names{"mine"});
  CHECK(custom_packages(gate(put("a.tar", archive_of(members_of("out"))))) == Names{"mine"});
}

TEST_CASE_METHOD(SearchSandbox, "wheels are builds of one package only within one distribution") {
  const auto wheel = [](const std::string& name) {
    return archive_of({{name + "-1.0.dist-info/RECORD", ""},
                       list_member("pkg/vendors/customize", "Mine"),
                       {"pkg/a.cpp", op_def("Add")}},
                      Packing::zip);
  };
  put("dist/one-x86_64.whl", wheel("one"));
  put("dist/one-aarch64.whl", wheel("one"));
  vendor("customize", "Installed");
  const Report report = gate("dist");
  CHECK(custom_packages(report) == Names{"customize", "customize"});
  CHECK(report.socs[0].packages.back().origin.distribution->name == "one");
  CHECK(conflicts(report).empty());
  put("dist/two.whl", wheel("two"));
  CHECK(conflicts(gate("dist")) == Names{"Mine"});
}

TEST_CASE_METHOD(SearchSandbox, "each build answers for the losses on its own SoCs") {
  vendor("customize", "A B");
  vendor("customize", "Edge", "ascend310p");
  put("out/910b.run", installer_of(archive_of({list_member("customize", "A B")})));
  put("out/310p.run", installer_of(archive_of({list_member("customize", "Edge", "ascend310p")})));
  CHECK(said(gate("out"), "overwrite").empty());
  put("out/new.run", installer_of(archive_of({list_member("customize", "A")})));
  CHECK(has(said(gate("out"), "overwrite"), "Installing out/new.run!/customize would replace"));
}

TEST_CASE_METHOD(SearchSandbox,
                 "a loose API library counts unless it is a copy of a packaged one") {
  package("out/vendors/mine", "Mine");
  api_library("out/vendors/mine", "Mine");
  put("out/op_host/libcust_opapi.so", library_bytes("Mine"));
  CHECK(custom_packages(gate("out")) == Names{"mine"});
  put("out/op_host/libcust_opapi.so", library_bytes("Relu"));
  CHECK(conflicts(gate("out")) == Names{"Relu"});
  put("out/other_team/libcust_opapi.so", library_bytes("Mine"));
  CHECK(conflicts(gate("out")) == Names{"Mine", "Relu", "Mine"});
}

TEST_CASE_METHOD(SearchSandbox, "what may hold a package is never passed over in silence") {
  package("out/good", "Mine");
  std::optional<Locked> locked;
  SECTION("the old layout") {
    put("out/old/op_impl/custom/ai_core/tbe/config/ascend910b/a.json", list_of("Add"));
  }
  SECTION("a list beside the SoC folders") {
    put("out/odd/op_impl/ai_core/tbe/config/a.json", list_of("Add"));
  }
  SECTION("a link that may not be followed") {
    package("private/bad", "Add");
    fs::create_symlink("../private/bad", "out/other");
    locked.emplace("private");
  }
  SECTION("a dangling folder of descriptions") {
    fs::create_symlink("gone", "out/op_kernel_aicpu");
  }
  SECTION("too many SoCs") {
    for (int n = 0; n < 257; ++n) package("out/wide", "Add", "soc" + std::to_string(n));
  }
  CHECK_FALSE(is_complete(gate("out")));
}

TEST_CASE_METHOD(SearchSandbox, "many archives of source do not use up the descriptors") {
  for (int n = 0; n < 100; ++n)
    put("out/" + std::to_string(n) + ".tgz", archive_of({{"a.cpp", op_def("Mine")}}));
  put("out/z.tgz", archive_of({list_member("bad", "Relu")}));
  rlimit before{};
  ::getrlimit(RLIMIT_NOFILE, &before);
  const rlimit low{64, before.rlim_max};
  ::setrlimit(RLIMIT_NOFILE, &low);
  const Report report = gate("out");
  ::setrlimit(RLIMIT_NOFILE, &before);
  CHECK(conflicts(report) == Names{"Relu"});
}

}  // namespace
}  // namespace optype_collector::testing

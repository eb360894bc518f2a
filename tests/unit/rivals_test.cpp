// Who is a rival: the rule on plain values, and what must hold of whole runs.

#include "analysis/projects.h"

#include <random>
#include <set>
#include <sstream>

#include "support/archives.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

using internal::Evidence;
using internal::Tie;

/// A package, put together word by word.
struct Made : internal::Package {
  /// A name that ends in `+` has one more input.
  Made(const std::string& vendor, const std::string& operators, const std::string& soc = "a1") {
    name = path = vendor;
    socs = {soc};
    activation.route = Route::candidate;
    clues.paths = {0};
    std::istringstream words(operators);
    for (std::string word; words >> word;) {
      const bool has_more = word.back() == '+';
      internal::FileDeclaration declaration{word.substr(0, word.find('+'))};
      declaration.signature =
          std::make_shared<Signature>(Signature{std::vector<Operand>(has_more ? 2 : 1)});
      files.push_back(internal::known_file({}, Kind::ai_core, socs, {declaration}));
    }
  }

  Made& source(const Names& presets = {}) {
    origin.form = Form::source;
    clues.presets = {{"", presets}};
    clues.real_path = "/repo";
    return *this;
  }
  Made& elsewhere(const std::string& real_path = "/elsewhere") {
    clues.paths = {1};
    clues.real_path = real_path;
    return *this;
  }
  Made& installed(Route route = Route::load_priority, const std::string& site = "") {
    activation.route = route;
    clues.paths.clear();
    clues.site_folder = site;
    if (route == Route::load_priority) installed_as = {name};
    return *this;
  }
  Made& of(const std::string& distribution) {
    origin.distribution = {distribution, ""};
    clues.is_in_python = true;
    return *this;
  }
  Made& on(const std::string& cpu) {
    runtime.libraries.push_back({{{}, "op_api/lib/libcust_opapi.so"},
                                 internal::LibraryRole::api,
                                 internal::Lazy<internal::LibraryContent>({cpu})});
    return *this;
  }
};

using Verdict = std::pair<Tie, Evidence>;

Verdict verdict_on(const Made& one, const Made& other, const ProjectNames& project = {}) {
  internal::Guess guess;
  const internal::Profile left(one);
  const internal::Profile right(other);
  const internal::Relation forth = internal::relate(left, right, project, guess);
  const internal::Relation back = internal::relate(right, left, project, guess);
  CHECK((forth.tie == back.tie && forth.evidence == back.evidence));
  return {forth.tie, forth.evidence};
}

bool rivals(const Made& one, const Made& other, const ProjectNames& project = {}) {
  return verdict_on(one, other, project).first == Tie::rivals;
}

TEST_CASE("a candidate replaces its namesake in opp/vendors, and a wheel only its distribution") {
  const Made candidate("customize", "A");
  CHECK(verdict_on(candidate, Made("customize", "B").installed()) ==
        Verdict(Tie::replacement, Evidence::installed_vendor));
  CHECK(rivals(candidate, Made("customize", "A").installed(Route::custom_path)));
  CHECK(rivals(Made("acme", "A"), Made("acme", "A").installed(Route::custom_path)));
  Made wheel = Made("customize", "A").of("Fast_Infer");
  CHECK(rivals(wheel, Made("customize", "A").installed()));
  CHECK(verdict_on(wheel, Made("other", "B").installed(Route::python).of("fast-infer")) ==
        Verdict(Tie::replacement, Evidence::distribution));
  wheel.clues.is_in_installer = true;
  CHECK(verdict_on(wheel, Made("customize", "A").installed()).first == Tie::replacement);
}

TEST_CASE("of installed packages, only those of one distribution can be one") {
  const Made first = Made("customize", "A").installed(Route::python, "user").of("fast");
  CHECK(verdict_on(first, Made("x", "A").installed(Route::python_copy, "venv").of("fast")).first ==
        Tie::later_copy);
  CHECK(rivals(first, Made("customize", "A").installed(Route::python_copy, "venv").of("slow")));
  CHECK(rivals(first, Made("customize", "A").installed(Route::custom_path, "venv").of("fast")));
  CHECK(
      verdict_on(first, Made("customize", "B").installed(Route::python, "user").of("fast")).first ==
      Tie::builds);
  CHECK(rivals(first, Made("second", "A").installed(Route::python, "user").of("fast")));
  CHECK(rivals(Made("acme", "A").installed(), Made("acme", "A").installed(Route::custom_path)));
}

TEST_CASE("two distribution names decide first") {
  CHECK(
      verdict_on(Made("customize", "A").of("a.b"), Made("customize", "B").of("A-B").elsewhere()) ==
      Verdict(Tie::builds, Evidence::distribution));
  CHECK(rivals(Made("acme", "A").of("one"), Made("acme", "A").of("two")));
  const ProjectNames project{{"acme"}, "one"};
  CHECK(verdict_on(Made("repo", "A").source(), Made("x", "B").of("one"), project) ==
        Verdict(Tie::source_and_build, Evidence::distribution));
  CHECK(rivals(Made("repo", "A").source(), Made("acme", "A").of("two"), project));
}

TEST_CASE("the vendor names of the project file decide next") {
  const Made source = Made("repo", "A").source({"preset"});
  CHECK(verdict_on(source, Made("acme", "B").elsewhere(), {{"acme"}}) ==
        Verdict(Tie::source_and_build, Evidence::listed_vendor));
  CHECK(rivals(source, Made("preset", "A"), {{"acme"}}));
}

TEST_CASE("a listed default name vouches only in the checkout and in opp/vendors") {
  const Made source = Made("repo", "A").source();
  const ProjectNames project{{"customize"}};
  for (const Made& own : {Made("customize", "A+"), Made("customize", "A+").installed()})
    CHECK(verdict_on(source, own, project).second == Evidence::listed_vendor);
  CHECK(rivals(source, Made("customize", "A+").elsewhere(), project));
  CHECK(rivals(source, Made("customize", "A B C").installed(Route::custom_path), project));
  CHECK(verdict_on(source, Made("customize", "A").elsewhere(), project) ==
        Verdict(Tie::source_and_build, Evidence::guess));
}

TEST_CASE("two vendor names of their own rule out the guess, but only below the preset") {
  Made source = Made("repo", "A").source({"acme"});
  CHECK(rivals(source, Made("theirs", "A")));
  CHECK_FALSE(rivals(source, Made("customize", "A")));
  CHECK_FALSE(rivals(Made("repo", "A").source({"acme", "customize"}), Made("theirs", "A")));
  source.clues.presets.front().folder = "other/";
  CHECK_FALSE(rivals(source, Made("theirs", "A")));
}

TEST_CASE("a vendor name that is no default makes one project") {
  CHECK(verdict_on(Made("acme", "A"), Made("acme", "A+").elsewhere()) ==
        Verdict(Tie::builds, Evidence::own_vendor));
  CHECK(verdict_on(Made("repo", "A").source({"acme"}), Made("acme", "A+").elsewhere()) ==
        Verdict(Tie::source_and_build, Evidence::own_vendor));
  const std::string name = GENERATE(as<std::string>(), "customize", "custom_nn", "custom_math",
                                    "custom_cv", "custom_transformer");
  CHECK(rivals(Made(name, "A"), Made(name, "A").elsewhere()));
  CHECK(rivals(Made("repo", "A").source({name}), Made(name, "A").elsewhere()));
}

TEST_CASE("source is one with the package that its build would replace") {
  const Made source = Made("repo", "A B").source({"customize"});
  CHECK(verdict_on(source, Made("customize", "A+").installed()) ==
        Verdict(Tie::source_and_build, Evidence::installed_vendor));
  CHECK(rivals(source, Made("customize", "A+").installed(Route::custom_path)));
}

TEST_CASE("default builds for other CPUs or other SoCs are one package") {
  const Made arm = Made("customize", "A").on("aarch64");
  CHECK(verdict_on(arm, Made("customize", "B").on("x86_64").elsewhere()) ==
        Verdict(Tie::builds, Evidence::other_cpus));
  CHECK(verdict_on(arm, Made("customize", "B", "a2").elsewhere()) ==
        Verdict(Tie::builds, Evidence::other_socs));
  CHECK(rivals(arm, Made("customize", "A").on("aarch64").elsewhere()));
  CHECK(rivals(arm, Made("custom_nn", "A").on("x86_64")));
  CHECK(rivals(Made("customize", "A", "ascend950"),
               Made("customize", "A", "ascend910_95").elsewhere()));
}

TEST_CASE("the guess takes more than half of the operators, with no breaking difference") {
  const Made source = Made("repo", "A B C").source();
  CHECK(verdict_on(source, Made("x", "A B X")) == Verdict(Tie::source_and_build, Evidence::guess));
  CHECK(rivals(source, Made("x", "A X")));
  CHECK(rivals(source, Made("x", "A B+")));
  CHECK_FALSE(rivals(source, Made("x", "A B C+")));
  CHECK(verdict_on(Made("customize", "A"), Made("customize", "A B C")) ==
        Verdict(Tie::builds, Evidence::guess));
  CHECK(rivals(Made("customize", "A"), Made("customize", "A+")));
}

TEST_CASE("the guess is tried in three places only") {
  const Made source = Made("repo", "A B").source();
  CHECK_FALSE(rivals(source, Made("x", "A").elsewhere("/repo/build_out/x")));
  CHECK(rivals(source, Made("x", "A B").elsewhere("/repository/x")));
  CHECK_FALSE(rivals(source, Made("x", "A B").installed()));
  CHECK(rivals(source, Made("x", "A").installed()));
  CHECK_FALSE(rivals(Made("repo", "A").source(), Made("x", "A").installed()));
  CHECK(rivals(source, Made("repo", "A B").source()));
  CHECK(rivals(Made("one", "A"), Made("two", "A")));
}

TEST_CASE("a third build joins no two rivals") {
  const internal::Projects projects = internal::sort_into_projects(
      {Made("customize", "A"), Made("customize", "A+"), Made("customize", "A", "a2")}, {});
  REQUIRE(projects.packages.size() == 3);
  CHECK(projects.packages[0].origin.same_project == std::vector<std::size_t>{3});
  CHECK(projects.packages[2].origin.same_project == std::vector<std::size_t>{1, 2});
  REQUIRE(projects.diagnostics.size() == 2);
  CHECK(projects.diagnostics.back().code == "vendor-name-shared");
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

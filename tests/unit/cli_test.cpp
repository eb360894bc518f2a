#include <map>
#include <sstream>

#include "cli.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

using Variables = std::map<std::string, std::string>;

struct CliCase {
  Names arguments;
  int exit_code;
  std::string out;  ///< a part of stdout; if empty, stdout must be
  std::string err = {};
  Variables environment = {{"ASCEND_HOME_PATH", "demo/cann"}};
};

const std::string kDetect = "--detect-conflicts";

std::vector<CliCase> answered_cases() {
  return {
      {{}, 2, "Exit codes:"},
      {{"--help"}, 0, "ASCEND_CUSTOM_OPP_PATH"},
      {{"--version"}, 0, "optype_collector " OPTYPE_COLLECTOR_VERSION "\n"},
      {{"--soc", "ascend310p"}, 0, "Total OpTypes          : 3\n"},
      {{kDetect, "--soc=ascend310p", "--soc", "ascend910b"}, 1, "RmsNorm"},
      {{"--which", "RmsNorm", "--soc", "ascend310p"}, 1, "for other SoCs"},
      {{"--check", "[demo]"}, 2, "[demo]: error"},
      {{"--check", "--package", "[demo]"}, 2, "[demo]: error"},
      {{"--list-socs"}, 0, "  ascend910b  Ascend910B1\n"},
      {{"Ascend310P3"},
       0,
       "  Total OpTypes          : 3\n\n  OpType\n  ------\n  Add\n  Gelu\n  MatMul\n\n"},
      {{"--custom", "ascend910b"},
       0,
       "  OpTypes          : 2\n  SoC              : ascend910b\n    OpType\n"},
      {{"ascend910b", "--all"}, 0, "Total OpTypes          : 8\n"},
      {{"ascend310p", "--custom"}, 0, "No custom packages found."},
      {{"ascend910b", "--scope", "full"}, 0, "  Unique\n"},
      {{"nope"}, 2, "[Errors]\n  Error: SoC version is not supported: nope\n"},
      {{kDetect + "=Ascend910B1"},
       1,
       "[Conflict 2] Custom package conflicts with another custom package\n"},
      {{kDetect, "ascend310p"},
       0,
       "  Result                 : No duplicate OpType conflicts found.\n"},
      {{kDetect, "ascend310p", "--strict"}, 2, "Nothing was checked"},
      {{kDetect, "ascend310p", kDetect, "ascend910b"}, 1, "- RmsNorm"},
      {{kDetect, "all", "--allow", "demo/optypes.json", "--strict"}, 0, "[Allowed]"},
      {{kDetect, "all", "--package", "demo/staging", "--format", "junit"}, 1, R"(name="Unique")"},
      {{kDetect, "nope", "--format", "json"}, 2, R"("exit_code": 2)"},
      {{"--package", "demo/staging", "ascend910b", "--custom"}, 0, "AddCustom"},
      {{"--which", "Add", "ascend910b"}, 0, "Winner    : builtin"},
      {{"ascend910b", "--doctor"}, 1, "interface-clash: "},
      {{"--doctor", "--cann", "demo/cann-next"}, 0, "No hazards found."},
      {{"--which", "aclnnLogSumExpGetWorkspaceSize"}, 0, "Winner    : builtin"},
      {{"ascend910b", "--which=--strict"}, 1, "OpType    : --strict"},
      {{kDetect, "ascend310p", "--all"}, 0, "[Conflict Summary]"},
      {{kDetect, "ascend910b", "--format", "brief"}, 1, "separate environments"},
      {{"--check", "demo/acme"}, 1, "error: MoeGatingTopK is also declared by CANN", "", {}},
      {{"--check", "--name", "AcmeOwn", "--soc", "Ascend910B1"},
       0,
       "\nOK: no conflict; 1 operator",
       "",
       {}},
      {{"--check", "--", "--odd"}, 2, "--odd: error: Bad candidate: No such file"},
      {{"--check", "demo/staging", "--format", "text"}, 1, "Built-in OpTypes       : 5"},
      {{"--check", "demo/staging", "--format", "github"}, 1, "::error file=demo/staging/"},
      {{"checkout"}, 2, "passed with --check"},
      {{"ascend910b", "--diff", "demo/cann-next"}, 1, "+ LightningIndexer"},
  };
}

std::vector<CliCase> environment_cases() {
  return {
      {{"ascend910b", "--cann", "demo"}, 2, "demo; reason: it holds no opp folder"},
      {{"ascend910b", "--cann", "demo/cann-next"}, 0, "SparseFlashAttention", "", {}},
      {{"ascend910b"},
       2,
       "  Error: CANN environment variables are not configured.\n  Please execute: source",
       "",
       {}},
      {{"ascend910b"},
       2,
       "set_env.sh\n  ASCEND_HOME_PATH is not a CANN install: demo;",
       "",
       {{"ASCEND_HOME_PATH", "demo/"}}},
      {{kDetect, "ascend910b"},
       1,
       "fast_gelu",
       "",
       {{"ASCEND_HOME_PATH", "demo/cann-next"}, {"ASCEND_CUSTOM_OPP_PATH", "demo/team"}}},
      {{kDetect, "ascend910b"},
       1,
       "fast_gelu",
       "",
       {{"ASCEND_HOME_PATH", "demo/cann-next"}, {"ASCEND_OPP_PATH", "demo/team"}}},
  };
}

std::vector<CliCase> usage_errors() {
  return {
      {{"--all"}, 2, "", "SoC is required"},
      {{""}, 2, "", "SoC"},
      {{"a,,b"}, 2, "", "empty"},
      {{"a/b"}, 2, "", "not a SoC name"},
      {{".."}, 2, "", "not a SoC name"},
      {{"a", "b"}, 2, "", "not expected"},
      {{"a", "--cust"}, 2, "", "--cust"},
      {{"a", "--strict=false"}, 2, "", "strict"},
      {{"a", "--all", "--doctor"}, 2, "", "excludes"},
      {{"a", "--list-socs"}, 2, "", "no SoC"},
      {{kDetect}, 2, "", kDetect},
      {{kDetect, "--strict"}, 2, "", kDetect},
      {{kDetect, "a", "custom_opp.run"}, 2, "", "--package"},
      {{kDetect, "a", "--package", "x.run", "y.run"}, 2, "", "y.run"},
      {{kDetect, "a", "--package", ""}, 2, "", "--package"},
      {{kDetect, "a", "--allow", ""}, 2, "", "--allow"},
      {{kDetect, "a", "--allow", "x", "--allow", "y"}, 2, "", "--allow"},
      {{kDetect, "a", "--allow", "x", "--report", "json=./x"}, 2, "", "also an input"},
      {{kDetect, "a", "--allow=", "x"}, 2, "", "--allow"},
      {{kDetect, "a", "--all", "--custom"}, 2, "", "excludes"},
      {{"./repo"}, 2, "", "--check"},
      {{"--check", "--name", "Not A Name"}, 2, "", "identifier"},
      {{"--check", "--name", "A", "--exclude", "x"}, 2, "", "--exclude needs"},
      {{"--check", "--name", "A", "--scope", "aicore"}, 2, "", "--scope full"},
      {{"--check", "--doctor"}, 2, "", "excludes"},
      {{"a", "--soc", "b"}, 2, "", "--check"},
      {{kDetect, "a", "--soc", "b"}, 2, "", "is a SoC too"},
      {{"--list-socs", "--soc", "b"}, 2, "", "no SoC"},
      {{"--chekc"}, 2, "", "the nearest flag is --check"},
      {{"--check", "--exlcude=x"}, 2, "", "the nearest flag is --exclude"},
      {{"--detect", "a"}, 2, "", "the nearest flag is --detect-conflicts"},
      {{"a", "--config", "none"}, 2, "", "--config needs --check"},
      {{"--which", "Segmentation fault"}, 2, "", "found no name"},
      {{"a", "--python", "auto"}, 2, "", "--python needs"},
      {{"a", "--format", "brief"}, 2, "", "needs --check"},
      {{"a", "--report", "sarif=x"}, 2, "", "needs --check"},
      {{"a", "--which", "A,B"}, 2, "", "repeat"},
      {{"a", "--package", "x"}, 2, "", "--package needs"},
      {{"a", "--write-allow", "x"}, 2, "", "need --detect-conflicts"},
      {{"a", "--scope", "some"}, 2, "", "--scope"},
      {{"a", "--format", "xml"}, 2, "", "junit"},
      {{"a", "--report", "json"}, 2, "", "FORMAT=FILE"},
      {{"a", "--report", "json="}, 2, "", "FORMAT=FILE"},
      {{"a", "--\x1b[2J"}, 2, "", "[2J"},
  };
}

TEST_CASE_METHOD(Sandbox, "command lines") {
  std::filesystem::create_directory_symlink(FIXTURES "/demo", "demo");
  for (const CliCase& each : GENERATE(&answered_cases, &environment_cases, &usage_errors)()) {
    const auto environment = [&](const char* name) {
      const auto found = each.environment.find(name);
      return found == each.environment.end() ? nullptr : found->second.c_str();
    };
    std::ostringstream out;
    std::ostringstream err;
    const int code = cli::run_cli(each.arguments, environment, out, err);
    CAPTURE(each.arguments, out.str(), err.str());
    CHECK(code == each.exit_code);
    CHECK((each.out.empty() ? out.str().empty() : has(out.str(), each.out)));
    CHECK((each.err.empty() ? err.str().empty() : has(err.str(), each.err)));
    CHECK_FALSE(has(err.str(), "\x1b"));
  }
}

TEST_CASE_METHOD(Sandbox, "colour is only for a terminal that wants it") {
  const auto is_coloured = [](bool is_terminal, const std::string& variable) {
    std::ostringstream out;
    const auto environment = [&](const char* name) { return name == variable ? "dumb" : nullptr; };
    CHECK(cli::run_cli({"--check", "--name", "Add"}, environment, out, out, is_terminal) == 1);
    return has(out.str(), "\x1b[");
  };
  CHECK(is_coloured(true, ""));
  CHECK_FALSE(is_coloured(false, ""));
  CHECK_FALSE(is_coloured(true, "NO_COLOR"));
  CHECK_FALSE(is_coloured(true, "TERM"));
}

TEST_CASE_METHOD(Sandbox, "--which and --doctor are brief only on a terminal") {
  const auto is_long = [](const Names& arguments, bool is_terminal) {
    std::ostringstream out;
    const auto environment = [](const std::string& name) {
      return name == "ASCEND_HOME_PATH" ? "cann" : nullptr;
    };
    CHECK(cli::run_cli(arguments, environment, out, out, is_terminal) == 0);
    return has(out.str(), "[Scan Info]");
  };
  for (const char* mode : {"--doctor", "--which=Add"}) {
    CHECK(is_long({mode}, false));
    CHECK_FALSE(is_long({mode}, true));
    CHECK(is_long({mode, "--format", "text"}, true));
    CHECK_FALSE(is_long({mode, "--format", "brief"}, false));
  }
  CHECK(is_long({"ascend910b"}, true));
}

}  // namespace
}  // namespace optype_collector::testing

// The brief format of `--which` and `--doctor`.

#include <sstream>

#include "support/catch.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

struct ShortAnswerSandbox : Sandbox {
  ShortAnswerSandbox() {
    options.mode = Mode::doctor;
    builtin_headers();
    vendor("mine", "Mine");
    put("cann/opp/built-in/op_impl/ai_core/tbe/kernel/config/ascend910b/binary_info_config.json",
        list_of("Add MatMul Relu"));
  }

  [[nodiscard]] std::string text() const { return render(scan(), Format::brief); }

  /// Only a line with a path or a command may be too wide.
  [[nodiscard]] Names lines() const {
    Names all;
    std::istringstream stream(text());
    for (std::string line; std::getline(stream, line); all.push_back(line))
      CHECK((line.size() <= 80 || has(line, "/")));
    return all;
  }

  Names ask(const std::string& name) {
    options.mode = Mode::which;
    options.which_names = {name};
    return lines();
  }
};

TEST_CASE_METHOD(ShortAnswerSandbox, "the first line is the answer") {
  options.socs = {"ascend910b"};
  CHECK(ask("Mine").front() == "Mine comes from mine on ascend910b.");
  CHECK(lines().back() == "OK: found");
  CHECK(ask("Add").front() == "Add comes from CANN on ascend910b.");
  CHECK(ask("OnlyProto").front() ==
        "OnlyProto is declared by CANN, but has no kernel on ascend910b.");
  CHECK(ask("aclnnMine").front() == "aclnnMine is not available on ascend910b.");
  CHECK(lines().back() == "FAILED: not found");
  CHECK(ask("op type Mine is not found").at(1) == "  Name:  Your text was taken for Mine.");
  vendor("fast", "Add OnlyApi");
  CHECK(ask("Add").front() == "Add should come from fast on ascend910b.");
  CHECK(has(text(), "  Also:  CANN has it too.\n"));
  CHECK(lines().back() == "OK: found, but 1 warning");
  CHECK(has(text(), "\n  Fix:   Ask its project"));
  CHECK(ask("aclnnOnlyApi").at(4) == "  Also:  CANN serves its API.");
}

TEST_CASE_METHOD(ShortAnswerSandbox, "without a SoC, those that have the name come first") {
  std::filesystem::remove_all("cann/opp/built-in/op_impl/ai_core/tbe/kernel");
  builtin("Add", "ascend310b");
  builtin("Add", "ascend310p");
  options.socs.clear();
  CHECK(ask("Mine").front() == "Mine comes from mine on ascend910b.");
  CHECK(has(text(), "\nMine is not available on ascend310b and ascend310p.\n\n"));
}

TEST_CASE_METHOD(ShortAnswerSandbox, "the doctor's last line counts what is above it") {
  CHECK(lines().front() == "  Order: mine, then CANN");
  CHECK(lines().back() == "OK: no hazards");
  vendor("fast", "Add MatMul Relu");
  CHECK(lines().back() == "OK: no hazards, but 1 warning");
  CHECK(has(text(), "The same goes for MatMul and Relu."));
  put(beside(vendor("broken", "Broken"), "more.json"), "{");
  CHECK(lines().back() == "OK: no hazards, but 2 warnings; not all was read");
  package("cann/opp/vendors/a_forgotten_package_with_a_long_name", "Other");
  CHECK(has(lines().front(), "hazard: a_forgotten_package_with_a_long_name is not loaded"));
  CHECK(has(text(),
            "  Fix:   echo load_priority=mine,fast,broken,a_forgotten_package_with_a_long_name > "
            "cann/opp/vendors/config.ini\n"));
  CHECK(has(lines().back(), "FAILED: 1 hazard, and 2 warnings"));
  options.socs = {"ascend1"};
  CHECK(has(lines().front(), "error: SoC version is not supported"));
  CHECK(has(lines().back(), "ERROR: 1 error"));
}

TEST_CASE_METHOD(ShortAnswerSandbox, "a package's name stays text in the short form") {
  package("cann/opp/vendors/\x1b[2J ::error", "Mine");
  for (const Names& all : {lines(), ask("Mine")}) {
    for (const std::string& line : all) CHECK_FALSE((has(line, "\x1b") || has(line, " ::error")));
  }
  CHECK(has(text(), "\\x1b[2J"));
}

}  // namespace
}  // namespace optype_collector::testing

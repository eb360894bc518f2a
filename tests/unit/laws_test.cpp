// The five laws that every verdict obeys, on generated operators. Each case runs many seeds.

#include <fmt/format.h>

#include <map>
#include <set>

#include "formats/allow_file.h"
#include "model/difference.h"
#include "model/spelling.h"
#include "support/catch.h"
#include "support/generated_operator.h"
#include "support/sandbox.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::testing {
namespace {

constexpr const char* kBuiltinPackage = "cann/opp/built-in";

/// A check against an install with two SoCs.
struct LawSandbox : Sandbox {
  LawSandbox() {
    builtin("Add", "ascend310p");
    builtin_headers();
    options.mode = Mode::check;
    options.socs = {};
  }

  [[nodiscard]] Report check(const Names& paths, const std::string& allow = "",
                             const std::string& write = "") const {
    Options asked = options;
    asked.packages = paths;
    asked.allow_file = allow;
    asked.write_allow_file = write;
    return run(asked);
  }
};

using BySocAndName = std::map<std::pair<std::string, std::string>, Names>;

/// The lines of each conflict.
BySocAndName lines_in(const Report& report) {
  BySocAndName lines;
  for (const SocReport& soc : report.socs) {
    for (const Conflict& each : soc.conflicts)
      lines[{soc.folder, each.optype}] = internal::reviewed_lines(each.resolution.interfaces);
  }
  return lines;
}

void check_all_same(const Report& report) {
  REQUIRE(exit_code(report) == 1);
  for (const SocReport& soc : report.socs) {
    REQUIRE_FALSE(soc.conflicts.empty());
    for (const Conflict& each : soc.conflicts) {
      CAPTURE(soc.folder, each.optype, each.resolution.interfaces.differences);
      CHECK(each.resolution.interfaces.match == InterfaceMatch::same);
    }
  }
}

std::vector<GeneratedOperator> some_operators(OperatorGenerator& generator, bool may_repeat) {
  std::vector<GeneratedOperator> ops;
  for (int at = 0; at < 8; ++at) ops.push_back(generator.make(fmt::format("Op{}", at), may_repeat));
  return ops;
}

/// Edits one of its parts.
void edit(OperatorGenerator& generator, GeneratedOperator& op) {
  generator.change(op.reg_op && generator.below(3) == 0
                       ? *op.reg_op
                       : op.definitions[generator.below(op.definitions.size())].signature);
}

TEST_CASE_METHOD(LawSandbox, "a package is the same as its copy and as its build") {
  OperatorGenerator generator(GENERATE(range(0U, 12U)));
  for (const GeneratedOperator& op : some_operators(generator, true)) {
    write_source("one", op);
    write_source("two", op);
    write_build("built", op);
  }
  check_all_same(check({"one", "two"}));
  check_all_same(check({"one", "built"}));
}

TEST_CASE_METHOD(LawSandbox, "a package is the same as the snapshot of its build") {
  OperatorGenerator generator(GENERATE(range(0U, 12U)));
  for (const GeneratedOperator& op : some_operators(generator, false)) {
    write_source("repo", op);
    write_build("built", op);
    write_build(kBuiltinPackage, op);
  }
  Options snapshot = options;
  snapshot.mode = Mode::snapshot;
  snapshot.socs = {"all"};
  snapshot.snapshot_file = "cann.json";
  REQUIRE(exit_code(run(snapshot)) == 0);
  options.cann = "cann.json";
  check_all_same(check({"repo"}));
  check_all_same(check({"built"}));
}

TEST_CASE_METHOD(LawSandbox, "swapping the sides changes no aspect, and no line") {
  OperatorGenerator generator(GENERATE(range(0U, 12U)));
  for (GeneratedOperator& op : some_operators(generator, true)) {
    write_source("one", op);
    edit(generator, op);
    edit(generator, op);
    generator.below(2) == 0 ? write_source("two/src", op) : write_build("two/theirs", op);
  }
  const Report forth = check({"one", "two"});
  const Report back = check({"two", "one"});
  CHECK(lines_in(forth) == lines_in(back));
  for (std::size_t soc = 0; soc < forth.socs.size(); ++soc) {
    for (std::size_t at = 0; at < forth.socs[soc].conflicts.size(); ++at) {
      const InterfaceComparison& one = forth.socs[soc].conflicts[at].resolution.interfaces;
      const InterfaceComparison& other = back.socs.at(soc).conflicts.at(at).resolution.interfaces;
      CHECK(std::tie(one.differing, one.compared, one.unread) ==
            std::tie(other.differing, other.compared, other.unread));
    }
  }
}

TEST_CASE_METHOD(LawSandbox, "source and its build give the same lines") {
  OperatorGenerator generator(GENERATE(range(0U, 12U)));
  for (GeneratedOperator& op : some_operators(generator, false)) {
    write_build(kBuiltinPackage, op);
    edit(generator, op);
    edit(generator, op);
    write_source("repo", op);
    write_build("built", op);
  }
  CHECK(lines_in(check({"repo"})) == lines_in(check({"built"})));
}

TEST_CASE_METHOD(LawSandbox, "what was written passes, until a change makes a new difference") {
  OperatorGenerator generator(GENERATE(range(0U, 12U)));
  std::vector<GeneratedOperator> ops = some_operators(generator, true);
  for (GeneratedOperator& op : ops) {
    write_build(kBuiltinPackage, op);
    edit(generator, op);
    write_source("repo", op);
  }
  BySocAndName reviewed;
  for (int round = 0; round < 3; ++round) {
    const BySocAndName before = lines_in(check({"repo"}));
    REQUIRE(exit_code(check({"repo"}, "", "allow.json")) == 0);
    REQUIRE(exit_code(check({"repo"}, "allow.json")) == 0);
    for (const auto& [key, lines] : before) internal::append(reviewed[key], lines);
    for (GeneratedOperator& op : ops) {
      if (generator.below(2) == 0) edit(generator, op);
      write_source("repo", op);
    }
    for (const SocReport& soc : check({"repo"}, "allow.json").socs) {
      for (const Conflict& each : soc.conflicts) {
        const Names lines = internal::reviewed_lines(each.resolution.interfaces);
        CAPTURE(round, soc.folder, each.optype, lines, content_of("allow.json"));
        const std::pair key(soc.folder, each.optype);
        if (!internal::missing_from(lines, reviewed[key]).empty()) CHECK_FALSE(each.allowed_reason);
        if (lines == before.at(key)) CHECK(each.allowed_reason);
      }
    }
  }
}

TEST_CASE_METHOD(LawSandbox, "a shared name is a conflict, or joined by names, or told of") {
  OperatorGenerator generator(GENERATE(range(0U, 60U)));
  const Names vendors = {"customize", "customize", "acme", "other"};
  const auto some_names = [&] {
    return std::set<std::string>{fmt::format("Op{}", generator.below(3)),
                                 fmt::format("Op{}", generator.below(3))};
  };
  const std::string& own_vendor = vendors[generator.below(4)];
  const std::string& vendor_name = vendors[generator.below(4)];
  const std::set<std::string> left = some_names();
  const std::set<std::string> right = some_names();
  const std::size_t form = generator.below(3);
  if (form == 0) package("repo/a/" + own_vendor, internal::join({left.begin(), left.end()}, " "));
  for (const std::string& name : form == 0 ? std::set<std::string>() : left)
    put("repo/" + name + ".cpp", op_def(name));
  if (form == 1) {
    put("repo/CMakePresets.json",
        R"({"configurePresets": [{"cacheVariables": {"vendor_name": ")" + own_vendor + "\"}}]}");
  }
  const bool is_inside = generator.below(2) == 0;
  package((is_inside ? "repo/b/" : "away/") + vendor_name,
          internal::join({right.begin(), right.end()}, " "),
          generator.below(3) == 0 ? "ascend310p" : "ascend910b");

  const Report report = check(is_inside ? Names{"repo"} : Names{"repo", "away"});
  const bool are_joined =
      form != 2 && own_vendor == vendor_name && !internal::starts_with(vendor_name, "custom");
  for (const std::string& name : left) {
    const bool is_conflict = internal::contains(conflicts(report), name);
    const bool is_told = has(said(report, "assumed-one-project"), name);
    // Two built lists for different SoCs never meet.
    const bool may_meet = form != 0 || report.socs.size() == 1;
    CAPTURE(name, render(report, Format::brief));
    if (right.count(name) != 0 && may_meet) CHECK((is_conflict || are_joined || is_told));
  }
}

/// Each conflict with all that its two sides differ in.
std::map<std::pair<std::string, std::string>, std::string> verdicts_in(const Report& report) {
  std::map<std::pair<std::string, std::string>, std::string> verdicts;
  for (const SocReport& soc : report.socs) {
    for (const Conflict& each : soc.conflicts) {
      const InterfaceComparison& interfaces = each.resolution.interfaces;
      verdicts[{soc.folder, each.optype}] =
          fmt::format("{} in {}: {}", name_of(interfaces.match),
                      internal::join(internal::aspect_names(interfaces.compared)),
                      internal::join(internal::reviewed_lines(interfaces)));
    }
  }
  return verdicts;
}

TEST_CASE_METHOD(LawSandbox, "a package gets one verdict, before and after it is installed") {
  OperatorGenerator generator(GENERATE(range(0U, 24U)));
  const auto write_api = [&](const std::string& folder, const std::string& name) {
    put(folder + "/aclnn_" + name + ".h",
        fmt::format("int aclnn{}GetWorkspaceSize({} x, uint64_t* size, aclOpExecutor** executor);",
                    name, generator.below(2) == 0 ? "aclTensor*" : "aclScalar*"));
  };
  std::string on_aicpu = "Other";
  for (GeneratedOperator& op : some_operators(generator, false)) {
    // CANN has the name in any kinds, or in none.
    if (generator.below(2) == 0) write_build(kBuiltinPackage, op);
    if (generator.below(3) == 0) write_api("cann/aarch64-linux/include/aclnnop", op.name);
    if (generator.below(4) == 0) on_aicpu += " " + op.name;
    edit(generator, op);
    if (generator.below(4) != 0) write_build("mine", op);
    if (generator.below(2) == 0) write_api("mine/op_api/include", op.name);
  }
  put("cann/opp/built-in/op_impl/aicpu/aicpu_kernel/config/a.json", list_of(on_aicpu));
  const Report before = check({"mine"});

  std::filesystem::create_directories("cann/opp/vendors");
  std::filesystem::rename("mine", "cann/opp/vendors/mine");
  put("cann/opp/vendors/config.ini", "load_priority=mine\n");
  options.mode = Mode::detect_conflicts;
  options.socs = {"all"};
  const Report after = scan();
  CHECK(verdicts_in(after) == verdicts_in(before));
  CHECK(exit_code(after) == exit_code(before));
}

TEST_CASE_METHOD(LawSandbox, "writing an allow file removes no entry without printing it") {
  OperatorGenerator generator(GENERATE(range(0U, 40U)));
  const Names optypes = {"Add", "Relu", "Mine", "Gone"};
  const std::vector<Names> parties = {
      {"@candidate", "builtin"}, {"mine", "builtin"}, {"theirs", "builtin"}, {"@candidate"}};
  internal::AllowFile file;
  for (int at = 0; at < 6; ++at) {
    internal::AllowEntry& entry = file.entries.emplace_back();
    entry = {optypes[generator.below(4)],
             parties[generator.below(4)],
             {},
             {},
             fmt::format("Reason{}.", at)};
    if (generator.below(2) == 0)
      entry.socs = {generator.below(2) == 0 ? "ascend910b" : "ascend310p"};
    if (generator.below(2) == 0) entry.differences.emplace();
    if (generator.below(4) == 0) entry.winner = "builtin";
  }
  put("allow.json", internal::changed_allow_file("", {{}, file.entries}));
  put("other.json", R"({"version": 2})");
  write_source("repo", generator.make("Add", true));
  put("repo/mine.cpp", op_def("Mine"));
  vendor("mine", generator.below(2) == 0 ? "Relu" : "Mine");
  const bool is_check = generator.below(2) == 0;
  if (!is_check) options.mode = Mode::detect_conflicts;
  if (!is_check || generator.below(2) == 0) options.socs = {"ascend910b"};
  const Names paths = is_check ? Names{"repo"} : Names();

  const Report report =
      check(paths, Names{"", "allow.json", "other.json"}[generator.below(3)], "allow.json");
  REQUIRE(exit_code(report) == 0);
  for (const internal::AllowEntry& entry : file.entries) {
    CAPTURE(entry.reason, content_of("allow.json"));
    CHECK((has(content_of("allow.json"), entry.reason) ||
           has(render(report, Format::brief), entry.reason)));
  }
  options.strict = true;
  CHECK(exit_code(check(paths, "allow.json")) == 0);
}

/// Puts numbered comments of both kinds, and line breaks, between some of a JSON text's tokens.
std::string with_comments(const std::string& json, OperatorGenerator& generator, Names& comments) {
  const char* line_break = generator.below(3) == 0 ? "\r\n" : "\n";
  std::string text = generator.below(4) == 0 ? "\xEF\xBB\xBF" : "";
  bool is_in_string = false;
  for (const char c : json) {
    if (c == '"') is_in_string = !is_in_string;
    const bool is_punctuation = !is_in_string && internal::contains(std::string_view("{}[],:"), c);
    for (const bool is_before : {true, false}) {
      if (is_punctuation && generator.below(6) == 0) {
        const bool ends_line = generator.below(2) == 0;
        comments.push_back(fmt::format(ends_line ? "// {}: \"a\", [b /*" : "/* {}: }}] // \" */",
                                       comments.size()));
        text += comments.back() + (ends_line ? line_break : "");
      }
      if (is_before) text += c == '\n' ? std::string(line_break) : std::string(1, c);
    }
  }
  return text;
}

TEST_CASE_METHOD(LawSandbox, "writing an allow file keeps every comment") {
  OperatorGenerator generator(GENERATE(range(0U, 60U)));
  std::vector<GeneratedOperator> ops = some_operators(generator, false);
  for (const GeneratedOperator& op : ops) {
    write_build(kBuiltinPackage, op);
    if (generator.below(2) == 0) write_source("repo", op);
  }
  put("repo/mine.cpp", op_def("Mine"));
  put("allow.json", R"({"version": 2, "prefix": "Acme"})");
  REQUIRE(exit_code(check({"repo"}, "", "allow.json")) == 0);
  put("plain.json", content_of("allow.json"));
  Names comments;
  put("allow.json", with_comments(content_of("allow.json"), generator, comments));

  // Some entries are now outgrown, some are stale, and some are missing.
  std::filesystem::remove_all(kBuiltinPackage + std::string("/op_impl"));
  std::filesystem::remove_all(kBuiltinPackage + std::string("/op_proto"));
  builtin("Add");
  builtin("Add", "ascend310p");
  builtin_headers();
  for (GeneratedOperator& op : ops) {
    if (generator.below(3) != 0) write_build(kBuiltinPackage, op);
    edit(generator, op);
    write_source("repo", op);
  }
  REQUIRE(exit_code(check({"repo"}, "", "allow.json")) == 0);
  REQUIRE(exit_code(check({"repo"}, "", "plain.json")) == 0);
  const std::string written = content_of("allow.json");
  CAPTURE(written);
  for (const std::string& comment : comments) CHECK(has(written, comment));
  const auto entries_in = [](const std::string& text) {
    return internal::mapped(internal::read_allow_file(text).entries, internal::entry_json);
  };
  CHECK(entries_in(written) == entries_in(content_of("plain.json")));
  CHECK(exit_code(check({"repo"}, "allow.json")) == 0);
}

}  // namespace
}  // namespace optype_collector::testing

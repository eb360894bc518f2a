// Analysis and policy on values: nothing here touches the disk.

#include "commands/commands.h"
#include "commands/question.h"
#include "conflicts/projects.h"
#include "formats/snapshot_file.h"
#include "load/install.h"
#include "load/stored_install.h"
#include "model/declarations.h"
#include "policy/policy.h"
#include "support/catch.h"
#include "support/sandbox.h"
#include "util/text.h"

namespace optype_collector::testing {
namespace {

using internal::Declarations;
using internal::Package;

internal::FileDeclaration outlined(const std::string& name, Kind kind, const Interface& outline) {
  return internal::supplied_declaration({name, kind, {}, outline});
}

struct Values {
  Values() {
    internal::Snapshot builtin{"", {"a1", "a2"}, {}, {}};
    builtin.groups = {
        {Kind::ai_core,
         {"a1", "a2"},
         {outlined("Add", Kind::ai_core, Interface{2, 1, {}}), {"MatMul"}}},
        {Kind::prototype, {}, {outlined("Add", Kind::prototype, Interface{0, 0, {"alpha"}})}}};
    workspace.install = internal::install_of(builtin, "cann", internal::InstallForm::snapshot);
    workspace.is_open = true;
  }

  Package& add(const std::string& name, Route route, const std::string& soc,
               const Declarations& declarations) {
    Package& package = workspace.custom.emplace_back();
    package.name = package.path = name;
    package.activation = {route, workspace.custom.size()};
    package.socs = {soc};
    for (const internal::FileDeclaration& each : declarations) {
      const Names socs = each.kind == Kind::ai_core ? Names{soc} : Names{};
      package.files.push_back(internal::known_file({{}, name + ".json"}, each.kind, socs, {each}));
    }
    return package;
  }

  [[nodiscard]] Report judge(const internal::Policy& policy = {},
                             Mode mode = Mode::detect_conflicts) const {
    internal::WorkspaceState sorted = workspace;
    sorted.custom = internal::sort_into_projects(workspace.custom, {}).packages;
    const internal::Question question{mode, {"a1"}, Scope::full};
    return internal::apply_policy(internal::command_for(mode).answer(sorted, question), policy,
                                  sorted)
        .report;
  }

  [[nodiscard]] Resolution resolution() const {
    return judge().socs.at(0).conflicts.at(0).resolution;
  }

  internal::WorkspaceState workspace;
};

TEST_CASE_METHOD(Values, "an interface has the attributes of the list and of the prototype") {
  add("mine", Route::custom_path, "a1",
      {outlined("Add", Kind::ai_core, Interface{2, 1, {"alpha"}})});
  CHECK(resolution().interfaces.match == InterfaceMatch::same);
}

TEST_CASE_METHOD(Values, "a package for another SoC loses, and its tiling is warned of") {
  add("edge", Route::custom_path, "a2", {{"Add"}, {"Add", Kind::prototype}});
  CHECK(resolution().reason == "edge loads earlier but has it only for a2");
  CHECK(has(said(judge(), "other-soc-shadows"), "the kernel of builtin runs"));
  const internal::AllowEntry accepted{"Add", {"edge", "builtin"}, {}, {}, "r"};
  CHECK(said(judge({false, {{"allow.json", {accepted}}}}), "other-soc-shadows").empty());
  add("cpu", Route::load_priority, "a1", {{"Add", Kind::aicpu}});
  CHECK(resolution().providers.at(resolution().winner.value()).package == "builtin");
}

TEST_CASE_METHOD(Values, "the import order decides only between Python packages that could win") {
  add("one", Route::python, "a1", {{"Add"}});
  add("edge", Route::python, "a2", {{"Add"}, {"Add", Kind::prototype}});
  CHECK(resolution().providers.at(resolution().winner.value()).package == "one");
  add("two", Route::python, "a1", {{"Add"}});
  CHECK(resolution().reason == "the import order decides between one and two");
  add("candidate", Route::candidate, "a1", {{"Add"}});
  CHECK(resolution().winner == 0U);
}

TEST_CASE_METHOD(Values, "similar names warn only across packages") {
  add("mine", Route::custom_path, "a1", {{"Own_Op"}, {"OwnOp"}, {"mat_mul"}});
  CHECK(exit_code(judge()) == 0);
  CHECK(has(said(judge(), "name-similar"), "mat_mul of mine differs from MatMul of builtin"));
  CHECK_FALSE(has(said(judge(), "name-similar"), "Own"));
}

TEST_CASE_METHOD(Values, "strictness and the allow list are applied once, after the analysis") {
  Package& mine = add("mine", Route::candidate, "a1", {{"Add"}});
  const internal::AllowEntry live{"Add", {"@candidate", "builtin"}, {}, "mine", "TODO"};
  const internal::AllowEntry stale{"Gone", {"mine", "builtin"}, {}, {}, "r"};
  CHECK(exit_code(judge()) == 1);
  CHECK(exit_code(judge({false, {{"allow.json", {live, stale}}}})) == 0);
  CHECK(exit_code(judge({true, {{"allow.json", {live, stale}}}})) == 1);
  CHECK(has(said(judge({true, {{"allow.json", {live}}}}), "allow-todo"), "for: Add"));

  mine.activation.route = Route::custom_path;
  mine.gaps.push_back({internal::diagnose(internal::code::kUnreadable, "unread")});
  CHECK(judge().socs[0].packages[1].sources[0].status == SourceStatus::warning);
  CHECK(judge({true}).socs[0].packages[1].sources[0].status == SourceStatus::error);
  CHECK(said(judge({true, {{"allow.json", {stale}}}}), "allow-stale").empty());
}

TEST_CASE("the fast search finds what the plain one does") {
  for (std::size_t size = 0; size < 80; ++size) {
    for (std::size_t at = 0; at <= size; ++at) {
      const std::string text = std::string(size, 'O').insert(at, "OP_ADD");
      REQUIRE(internal::find_text(text, "OP_ADD") == at);
      REQUIRE(internal::find_text(text, "OP_ADD", at + 1) == std::string::npos);
    }
  }
}

TEST_CASE("merged builds keep all that the first one knows") {
  internal::Package first;
  first.activation = {Route::library_entry, 0};
  first.folder_activation = {Route::load_priority, 2};
  first.real_name = "real";
  first.socs = {"ascend910b"};
  internal::Package second;
  second.socs = {"ascend310p"};
  const internal::Package merged = internal::merge_builds({first, second});
  CHECK(merged.folder_activation.route == Route::load_priority);
  CHECK(merged.real_name == "real");
  CHECK(merged.socs == Names{"ascend310p", "ascend910b"});
}

}  // namespace
}  // namespace optype_collector::testing

#include "formats/python_operators.h"
#include "support/catch.h"
#include "support/sandbox.h"
#include "util/text.h"

namespace optype_collector::testing {
namespace {

constexpr const char* kPythonRelu = "@register_op_impl(op_type='Relu')\nclass Fast: pass\n";

struct FormsSandbox : Sandbox {
  FormsSandbox() { builtin_headers(); }

  /// The kind of each provider of the first conflict that is not CANN's.
  static Names own_kinds(const Report& report) {
    Names kinds;
    if (report.socs.at(0).conflicts.empty()) return kinds;
    for (const Provider& each : report.socs.at(0).conflicts.at(0).resolution.providers) {
      if (each.package != "builtin") kinds.emplace_back(name_of(each.kind));
    }
    return kinds;
  }
};

TEST_CASE("Python: only a class with the decorator declares a name") {
  const std::string call = "@register_op_impl(op_type=\"A\")";
  for (const auto& [text, found] : std::vector<std::pair<std::string, std::string>>{
           {call + "\nclass C: pass", "A:1"},
           {"@register_op_impl(backend='b', op_type='A')\nclass C: pass", "A:1"},
           {"\xEF\xBB\xBF\r\n  @ge.op.register_op_impl(  # (\r\n op_type = 'A',\r\n)\r\n\r\n"
            "  @other(1)\r\n  class C: pass",
            "A:2"},
           {"from ge import (a, register_op_impl as reg)\n@reg(op_type='A')\nclass C: pass", "A:2"},
           {"x = a \\\n @ b\n" + call + "\nclass C: pass", "A:3"},
           {"from ge.custom_op import *\nregister_op_impl(op_type='A')(C)", "A:2"},
           {"def register_op_impl(op_type): pass\nregister_op_impl(op_type='A')(f)", ""},
           {call + "\ndef f(): pass\nclass C: pass", ""},
           {"# " + call + "\nclass C: pass", ""},
           {"s = '''it's \\'''\n" + call + "\nclass C: pass'''", ""},
           {"@register_op_impl(op_type=name())\ndef f(): pass", ""},
       }) {
    CAPTURE(text);
    Names names;
    for (const auto& each : internal::read_python_operators(text))
      names.push_back(each.name + ":" + std::to_string(each.line));
    CHECK(internal::join(names) == found);
  }
}

TEST_CASE_METHOD(FormsSandbox, "Python: a name that is no plain string fails the check") {
  options.mode = Mode::check;
  put("repo/own.cpp", op_def("Own"));
  const std::string name = GENERATE(as<std::string>(), "NAME", "f'{a}'", "'Re' + 'lu'", "''");
  put("repo/a.py", "@register_op_impl(op_type=" + name + ")\nclass C: pass\n");
  CHECK(exit_code(gate("repo")) == 2);
}

TEST_CASE_METHOD(FormsSandbox, "graph engine: each form is one prototype, and makes a checkout") {
  options.mode = Mode::check;
  SECTION("Python") { put("repo/a.py", kPythonRelu); }
  SECTION("C++") { put("repo/a.cpp", "REG_AUTO_MAPPING_OP(Relu); IMPL_OP(Relu);"); }
  SECTION("a template of CMake") { put("repo/a.cpp.in", "REG_AUTO_MAPPING_OP(Relu);"); }
  SECTION("with a REG_OP") { put("repo/a.cpp", "REG_OP(Relu);\nREG_AUTO_MAPPING_OP(Relu);"); }
  CHECK(own_kinds(gate("repo")) == Names{"prototype"});
}

TEST_CASE_METHOD(FormsSandbox, "graph engine: an entry of the path may be Python") {
  options.scope = Scope::full;
  put("plugin/relu.py", kPythonRelu);
  put("plugin/util.py", "import os\n");
  set_path(absolute(GENERATE(as<std::string>(), "plugin", "plugin/relu.py")));
  CHECK(conflicts(scan()) == Names{"Relu"});
  CHECK(said(scan(), "entry-empty").empty());
  set_path(absolute("plugin/util.py"));
  CHECK(custom_packages(scan()).empty());
}

TEST_CASE_METHOD(FormsSandbox, "graph engine: a library belongs to the package above it") {
  options.scope = Scope::full;
  put("repo/own.cpp", op_def("Own"));
  put("repo/mine/op_graph/lib/linux/aarch64/libcust_opapi.so", library_bytes("Relu"));
  CHECK(has(said(gate("repo"), "package-without-names"), "repo/mine"));
  set_path(absolute("repo/mine"));
  CHECK(has(said(scan(), "package-without-names"), "repo/mine"));
  put("repo/mine/op_graph/include/mine.h", "REG_OP(Add)");
  CHECK(conflicts(scan()) == Names{"Add"});
  CHECK(said(scan(), "package-without-names").empty());
}

TEST_CASE_METHOD(FormsSandbox, "older lists: the path gives the kind and the SoC") {
  options.mode = Mode::check;
  put("aicpu_work/repo/own.cpp", op_def("Own"));
  for (const auto& [path, kinds] : std::vector<std::pair<std::string, Names>>{
           {"ai_core/op_info_cfg/ascend910b/a.ini", {"ai_core"}},
           {"op_info_cfg/Ascend910B1.ini", {"ai_core"}},
           {"op_info_cfg/mc2/ascend910b_add.ini", {"ai_core"}},
           {"aicpu_ops/op_info_cfg/ascend310p/a.ini", {"aicpu"}},
           {"aicpu/op_info_cfg/vector_core/a.ini", {"vector_core"}},
           {"aicpu/op_info_cfg/ai_core/a.ini", {"ai_core"}},
           {"op_info_cfg/tbe/mc62.ini", {}},
           {"op_info_cfg/ascend910_93/a.ini", {}},
           {"config/a.ini", {}},
       }) {
    CAPTURE(path);
    const std::string file = put("aicpu_work/repo/" + path, "[Add]\noutput0.name=y\n");
    options.scope = kinds.empty() ? Scope::aicore : Scope::full;
    CHECK(own_kinds(gate("aicpu_work/repo")) == kinds);
    std::filesystem::remove(file);
  }
}

TEST_CASE_METHOD(FormsSandbox, "older lists: options for a build declare nothing") {
  options.mode = Mode::check;
  put("repo/own.cpp", op_def("Own"));
  put("repo/op_info_cfg/a.ini", "[Add]\ndefault=0\n[Mine]\nopInfo.engine=a\n");
  put("repo/op_info_cfg/b.ini", "jobs=4\n");
  CHECK(exit_code(gate("repo")) == 0);
}

}  // namespace
}  // namespace optype_collector::testing

#include "opdef/macro_defences.h"
#include "opdef/cpp_source.h"
#include "support/catch.h"

namespace optype_collector::testing {
namespace {

using Files = std::vector<std::string>;

/// The line of the alarm in the last file, or 0.
std::uint32_t alarm_in(const Files& files) {
  internal::MacroFacts facts;
  for (const std::string& file : files) merge(facts, internal::read_cpp_source(file).macros);
  const internal::MacroDefences defences(facts);
  const internal::CppSource last = internal::read_cpp_source(files.back());
  if (const auto* hidden = defences.first_of(last.hidden)) return hidden->line;
  const auto use = defences.find_use(files.back());
  return use ? use->line : 0;
}

TEST_CASE("macros: what may hide an operator raises the alarm") {
  const std::string wrap = "#define WRAP(N) OP_ADD(A##N)";
  const std::string own = "enum { OP_ADD };";
  for (const Files& files : std::vector<Files>{
           {"\nOP_ADD(JOIN(A, B));"},
           {"\nALL(OP_ADD)"},
           {own, "namespace ops {\nALL(1, OP_ADD); }"},
           {wrap, "\nWRAP(B)"},
           {wrap, "\nALL(WRAP)"},
           {wrap, "\n#define OUTER WRAP(B)"},
           {"#define WRAP(N) \\ \n OP_ADD(A##N)", "\nWRAP(B)"},
           {"#define OP_ADD(a, b) a + b", wrap, "\nWRAP(B)"},
           {"#define ALIAS OP_ADD", "\nALIAS(B);"},
           {"#define ALIAS OP_ADD", "\nALL(ALIAS)"},
           {"#define WRAP(N) APPLY(OP_ADD, N)", "\nWRAP(B)"},
           {"#define EVERY ALL(OP_ADD)", own, "namespace ops {\nEVERY }"},
           {"#include <register/op_def.h>\nFOREACH_OPDEF(B)"},
           {"#include <register/op_def.h>\nALL(FOREACH_OPDEF)"},
       }) {
    CAPTURE(files);
    CHECK(alarm_in(files) == 2);
  }
}

TEST_CASE("macros: what may hide an API raises the alarm") {
  for (const Files& files : std::vector<Files>{
           {"#define API(N) int aclnn##N##GetWorkspaceSize(int a) { return 0; }", "\nAPI(B)"},
           {"#define API(N) aclnnStatus N ## GetWorkspaceSize(int a)", "\nAPI(aclnnB) { }"},
           {"#define API(N) aclnn##N##GetWorkspaceSize", "\nint API(B)(int a) { }"},
           {"#define API(N) aclnnB##N##V2GetWorkspaceSize", "\nint API(B)(int a) { }"},
           {"#define API int aclnnBGetWorkspaceSize(int a) {}", "\nAPI"},
           {"#define API(N) aclnnStatus JOIN(N, GetWorkspaceSize)(int a) {}", "\nAPI(aclnnB)"},
           {"\nint JOIN(aclnnB, GetWorkspaceSize)(int a) {}"},
           {"\nDEFINE_API(aclnnB) { return 0; }"},
           {"\nDEFINE_OP_API(aclnnB, const aclTensor* x) { return 0; }"},
           {"extern \"C\" {\nint API(aclnnB)(int (*f)(int)) { return 0; } }"},
           {"\nDEFINE(aclnnBGetWorkspaceSize, ARGUMENTS) { return 0; }"},
       }) {
    CAPTURE(files);
    CHECK(alarm_in(files) == 2);
  }
}

TEST_CASE("macros: what hides nothing raises no alarm, and declares nothing") {
  const std::string own = "enum Op { OP_MUL, OP_ADD, OP_SUB };";
  const std::string sum = "#define OP_ADD(a, b) ((a) + (b))";
  for (const Files& files : std::vector<Files>{
           {"#define WRAP(N) OP_ADD(N)", "// WRAP(B)\nint WRAPPED;"},
           {"#define NOT_ONE 1 // OP_ADD\n#define IS(o) ((o) == OP_ADD)", "NOT_ONE IS(a)"},
           {own, "#define USUAL OP_ADD\nint x = USUAL; void f() { LAUNCH(USUAL, 1); }"},
           {own, "INSTANTIATE(OP_ADD, float)"},
           {"#define OP_ADD 1", "#define RUN(x) LAUNCH(OP_ADD, x)", "RUN(float)"},
           {own, "namespace ops { class A : OpDef {}; void f() { SET_KEY(OP_ADD); } }"},
           {sum, "int n = OP_ADD(x, y); void f() { OP_ADD(x, y); g(OP_ADD(h(x), 1)); }"},
           {sum, "#define SUM(a, b) OP_ADD(a, b)",
            "#define TWICE(a) SUM(a, a)\nint f() { SUM(1, 2); }"},
           {"#define CALL(N, ...) aclnn##N##GetWorkspaceSize(__VA_ARGS__)",
            "void f() { if (CALL(B, x)) { CALL(C, y); } }"},
           {"#define API(N) static int aclnn##N##GetWorkspaceSize(int a) {}", "API(B)"},
           {"#define API(N) static int N##GetWorkspaceSize(int a)", "API(aclnnB) {}"},
           {"TEST(aclnnB, works) {} PYBIND11_MODULE(aclnn_ops, m, mode()) {} LOAD(aclnnB);"},
           {"void f() { IF_LOADED(aclnnB) { g(); } if (HAS(aclnnB)) {} }"},
           {"#define API(N) int aclnnInner##N##GetWorkspaceSize(int a) {}", "API(B)"},
           {"#define FOREACH_OPDEF(N) class N;", "#include <register/op_def.h>\nFOREACH_OPDEF(B)"},
       }) {
    CAPTURE(files);
    CHECK(alarm_in(files) == 0);
    CHECK(internal::read_cpp_source(files.back()).definitions.empty());
  }
}

}  // namespace
}  // namespace optype_collector::testing

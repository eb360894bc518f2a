// Libraries of two loaded packages that export one symbol.

#include "support/archives.h"
#include "support/catch.h"
#include "support/libraries.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

struct SymbolsSandbox : Sandbox {
  SymbolsSandbox() {
    options.mode = Mode::doctor;
    vendor("north", "North");
    vendor("south", "South");
  }

  [[nodiscard]] std::string clashes() const { return said(scan(), "symbol-clash"); }

  const std::string north = "cann/opp/vendors/north/";
  const std::string south = "cann/opp/vendors/south/";
  const std::string tiling = "op_impl/ai_core/tbe/op_tiling/liboptiling.so";
  const std::string api = "op_api/lib/libcust_opapi.so";
  const std::string plan = "namespace optiling { int Plan(void*) { return 1; } }";
};

TEST_CASE_METHOD(SymbolsSandbox, "two libraries of one role clash over a strong symbol") {
  const std::string library = content_of(compile_cpp_library(north + tiling, plan));
  put(south + api, library);
  CHECK(clashes().empty());
  put(GENERATE(true, false) ? south + tiling : north + api, library);
  CHECK(has(clashes(), "north and south have 1 exported symbol in common"));
  CHECK(has(clashes(), ": optiling::Plan(void*) "));
  CHECK(exit_code(scan()) == 0);
  put("cann/opp/vendors/config.ini", "load_priority=north\n");
  CHECK(clashes().empty());
}

TEST_CASE_METHOD(SymbolsSandbox, "what every package exports is no clash") {
  put(south + tiling, content_of(compile_cpp_library(north + tiling, R"(
      extern "C" int GetRegisteredOpNum() { return 1; }
      extern "C" int aclnnAdd() { return 1; }
      int aclnnInnerAdd(int) { return 1; }
      namespace gert { struct A { virtual int f() const; long a; }; int A::f() const { return 1; } }
      namespace ops {
        struct B { virtual int g(); };
        struct C : B, gert::A { int f() const override; };
        int C::f() const { return 2; }
      }
      namespace platform_ascendc { int cores = 8; }
      inline int Inline() { static int calls; return ++calls; }
      namespace ops { int (*use)() = Inline; }
      __attribute__((weak)) int Weak() { return 1; }
      __attribute__((visibility("hidden"))) int Hidden() { return 1; })")));
  CHECK(clashes().empty());
}

TEST_CASE_METHOD(SymbolsSandbox, "a clash with CANN names a few of its symbols") {
  const std::string canns =
      GENERATE("cann/lib64/libopapi.so", "cann/aarch64-linux/lib64/libopapi.so");
  put(canns, content_of(compile_cpp_library(
                 north + api, "namespace l0op { int a, b, c, d; } namespace opsx { int i; }")));
  CHECK(has(clashes(), "north and CANN have 5 exported symbols in common"));
  CHECK(has(clashes(), "; and others"));
  put(canns, content_of(canns).substr(0, 600));
  CHECK(clashes().empty());
  CHECK(has(said(scan(), "library-unreadable"), "Failed to compare the symbols of: " + canns));
}

TEST_CASE_METHOD(SymbolsSandbox,
                 "a library in an installer is compared too, but only by the doctor") {
  const std::string library = content_of(compile_cpp_library(north + tiling, plan));
  options.packages = {put(
      "a.run", installer_of(archive_of({list_member("new", "New"), {"new/" + tiling, library}})))};
  CHECK(has(clashes(), "north and new"));
  options.mode = Mode::which;
  options.which_names = {"New"};
  CHECK(clashes().empty());
}

TEST_CASE_METHOD(SymbolsSandbox, "libraries for another CPU do not clash") {
  std::string library = content_of(compile_cpp_library(north + tiling, plan));
  constexpr std::size_t kMachineAt = 18;
  library[kMachineAt] = '\x3E';
  put(north + tiling, library);
  put(south + tiling, library);
  CHECK(clashes().empty());
}

}  // namespace
}  // namespace optype_collector::testing

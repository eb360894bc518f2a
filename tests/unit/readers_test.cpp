#include "formats/ini.h"
#include "formats/makeself.h"
#include "formats/operator_list.h"
#include "formats/prototype_file.h"
#include "opdef/api_declarations.h"
#include "opdef/prototypes.h"
#include "support/catch.h"
#include "support/from_text.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

using namespace internal;

Names names_in(const Declarations& declarations) {
  Names names;
  for (const FileDeclaration& each : declarations) names.push_back(each.name);
  return names;
}

std::string nested(std::size_t depth) {
  std::string text;
  for (std::size_t i = 1; i < depth; ++i) text += R"({"A":)";
  return text + "{}" + std::string(depth - 1, '}');
}

TEST_CASE("an operator list declares its top-level objects") {
  const auto reader = GENERATE(as<Declarations (*)(std::string_view, Kind)>(), &operator_list_in,
                               &read_operator_list_unskimmed);
  const auto read = [&](std::string_view text) { return reader(text, Kind::ai_core); };
  CHECK(names_in(read(R"({"b": {}, "_If": {"Inner": {}}, "Input": {}, "note": "x"})")) ==
        Names{"Input", "_If", "b"});
  CHECK(names_in(read(
            R"({"A": {"op_type": "sum", "opInfo": {"x": {}}}, "n": 1, "l": [{"name": "x"}]})")) ==
        Names{"A"});
  CHECK(names_in(read(R"({"\u0041dd": {}, "a\"b": {}})")) == Names{"Add", "a\"b"});
  CHECK(names_in(read("\xEF\xBB\xBF{\r\n\"Add\": {}\r\n}\r\n")) == Names{"Add"});
  CHECK(
      names_in(read(
          R"({"ops": [{"name": "A", "in": [{"name": "x"}]}, {"op_type": "B"}], "binInfo": {"C": {}, "D": 1}})")) ==
      Names{"A", "B", "C", "D"});
  CHECK(read("{}").empty());
}

TEST_CASE("a list that is larger than the skimmer's window reads the same at every offset") {
  for (const std::size_t length : {1U, 31U, 32700U, 32768U, 70000U, 200000U}) {
    std::string text = "{";
    for (std::size_t n = 0; text.size() < 400000; ++n) {
      text += "\"Op" + std::to_string(n) + R"(": {"input0": {"a": [10, true, "\")" +
              std::string(length, 'x') + "\"]}}," + std::string(n % 2 * length, ' ');
    }
    text += R"("Z": {}})";
    CAPTURE(length);
    CHECK(names_in(operator_list_in(text, Kind::ai_core)) ==
          names_in(read_operator_list_unskimmed(text, Kind::ai_core)));
    CHECK_FALSE(refusal([&] {
                  operator_list_in(text + std::string(length, ' ') + "x", Kind::ai_core);
                }).empty());
  }
}

TEST_CASE("a bad operator list is refused with the line and the reason") {
  const auto why = [](const std::string& text) {
    return refusal([&] { operator_list_in(text, Kind::ai_core); });
  };
  CHECK(has(why("{\n\"A\": {},\n}"), "line 3"));
  CHECK(has(why("{\n\"A\": 1e999}"), "line 2"));
  CHECK(has(why(""), "line 1"));
  CHECK(has(why("{\"A\": {}} x"), "expected end of input"));
  CHECK(has(why("{\"A\": {}} // note"), "line 1"));
  CHECK(has(why("{\"\xB2\xE2\": {}}"), "UTF-8"));
  CHECK(has(why(R"(["Add"])"), "not an object"));
  CHECK(why("{\"" + std::string(100000, 'x')).size() < 300);
  CHECK(why(nested(64)).empty());
  CHECK(has(why(nested(65)), "limit of 64"));
}

TEST_CASE("only code declares a prototype") {
  CHECK(names_in(read_prototype_header(
            "\xEF\xBB\xBFREG_OP(A)\r\n\t REG_OP ( B ) /* c */ REG_OP(C)")) == Names{"A", "B", "C"});
  const std::string hidden = GENERATE(
      as<std::string>(), "// REG_OP(X)", "/*/ a/b\nREG_OP(X) **/", "// a \\\r\nREG_OP(X)",
      "#  define REG_OP(x) \\\n REG_OP(X)", R"--(auto s = "\"REG_OP(X)";)--",
      "auto s = R\"a(\n)\"REG_OP(X))a\";", "MY_REG_OP(X)",
      R"(auto s = "/*"; char c = '"', d = '\\';)", "#error it's", "int n = 1'000; // \xB2\xE2");
  CAPTURE(hidden);
  CHECK(names_in(read_prototype_header(hidden + "\nREG_OP(Real)")) == Names{"Real"});
}

TEST_CASE("an aclnn API is declared by its workspace function") {
  CHECK(names_in(read_aclnn_header(
            "int aclnnAGetWorkspaceSize(int); int aclnnA(int);\n"
            "int aclnnBV2GetWorkspaceSize\n(); int aclnnGetWorkspaceSize(); int "
            "my_aclnnCGetWorkspaceSize();\n"
            "/* 调用 aclnnDGetWorkspaceSize(x) */ auto p = aclnnEGetWorkspaceSize;")) ==
        Names{"A", "BV2"});
}

TEST_CASE("a call of an aclnn API declares nothing") {
  const std::string call = GENERATE(as<std::string>(), "return ", "auto r = ", "; ", "if (ready) ",
                                    "(void)", "else ", "CHECK(", "::");
  CAPTURE(call);
  CHECK(names_in(read_aclnn_header("void f() {" + call +
                                   "aclnnCalledGetWorkspaceSize(1); }\n"
                                   "int __attribute__((weak)) aclnnRealGetWorkspaceSize(int);")) ==
        Names{"Real"});
}

TEST_CASE("memory follows what a file declares, and stops at the limit") {
  std::string repeats = "{";
  for (int n = 0; n < 20000; ++n) repeats += R"("a":{},)";
  const Declarations found = operator_list_in(repeats + R"("Add":{}})", Kind::ai_core);
  CHECK(names_in(found) == Names{"Add", "a"});
  CHECK(found.capacity() < 10000);

  std::string commas(2'000'002, ',');
  for (std::size_t at = 0; at < commas.size(); at += 2) commas[at] = '1';
  CHECK(has(refusal([&] { read_prototype_file("[" + commas + "1]"); }), "1000000 JSON values"));
}

TEST_CASE("a header that cannot be C++ is refused, not read as empty") {
  CHECK(has(refusal([] { read_prototype_header(std::string("\xFF\xFER\0E\0G\0", 8)); }), "NUL"));
  CHECK(has(refusal([] { read_aclnn_header("int a;\n/* cut"); }), "line 2"));
}

TEST_CASE("platform files are read as people save them") {
  const SocName soc = read_platform_config(
      "\xEF\xBB\xBF[other]\r\nSoC_version=No\r\n[ Version ]\r\n#SoC_version=No\r\n soc_version = "
      "Ascend910B1 ; A2\r\nShort_SoC_version=Ascend910B");
  CHECK(soc.name == "Ascend910B1");
  CHECK(soc.folder == "ascend910b");
  CHECK(has(refusal([] { read_platform_config("[version]\nSoC_version=A1\n"); }),
            "Short_SoC_version"));
  CHECK(read_version_info("custom_opp_compiler_version=8.5.0\r\n") == "8.5.0");
  CHECK(read_version_info("version_dir=8.1.RC1\nVersion=7.7.0.1\n") == "7.7.0.1");
}

TEST_CASE("config.ini is read as the graph engine reads it") {
  struct Case {
    const char* text;
    Names names;
    bool portable;
  };
  for (const Case& each :
       std::vector<Case>{{"load_priority=a,b\n", {"a", "b"}, true},
                         {"\xEF\xBB\xBFload_priority=a,b,\r\n", {"a", "b"}, false},
                         {"load_priority=a\r\n", {"a"}, false},
                         {"load_priority =a\n", {"a"}, false},
                         {"load_priority=a\nload_priority=b\n", {"a"}, true},
                         {"load_priority=a#note\n", {"a#note"}, true},
                         {"", {}, true},
                         {"load_priority=a, b\n", {"a", "b"}, false},
                         {"#load_priority=old\nload_priority=a\n", {"a"}, false},
                         {"\nload_priority=a\n", {"a"}, false},
                         {"priority=a\n", {}, false}}) {
    CAPTURE(each.text);
    const VendorPriority priority = read_vendor_priority(each.text);
    CHECK(priority.names == each.names);
    CHECK(priority.disagreements.empty() == each.portable);
  }
}

TEST_CASE("a makeself header locates the payload, whatever its help text says") {
  const std::string header =
      "#!/bin/sh\n# Makeself's\nhelpheader='it'\\''s\nskip=\"1\"\n'\nfilesizes=\"3 "
      "4\"\nskip=\"7\"\n";
  const Payload payload = read_makeself_header(header + "abcdefg", header.size() + 7);
  CHECK(payload.offset == header.size());
  CHECK(payload.size == 7);
  CHECK(has(refusal([&] { read_makeself_header(header, header.size() + 6); }), "truncated"));
  CHECK(has(refusal([] { read_makeself_header("skip=\"9\"\n", 9); }), "truncated"));
  CHECK(has(refusal([] { read_makeself_header("skip=\"9\"\n", 1U << 30U); }), "limit of 1 MiB"));
  CHECK(has(refusal([] { read_makeself_header("skip=\"-1\"\n", 10); }), "not a number"));
  CHECK(has(refusal([] { read_makeself_header("#!/bin/sh\n", 10); }), "no skip="));
}

TEST_CASE("a prototype file needs an op in each item") {
  CHECK(names_in(read_prototype_file(R"([{"op": "A", "attr": []}, {"op": "B"}])")) ==
        Names{"A", "B"});
  CHECK(has(refusal([] { read_prototype_file(R"([{"op": "A"}, {"name": "B"}])"); }), "item 2"));
  CHECK(has(refusal([] { read_prototype_file(R"([{"op": "A", "op": "B"}])"); }), "twice"));
  CHECK(has(refusal([] { read_prototype_file("[]"); }), "msOpGen"));
}

}  // namespace
}  // namespace optype_collector::testing

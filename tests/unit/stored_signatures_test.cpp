// Signatures in snapshots and diffs.

#include "formats/details_line.h"
#include "formats/snapshot_file.h"
#include "support/catch.h"
#include "support/from_text.h"
#include "support/sandbox.h"
#include "support/signature_text.h"
#include "util/text.h"

namespace optype_collector::testing {
namespace {

using namespace internal;

constexpr const char* kVersion3 = FIXTURES "/formats/snapshot-v3.json";

/// Each declaration of a snapshot with what it knows, by kind and name.
Names stored_details(const std::string& text) {
  Names lines;
  for (const SnapshotGroup& group : snapshot_in(text).groups) {
    for (const FileDeclaration& each : group.declarations) {
      const Details details = details_of(each);
      lines.push_back(each.name);
      if (details.signature) lines.back() += " " + signature_text(*details.signature);
      if (details.parameters) lines.back() += " " + join(*details.parameters);
    }
  }
  return lines;
}

std::string version3_with(const std::string& from, const std::string& to) {
  std::string text = content_of(kVersion3);
  return text.replace(text.find(from), from.size(), to);
}

TEST_CASE("the version 3 snapshot opens whole, and is written as it stands") {
  CHECK(stored_details(content_of(kVersion3)) ==
        Names{"Gelu (x:float16) -> (y:float16) []",
              "Add (x1:float16|float32, x2:float16|float32) -> (y:float16|float32) []",
              ("MatMul (x1:float16, x2:float16, bias?:float32) -> (y~:~) [transpose_x1:bool, "
               "transpose_x2:bool=false]"),
              "Gelu (x:bfloat16|float16) -> (y:bfloat16|float16) []",
              ("RmsNorm (x*:int8|uint8) -> (y:complex64, rstd:~) [epsilon:float=1e-06, "
               "axes:listInt=[0, -1], mode:str=a b]"),
              "Unique", "Add (x1:~, x2:~) -> (y:~) [alpha:float=~]",
              "LogSumExp aclTensor*, aclIntArray*, bool, aclTensor*", "Mean"});
  CHECK(snapshot_text(snapshot_in(content_of(kVersion3))) == content_of(kVersion3));
}

TEST_CASE("any signature survives its line, which is plain ASCII") {
  const std::string odd = "a b,c, d;->?~*^%:=\"\\\n\xE6\xB5\x8B";
  const Operand unknown{};
  const Operand named{odd, Param::dynamic, Names{"double", "float8_e5m2", "hifloat8"}};
  const std::vector<Attribute> attributes = {
      {odd, "str", true, odd}, {"e", "str", true, ""}, {"q", "str", true, "?"}, {"u"}};
  for (const Signature& signature :
       {Signature(), Signature{{{unknown, named}}, {{{"-"}}}, attributes, false},
        Signature{std::vector<Operand>(), {}, std::vector<Attribute>(), false}}) {
    FileDeclaration declaration;
    declaration.signature = shared(std::optional(signature));
    const std::string line = details_line(declaration).value();
    CAPTURE(line);
    CHECK(std::all_of(line.begin(), line.end(),
                      [](char c) { return c >= ' ' && c <= '~' && c != '"'; }));
    const Details again = read_signature_line(line);
    CHECK(signature_text(*again.signature) == signature_text(signature));
    CHECK(again.signature->has_attribute_order == signature.has_attribute_order);
  }
}

TEST_CASE("a damaged line of a snapshot is unknown, and a damaged item is refused") {
  for (const char* line : {"x y", "x -> y ; k"})
    CHECK(stored_details(version3_with("x:f16 -> y:^", line)).front() == "Gelu");
  for (const char* fields : {"1,1", R"("a","b")"}) {
    CHECK(has(refusal([&] { snapshot_in(version3_with("\"x:f16 -> y:^\"", fields)); }),
              "no declaration"));
  }
}

TEST_CASE_METHOD(Sandbox, "a diff counts a change of any aspect") {
  struct Change {
    std::string from, to, name, word;
  };
  options.mode = Mode::diff;
  options.cann = kVersion3;
  for (const Change& change :
       std::vector<Change>{{"x1:f16 x2:^ bias?", "x1:f16 x2:^ bias", "MatMul", "bias"},
                           {"x:bf16,f16", "x:f16", "Gelu", "bfloat16"},
                           {"1e-06", "0.5", "RmsNorm", "0.5"},
                           {"alpha:float", "alpha:int", "Add", "alpha"},
                           {"bool,acl", "double,acl", "LogSumExp", "double"}}) {
    CAPTURE(change.from);
    options.diff_against = put("other.json", version3_with(change.from, change.to));
    const std::vector<InterfaceChange> changed = scan().socs.at(0).changed;
    REQUIRE(changed.size() == 1);
    CHECK(changed[0].optype == change.name);
    CHECK(has(changed[0].differences.at(0), change.word));
  }
  // Neither what one side does not know, nor a prototype that only one side recorded, is a change.
  for (const auto& [from, to] : {std::pair("1e-06", "?"),
                                 {"x:bf16,f16 -> y:^", "x -> y"},
                                 {R"(["Add","x1 x2 -> y ; alpha:float=?"])", "\"Add\""}}) {
    options.diff_against = put("other.json", version3_with(from, to));
    CHECK(scan().socs.at(0).changed.empty());
  }
}

}  // namespace
}  // namespace optype_collector::testing

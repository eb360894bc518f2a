#include <fmt/format.h>

#include <cstdlib>
#include <random>

#include "cpp/expander.h"
#include "cpp/includes.h"
#include "cpp/macros.h"
#include "cpp/tokens.h"
#include "cpp/translation_unit.h"
#include "support/catch.h"
#include "support/sandbox.h"
#include "util/text.h"

namespace optype_collector::testing {
namespace {

/// The tokens, without the spaces in strings, which no name can have.
std::string spelling_of(const std::string& text) {
  std::string spelled;
  internal::CppTokens tokens(text);
  for (std::string_view token; !(token = tokens.next()).empty(); spelled += ' ') {
    for (const char c : token) spelled.append(c == ' ' ? 0 : 1, c);
  }
  return spelled;
}

std::string our_expansion(const std::string& text) {
  const internal::CppFile file{text};
  const internal::TranslationUnit unit = internal::read_unit(file, internal::HeaderParts::macros);
  const internal::MacroIndex none;
  internal::MacroChoices choices(
      unit, none, [](auto) { return internal::Bearing::none; }, internal::MacroSources::unit);
  std::size_t tokens_left = internal::kMostExpandedTokens;
  return spelling_of(internal::expand(unit, choices, tokens_left).text);
}

/// Makes macros that use each other and themselves, and are always given the right arguments.
class MacroMaker {
 public:
  explicit MacroMaker(unsigned seed) : random_(seed), seed_(seed) {}

  std::string program() {
    std::string text;
    for (const char* name : {"A", "B"})
      text += fmt::format("#define {}{} {}\n", name, seed_, run(2, {}));
    text += fmt::format("#define F{}(x) {}\n", seed_, run(2, {"x", "#x", "p##x", "x##x"}));
    text +=
        fmt::format("#define G{}(x, y) {}\n", seed_, run(2, {"x", "y", "#y", "x##y", "x##q##y"}));
    text += fmt::format(
        "#define V{}(x, ...) {}\n", seed_,
        run(2, {"x", "(__VA_ARGS__)", "#__VA_ARGS__", "(v, ##__VA_ARGS__)", "__VA_OPT__(o x)"}));
    return text + run(3, {}) + " ;\n";
  }

 private:
  // NOLINTNEXTLINE(misc-no-recursion)
  std::string run(int depth, const Names& parameters) {
    std::string text;
    for (auto count = random_() % 4; count > 0; --count) {
      const auto inner = [&] { return run(depth - 1, parameters); };  // NOLINT(misc-no-recursion)
      const auto pick = random_() % (depth > 0 ? 9 : 5);
      if (pick < 2) text += fmt::format("{}{}", pick == 0 ? "A" : "B", seed_);
      if (pick == 2) text += random_() % 2 == 0 ? "w" : fmt::format("F{}", seed_);
      if ((pick == 3 || pick == 4) && !parameters.empty())
        text += parameters[random_() % parameters.size()];
      if (pick > 4) text += pick == 5 ? "" : fmt::format("{}{}", "FGV"[pick - 6], seed_);
      if (pick > 4) text += "(" + inner();
      if (pick > 6) text += "," + inner();
      if (pick == 8) text += ", z";
      text += pick > 4 ? ") " : " ";
    }
    return text;
  }

  std::minstd_rand random_;
  unsigned seed_;
};

TEST_CASE_METHOD(Sandbox, "expander: it agrees with the system's preprocessor") {
  constexpr unsigned kPrograms = 1500;
  Names programs;
  for (unsigned seed = 1; seed <= kPrograms; ++seed) programs.push_back(MacroMaker(seed).program());
  put("all.c", internal::join(programs, ""));
  // It fails, since some programs paste what makes no token. Those are not compared.
  REQUIRE(std::system("cpp -P -ftrack-macro-expansion=0 all.c >out.c 2>errors.txt") != -1);
  const std::string errors = content_of("errors.txt");
  const std::string output = content_of("out.c");
  const std::vector<std::string_view> theirs = internal::split(output, ';');
  REQUIRE(theirs.size() == kPrograms + 1);
  std::size_t compared = 0;
  for (std::size_t at = 0; at < kPrograms; ++at) {
    if (has(errors, fmt::format("all.c:{}:", 6 * at + 6))) continue;
    CAPTURE(programs[at]);
    REQUIRE(our_expansion(programs[at]) == spelling_of(std::string(theirs[at]) + ";"));
    ++compared;
  }
  CHECK(compared > kPrograms / 2);
}

TEST_CASE("expander: a macro with no certain definition stays as it is") {
  for (const auto& [text, expanded] : std::vector<std::pair<std::string, std::string>>{
           {"K\n#define K 1\nK\n#undef K\nK", "K 1 K "},
           {"#ifdef A\n#define K 1\nK\n#else\n#define K 2\nK\n#endif\nK", "1 2 K "},
           {"#ifndef K\n#define K 1\n#endif\nK", "K "},
           {"#ifndef A_H\n#define A_H\n#define K 1\n#endif\nK", "1 "},
           {"#define K 1\n#if 0\n#undef K\n#endif\nK", "1 "},
           {"#define F(a, rest...) rest\n#define G(...) g(0, ##__VA_ARGS__)\nF(1, 2, 3) G()",
            "2 , 3 g ( 0 ) "},
       }) {
    CAPTURE(text);
    CHECK(our_expansion(text) == expanded);
  }
}

}  // namespace
}  // namespace optype_collector::testing

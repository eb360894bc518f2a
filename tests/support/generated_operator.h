#pragma once

#include <optional>
#include <random>
#include <string>
#include <vector>

#include "optype_collector/signature.h"

namespace optype_collector::testing {

/// One `OpDef`, with what it says on the second of its SoCs.
struct GeneratedDefinition {
  Signature signature;
  std::vector<std::string> socs;
  std::optional<Operand> override_of_first_input = {};
};

/// An operator as a project might have it, with parts that disagree.
struct GeneratedOperator {
  std::string name;
  std::vector<GeneratedDefinition> definitions;
  std::optional<Signature> reg_op = {};
};

/// Makes operators from a seed. The same seed gives the same ones with any standard library.
class OperatorGenerator {
 public:
  explicit OperatorGenerator(unsigned seed) : random_(seed) {}

  GeneratedOperator make(const std::string& name, bool may_have_two_definitions);
  /// One small edit, which may or may not be a difference.
  void change(Signature& signature);
  std::size_t below(std::size_t end) { return random_() % end; }

 private:
  Operand operand(const char* stem);
  Attribute attribute();

  std::mt19937 random_;
  int next_number_ = 0;
};

/// Writes its `OpDef`s, each in a folder of its own, and its `REG_OP`.
void write_source(const std::string& folder, const GeneratedOperator& op);

/// Writes the lists and the prototypes that a build of that source has.
void write_build(const std::string& package, const GeneratedOperator& op);

}  // namespace optype_collector::testing

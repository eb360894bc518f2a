#pragma once

#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "conflicts/inventory.h"
#include "model/layers.h"
#include "model/package.h"

namespace optype_collector::internal {

/// Answers whether one package has every operator of another, so that installing it in the other's
/// place would lose nothing. It may be asked about every pair among hundreds of packages, so it
/// remembers what it has read and compared, by their addresses. They must not move meanwhile.
class Containment {
 public:
  /// `renamed` are the names that were given to `--renamed`. A source counts as still having them,
  /// so
  /// that it contains a build from before the rename.
  explicit Containment(std::vector<std::string> renamed);

  /// The operators of `part` that `whole` lacks, sorted.
  std::vector<std::string> operators_lacking(const Package& whole, const Package& part);

  bool has_every_operator(const Package& whole, const Package& part);

  /// The same, and none of those operators has a breaking difference between the two.
  bool has_every_operator_unbroken(const Package& whole, const Package& part);

 private:
  /// What a package declares on one SoC.
  struct OnSoc {
    Inventory inventory;
    std::unordered_map<std::string_view, const Layers*> layers = {};
  };

  /// The names of one package. Each list is sorted.
  struct Declared {
    std::vector<std::string> operators;  ///< what another package must have to contain this one
    std::vector<std::string>
        optypes;  ///< what it has when it is the container, prototypes included
    std::vector<std::string> apis;
    bool has_list = false;
    std::map<std::string, OnSoc> by_soc = {};
  };

  Declared& declared_by(const Package& package);
  OnSoc& on_soc(const Package& package, const std::string& soc);
  /// Gives equal layers one address, under which the result of comparing them is remembered.
  const Layers* layers_in(OnSoc& declared, std::string_view name);
  bool differ_in_breaking_way(const Layers* one, const Layers* other);

  std::vector<std::string> renamed_;
  std::unordered_map<const Package*, Declared> declared_;
  std::unordered_map<std::string_view, std::deque<Layers>> distinct_;
  std::map<std::pair<const Layers*, const Layers*>, bool> breaks_;
};

}  // namespace optype_collector::internal

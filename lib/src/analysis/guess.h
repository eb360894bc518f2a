#pragma once

#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "analysis/inventory.h"

namespace optype_collector::internal {

/// The one guess at whether two packages are of one project. Each two of hundreds may be asked
/// about, so it keeps what it has read and compared. The packages must stay where they are.
class Guess {
 public:
  /// If `one` declares more than half of the other's OpTypes with no breaking difference, how many;
  /// otherwise 0. The names in `not_counted` are sorted, and are taken not to be declared by `one`.
  std::size_t covered_count(const Package& one, const Package& other,
                            const std::vector<std::string>& not_counted = {});

 private:
  struct OnSoc {
    Inventory inventory;
    std::unordered_map<std::string_view, const Layers*> layers = {};
  };

  struct Declared {
    std::vector<std::string> optypes;
    std::vector<std::string> apis;
    bool has_list = false;
    std::map<std::string, OnSoc> by_soc = {};
  };

  Declared& declared_by(const Package& package);
  OnSoc& on_soc(const Package& package, const std::string& soc);
  /// Equal layers have one address.
  const Layers* layers_in(OnSoc& declared, std::string_view name);
  bool differ_in_breaking_way(const Layers* one, const Layers* other);

  std::unordered_map<const Package*, Declared> declared_;
  std::unordered_map<std::string_view, std::deque<Layers>> distinct_;
  std::map<std::pair<const Layers*, const Layers*>, bool> breaks_;
};

}  // namespace optype_collector::internal

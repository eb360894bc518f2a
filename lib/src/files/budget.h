#pragma once

#include <atomic>
#include <cstdint>
#include <stdexcept>

#include "model/diagnostics.h"
#include "model/input_limits.h"

namespace optype_collector::internal {

/// Ends the search of a whole PATH. It is not an InputError, because those are caught for each
/// file.
struct OverBudget : std::runtime_error {
  explicit OverBudget(const InputError& limit) : std::runtime_error(limit.what()), cause(limit) {}

  InputError cause;
};

/// What the search of one PATH has used of its limits. Each `add_` throws OverBudget.
class Budget {
 public:
  explicit Budget(SearchLimits limits) : limits_(limits) {}

  [[nodiscard]] const SearchLimits& limits() const { return limits_; }

  /// For the files and folders that were listed.
  void add_members(std::uint64_t count) {
    if (!try_add(members_, count, limits_.members)) {
      throw OverBudget(count_limit("members", limits_.members));
    }
  }

  /// For the size that an archive states for a member.
  void add_unpacked(std::uint64_t bytes) {
    if (!try_add(unpacked_, bytes, limits_.unpacked_bytes)) throw too_large();
  }

  /// For what stays in memory: declaring files, the names in them, and the names of members.
  void add_declarations(std::uint64_t bytes) {
    if (!try_add(declarations_, bytes, limits_.declaration_bytes)) {
      throw OverBudget(size_limit("the size of its declarations", limits_.declaration_bytes));
    }
  }

  /// For each byte that is really unpacked. An archive is passed over more than once, and padding
  /// belongs to no member, so the members' sizes alone do not bound the time.
  void add_work(std::uint64_t bytes) {
    constexpr std::uint64_t kPasses = 4;
    if (!try_add(work_, bytes, kPasses * limits_.unpacked_bytes)) throw too_large();
  }

  /// A number for each archive, from 1, in the order of opening.
  std::uint64_t next_archive() { return ++archives_; }

 private:
  /// Adds `more` to the counter, and returns false if that takes it over the limit.
  static bool try_add(std::atomic<std::uint64_t>& used, std::uint64_t more, std::uint64_t limit) {
    if (more > limit) return false;  // A forged size could make the sum wrap around.
    const std::uint64_t total = used += more;
    return total <= limit;
  }

  [[nodiscard]] OverBudget too_large() const {
    return OverBudget(size_limit("its unpacked size", limits_.unpacked_bytes));
  }

  SearchLimits limits_;
  std::atomic<std::uint64_t> members_{0};
  std::atomic<std::uint64_t> unpacked_{0};
  std::atomic<std::uint64_t> declarations_{0};
  std::atomic<std::uint64_t> work_{0};
  std::uint64_t archives_ = 0;
};

}  // namespace optype_collector::internal

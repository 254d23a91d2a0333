#pragma once

// A morning as the solver sees it: no names, and whole minutes counted from now.

#include <array>
#include <bit>
#include <bitset>
#include <cstdint>
#include <vector>

namespace kept::departure {

inline constexpr int kMaxTasks = 64;
inline constexpr int kMaxOptionalTasks = 16;
inline constexpr int kMaxResources = 24;
inline constexpr int kHorizon = 180;

// Bit i stands for task, or resource, i.
using TaskSet = std::uint64_t;
using ResourceSet = std::uint64_t;
// A minute for each task.
using Times = std::array<std::uint8_t, kMaxTasks>;

constexpr std::uint64_t Only(int index) { return std::uint64_t{1} << index; }
constexpr bool Has(std::uint64_t set, int index) { return (set & Only(index)) != 0; }
constexpr bool Covers(std::uint64_t set, std::uint64_t part) { return (part & ~set) == 0; }

// for (const int task : Each(set)), lowest first.
class Each {
 public:
  explicit constexpr Each(std::uint64_t set) : left_(set) {}
  constexpr Each begin() const { return *this; }
  static constexpr Each end() { return Each(0); }
  constexpr int operator*() const { return std::countr_zero(left_); }
  constexpr void operator++() { left_ &= left_ - 1; }
  constexpr bool operator==(const Each&) const = default;

 private:
  std::uint64_t left_;
};

struct Task {
  int minutes = 1;
  ResourceSet uses = 0;
  TaskSet after = 0;  // only tasks that come earlier in the list
  int priority = 0;
  bool optional = false;
  bool under_way = false;  // it must start at minute 0
  // Tasks that shared a resource with it, and went first, in the plan that this one replaces.
  TaskSet came_after = 0;
};

struct Problem {
  std::vector<Task> tasks;
  std::vector<std::bitset<kHorizon>> blocked;  // one for each resource
  int window = 0;                              // minutes until the deadline
  TaskSet planned_before = 0;                  // in the plan that this one replaces
};

struct Schedule {
  TaskSet tasks = 0;
  Times starts{};
  int finish = 0;
  int start_sum = 0;
};

}  // namespace kept::departure

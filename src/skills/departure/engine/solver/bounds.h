#pragma once

// What can be said of the tasks that are left without trying any order. A task's head is the
// earliest that it can start, and its due time the latest that it can end.

#include <optional>

#include "departure/engine/solver/model.h"

namespace kept::departure {

// The tail bound: each task must leave room for all that depends on it. Nothing if one cannot.
std::optional<Times> DueTimes(const Model& model, TaskSet tasks, int deadline);

// The head bound: raises each head past its prerequisites and any block. False when a task would
// then miss its due time.
bool RaiseHeads(const Model& model, TaskSet left, const Times& due, Times& heads);

// The resource-load bound: the tasks that must run within a stretch of time need no more of a
// resource than is free in it.
class LoadBound {
 public:
  LoadBound(const Model& model, TaskSet tasks, const Times& due);
  bool Holds(TaskSet left, const Times& heads) const;

 private:
  const Model& model_;
  Times due_;
  // Each resource's tasks, earliest due first, one resource after another.
  std::vector<std::uint8_t> by_due_;
  std::array<std::uint16_t, kMaxResources + 1> first_{};
};

// The shortest-remaining-time bound on the sum of starts: each lane alone, if it could interrupt a
// task, would do best by always running the one that is nearest its end.
int ShortestRemainingTimeBound(const Model& model, TaskSet left, const Times& heads);

}  // namespace kept::departure

#pragma once

#include <optional>

#include "departure/engine/solver/budget.h"
#include "departure/engine/solver/memo.h"
#include "departure/engine/solver/model.h"

namespace kept::departure {

enum class Fit { kYes, kNo, kUnknown };

// Whether a tie in the sum of starts goes to the schedule that keeps the old plan's order.
enum class Ties { kAny, kKeepOrder };

// Branch and bound over the active schedules of a given set of tasks, which must include their
// prerequisites. What one search proves, later ones reuse.
class Search {
 public:
  explicit Search(const Model& model) : model_(model) {}

  // Looks for any schedule that ends by the deadline. On kYes, it is in `found`.
  Fit FindAny(TaskSet tasks, int deadline, const Share& share, Schedule& found);

  // Replaces `best` with any schedule of these tasks that ends no later and has a smaller sum of
  // starts. True when it is proved that none is better than `best` then is.
  bool Improve(TaskSet tasks, Ties ties, const Share& share, Schedule& best);

 private:
  const Model& model_;
  Memo memo_;
};

}  // namespace kept::departure

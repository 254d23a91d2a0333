#pragma once

#include "departure/engine/solver/search.h"

namespace kept::departure {

// Says whether a set of tasks fits, searching only when its earlier answers do not settle it: what
// fails, fails with more tasks or less time, and what fits, fits with fewer or more.
class Oracle {
 public:
  Oracle(const Model& model, Search& search) : model_(model), search_(search) {}

  // On kYes, a schedule of exactly these tasks is in `found`.
  Fit Fits(TaskSet tasks, int deadline, const Share& share, Schedule& found);
  Fit Fits(TaskSet tasks, int deadline, const Share& share) {
    Schedule ignored;
    return Fits(tasks, deadline, share, ignored);
  }

  // Replaces `best` with ever earlier schedules of the tasks. True once none earlier exists.
  bool Hasten(TaskSet tasks, const Share& share, Schedule& best);

 private:
  struct Failure {
    TaskSet tasks;
    int deadline;
  };

  const Model& model_;
  Search& search_;
  std::vector<Failure> failures_;
  std::vector<Schedule> successes_;
};

}  // namespace kept::departure

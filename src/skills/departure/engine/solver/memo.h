#pragma once

#include <memory>
#include <utility>

#include "departure/engine/solver/problem.h"

namespace kept::departure {

// Lower bounds on the cost of scheduling a set of tasks from given heads. A bound also holds for
// later heads and for an earlier deadline. Heads of tasks outside the set must be 0.
class Memo {
 public:
  // 0 when nothing is known. It may stop at the first bound that reaches `enough`.
  int Bound(TaskSet left, const Times& heads, int deadline, int enough);
  void Remember(TaskSet left, const Times& heads, int deadline, int bound);

  // Entries looked at since this was last called, for the budget.
  std::int64_t TakeWork() { return std::exchange(work_, 0); }

 private:
  struct Entry {
    TaskSet left;
    Entry* next;
    int deadline;
    int bound;
    Times heads;
  };
  // In chunks, since growing one array would stall the search past its time limit.
  static constexpr std::size_t kChunkEntries = 512;
  using Chunk = std::array<Entry, kChunkEntries>;

  Entry*& BucketOf(TaskSet left);
  Entry& NewEntry();

  std::vector<std::unique_ptr<Chunk>> chunks_;
  std::size_t size_ = 0;
  std::vector<Entry*> buckets_ = std::vector<Entry*>(64);
  std::int64_t work_ = 0;
};

}  // namespace kept::departure

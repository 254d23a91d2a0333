#pragma once

#include "recovery/scene.h"

namespace kept::recovery {

// The drafts that put someone on a run, or take them off it.

struct Plea {
  std::string because;        // a sentence, which the question follows
  std::string delay;          // its key
  std::optional<Minute> due;  // where the delay's deadline differs from the run's own time
  Texts then;
};

Draft DraftAsk(const Scene& scene, const week::Run& run, const Contact& to, const Plea& plea = {});
Draft DraftStandDown(const Scene& scene, const Contact& to, const week::Cover& cover,
                     const week::Ask& ask);
Draft DraftRunReminder(const Scene& scene, const week::Run& run, const Contact& to);

struct Assignment {
  const week::Run* run = nullptr;
  std::string adult;
};
Draft DraftAssignments(const Scene& scene, const std::vector<Assignment>& assignments);

// Whether a run that someone was asked to do still needs them: it does unless they were asked
// because of a delay, and no delay reaches it now.
bool IsNeeded(const Scene& scene, const week::Followed& followed);

// Makes the questions that wait for approval about a run stale, except those of one plan.
void WithdrawAsks(Ledger& ledger, const std::string& household, const Texts& run_ids,
                  const std::string& except_plan);

// A question about a run, in a plan that has something undecided.
struct WaitingAsk {
  std::string plan_id;
  std::string action_id;
  std::string run;
  bool is_a_persons = false;  // and not Kept's own proposal
};
std::vector<WaitingAsk> WaitingAsks(const Ledger& ledger, const std::string& household);

}  // namespace kept::recovery

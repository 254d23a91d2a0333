#pragma once

#include "notify/notifier.h"
#include "recovery/cover/answers.h"
#include "recovery/delays.h"
#include "week/engine/duties.h"

namespace kept::recovery {

// Sees each run that someone was asked for through: hears answers, and does the duties that they
// and the calendar give rise to.
class FollowUp {
 public:
  FollowUp(Delays& delays, week::Facts& facts, Answers& answers, Ledger& ledger, Notifier& notifier)
      : delays_(delays), facts_(facts), answers_(answers), ledger_(ledger), notifier_(notifier) {}

  void Run(const std::string& household_id, const std::stop_token& stop);

 private:
  class Duties;

  // Notes what the calendar has done to a cover, if anything.
  bool CatchUp(const Household& household, const week::Followed& followed);
  void UpdateReceipt(const Household& household, const week::Ask& ask);
  // For pickups at risk that nobody has even been asked to do, as when a plan is left unapproved.
  void RaiseUnaskedAlarms(const Scene& scene);

  Delays& delays_;
  week::Facts& facts_;
  Answers& answers_;
  Ledger& ledger_;
  Notifier& notifier_;
};

// Tells the adults that nobody has agreed to a run, once the furthest helper would have to set off.
void RaiseLastCall(Notifier& notifier, week::Facts& facts, const Scene& scene,
                   const Commitment& run, const std::string& page);

// When the last call is raised for a run that is due then.
Minute LastCallFor(const Scene& scene, Minute due);

}  // namespace kept::recovery

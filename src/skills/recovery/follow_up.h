#pragma once

#include "notify/notifier.h"
#include "recovery/answers.h"
#include "recovery/delays.h"

namespace kept::recovery {

// Sees each pickup that someone was asked for through: hears answers, brings up the next option
// after a no or a silence, stands the others down after a yes, and raises the alarm in time.
class FollowUp {
 public:
  FollowUp(Delays& delays, Records& records, Answers& answers, Ledger& ledger, Notifier& notifier)
      : delays_(delays),
        records_(records),
        answers_(answers),
        ledger_(ledger),
        notifier_(notifier) {}

  void Run(const std::string& household_id, const std::stop_token& stop);

 private:
  void UpdateReceipt(const Household& household, const Cover& cover, const Ask& ask);
  void Follow(Scene& scene, const Cover& cover);
  // False when the pickup is no longer at risk, as after a ride was booked.
  bool Escalate(Scene& scene, const Cover& cover);
  void StandOthersDown(Scene& scene, const Cover& cover);
  void Tell(const Scene& scene, const Cover& cover, Notice news);
  // For pickups at risk that nobody has even been asked to do, as when a plan is left unapproved.
  void RaiseUnaskedAlarms(const Scene& scene);

  Delays& delays_;
  Records& records_;
  Answers& answers_;
  Ledger& ledger_;
  Notifier& notifier_;
};

}  // namespace kept::recovery

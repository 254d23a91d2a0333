#pragma once

#include "chores/actions/schedule/schedule_store.h"
#include "chores/chore.h"
#include "ledger/ledger.h"
#include "store/documents.h"

namespace kept::chores {

inline constexpr const char* kSchedule = "schedule";

// Chores that run by themselves. Tick is for one thread; the rest is safe to share.
class Schedules {
 public:
  using Preview = std::function<std::vector<Draft>(const StepRequest&, const std::string& action)>;
  Schedules(const Workshop& shop, Ledger& ledger, Preview preview)
      : shop_(shop),
        ledger_(ledger),
        preview_(std::move(preview)),
        checks_(shop.database, "backup_checks") {}

  // The kind of action that sets one up.
  std::shared_ptr<ActionKind> MakeAction();

  // An action that sets up the schedule. Throws Error(kInvalid) for steps that cannot repeat.
  Draft DraftOf(const std::string& household, std::vector<PlannedStep> steps,
                const Recurrence& when) const;
  std::vector<Schedule> List(const std::string& household) const;

  // Starts what is due, once however many runs were missed, and notes how earlier runs ended.
  void Tick(const Household& household);

  // A schedule ends with its folder's grant, or goes on with its other folders. Says what changed.
  Texts DropWhatIsOutOfReach(const Household& household);
  // For a folder that is now at another path.
  void FollowPath(const std::string& household, const std::string& from, const std::string& to);

 private:
  void Amend(const Household& household, const Schedule& schedule, const ScheduleTerms& terms);
  class Action;
  std::vector<Draft> DraftsFor(const std::string& household,
                               const std::vector<PlannedStep>& steps) const;
  void Start(const Household& household, const Schedule& schedule);
  void Settle(const Household& household, const Schedule& schedule);
  void CheckOneOldBackup(const Household& home);

  const Workshop& shop_;
  Ledger& ledger_;
  const Preview preview_;

  Shelf checks_;
};

}  // namespace kept::chores

#pragma once

#include "chores/chore.h"
#include "chores/engine/planner.h"
#include "chores/engine/recurrence.h"
#include "ledger/ledger.h"
#include "store/documents.h"

namespace kept::chores {

inline constexpr const char* kSchedule = "schedule";

// What an adult approved: exact steps on exact folders, and when.
struct ScheduleTerms {
  std::vector<PlannedStep> steps;
  std::vector<std::string> claims;
  std::string what;  // "back up Photos"
  std::string summary;
  Recurrence when;

  // The standing rule that the schedule lives by. Revoking the one ends the other.
  RuleTerms Rule() const;
};
BOOST_DESCRIBE_STRUCT(ScheduleTerms, (), (steps, claims, what, summary, when))

struct ScheduledRun {
  Minute due = 0;
  Minute began = 0;
  std::string receipt_id;
  Verdict verdict = Verdict::kRunning;
};
BOOST_DESCRIBE_STRUCT(ScheduledRun, (), (due, began, receipt_id, verdict))

struct Schedule {
  ScheduleTerms terms;
  Minute last_due = 0;
  std::vector<ScheduledRun> runs;  // the last weeks', oldest first
  std::optional<Minute> last_good;
  std::string problem;  // in words for the family
  bool awaits_disk = false;
};
BOOST_DESCRIBE_STRUCT(Schedule, (), (terms, last_due, runs, last_good, problem, awaits_disk))

// Chores that run by themselves. Tick is for one thread; the rest is safe to share.
class Schedules {
 public:
  using Preview = std::function<std::vector<Draft>(const StepRequest&, const std::string& action)>;
  // Adds its kind of action to the ledger.
  Schedules(const Workshop& shop, Ledger& ledger, Preview preview);

  // An action that sets up the schedule. Throws Error(kInvalid) for steps that cannot repeat.
  Draft DraftOf(const std::string& household, std::vector<PlannedStep> steps,
                const Recurrence& when) const;
  std::vector<Schedule> List(const std::string& household) const;

  // Starts what is due, once however many runs were missed, and notes how earlier runs ended.
  void Tick(const std::string& household);

 private:
  class Action;
  std::vector<Draft> DraftsFor(const std::string& household,
                               const std::vector<PlannedStep>& steps) const;
  void Start(const std::string& household, Schedule& schedule, Minute now);
  void Settle(const std::string& household, Schedule& schedule, Minute now);
  void CheckOneOldBackup(const std::string& household, Minute now);

  const Workshop& shop_;
  Ledger& ledger_;
  const Preview preview_;
  Documents<Schedule> schedules_;
  Shelf checks_;
};

}  // namespace kept::chores

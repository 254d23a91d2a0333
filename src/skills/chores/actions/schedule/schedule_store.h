#pragma once

#include "chores/engine/recurrence.h"
#include "chores/engine/steps.h"
#include "language/locale.h"
#include "ledger/receipt.h"
#include "store/database.h"

namespace kept::chores {

// "every night at 1:30".
std::string Describe(const Locale& locale, const Recurrence& when);

// What an adult approved: exact steps on exact folders, and when.
struct ScheduleTerms {
  std::vector<PlannedStep> steps;
  Texts claims;
  std::string what;   // "back up Photos"
  std::string deeds;  // the steps' summaries
  Recurrence when;

  // Of the standing rule that the schedule lives by. Revoking the one ends the other.
  std::string Key() const;
  // Each piece of its work, however that was asked for.
  Texts Works() const;
  bool OnlyCopies() const;
  std::string Summary(const Locale& locale) const {
    return Capitalized(Describe(locale, when)) + ": " + deeds;
  }
  RuleTerms Rule(const Locale& locale) const { return {Key(), Summary(locale)}; }
};
BOOST_DESCRIBE_STRUCT(ScheduleTerms, (), (steps, claims, what, deeds, when))

struct ScheduledRun {
  Minute due = 0;
  Minute began = 0;
  std::string receipt_id;
  Verdict verdict = Verdict::kRunning;
};

struct Schedule {
  std::int64_t number = 0;
  ScheduleTerms terms;
  Minute last_due = 0;
  std::optional<Minute> last_good;
  std::string problem;  // in words for the family
  bool awaits_disk = false;
  std::vector<ScheduledRun> runs;  // the last weeks', oldest first
  std::string rule_id;

  bool IsRunning() const { return !runs.empty() && runs.back().verdict == Verdict::kRunning; }
};

namespace schedule_store {

// Any earlier one of the same terms goes, with its runs.
void Insert(Connection& db, std::string_view household, const ScheduleTerms& terms, Minute now);
// It keeps its runs.
void SetTerms(Connection& db, const Schedule& schedule, const ScheduleTerms& terms);
void SetLastDue(Connection& db, const Schedule& schedule, Minute due);
std::vector<Schedule> List(Connection& db, std::string_view household);
// False when a run is under way.
bool BeginRun(Connection& db, const Schedule& schedule, const ScheduledRun& run);
// Of the run that is under way.
void EndRun(Connection& db, const Schedule& schedule, Verdict verdict, const std::string& problem,
            bool awaits_disk);

}  // namespace schedule_store

}  // namespace kept::chores

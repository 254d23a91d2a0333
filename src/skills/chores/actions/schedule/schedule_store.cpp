#include "chores/actions/schedule/schedule_store.h"

#include "chores/kinds.h"
#include "core/crypto.h"

namespace kept::chores {

std::string Describe(const Locale& locale, const Recurrence& when) {
  Texts days;
  for (const int day : when.Weekdays()) days.push_back(locale.Weekday(std::chrono::weekday(day)));
  const bool is_by_night = when.time_of_day < 5 * 60 || when.time_of_day >= 18 * 60;
  if (when.every == Every::kNight) days = {is_by_night ? "night" : "day"};
  return fmt::format("every {} at {}", JoinWords(days, days.size()), locale.Time(when.time_of_day));
}

std::string ScheduleTerms::Key() const {
  return "schedule " + Sha256Hex(DumpJson({ToJson(steps), claims, ToJson(when)})).substr(0, 24);
}

bool ScheduleTerms::OnlyCopies() const {
  return std::ranges::count(steps, kFileBackup, &PlannedStep::action) == std::ssize(steps);
}

Texts ScheduleTerms::Works() const {
  Texts works;
  if (OnlyCopies()) {
    for (std::size_t i = 0; i + 1 < claims.size(); i += 2)
      works.push_back(DumpJson({claims[i], claims[i + 1]}));
    return works;
  }
  Json work = claims;
  for (const PlannedStep& step : steps)
    work.push_back({step.action, claims.empty() ? step.args : Json()});
  return {DumpJson(work)};
}

namespace schedule_store {

void SetTerms(Connection& db, const Schedule& schedule, const ScheduleTerms& terms) {
  db.Execute("UPDATE OR REPLACE schedules SET key = ?, terms = ? WHERE number = ?", terms.Key(),
             DumpJson(ToJson(terms)), schedule.number);
}

void SetLastDue(Connection& db, const Schedule& schedule, Minute due) {
  db.Execute("UPDATE schedules SET last_due = ? WHERE number = ?", due, schedule.number);
}

void Insert(Connection& db, std::string_view household, const ScheduleTerms& terms, Minute now) {
  db.Execute("DELETE FROM schedules WHERE household = ? AND key = ?", household, terms.Key());
  db.Execute("INSERT INTO schedules VALUES (NULL, ?, ?, ?, ?, NULL, '', 0)", household, terms.Key(),
             DumpJson(ToJson(terms)), now);
}

std::vector<Schedule> List(Connection& db, std::string_view household) {
  std::vector<Schedule> all;
  for (Rows rows =
           db.Query("SELECT * FROM schedules WHERE household = ? ORDER BY number", household);
       rows.Next();) {
    Schedule& schedule =
        all.emplace_back(Schedule{rows.Integer(0), FromJson<ScheduleTerms>(ParseJson(rows.Text(3))),
                                  rows.Small(4), rows.Optional(5), rows.Text(6), rows.Flag(7)});
    for (Rows run = db.Query("SELECT * FROM scheduled_runs WHERE schedule = ? ORDER BY number",
                             schedule.number);
         run.Next();)
      schedule.runs.push_back({run.Small(2), run.Small(3), run.Text(4), run.Choice<Verdict>(5)});
  }
  return all;
}

bool BeginRun(Connection& db, const Schedule& schedule, const ScheduledRun& run) {
  constexpr int kRunsKept = 30;
  if (db.Execute("UPDATE schedules SET last_due = max(last_due, ?2), awaits_disk = 0 WHERE number "
                 "= ?1 AND NOT EXISTS "
                 "(SELECT 1 FROM scheduled_runs WHERE schedule = ?1 AND verdict = 'running')",
                 schedule.number, run.due) == 0)
    return false;
  db.Execute("INSERT INTO scheduled_runs VALUES (NULL, ?, ?, ?, ?, 'running')", schedule.number,
             run.due, run.began, run.receipt_id);
  db.Execute(
      "DELETE FROM scheduled_runs WHERE number IN (SELECT number FROM scheduled_runs "
      "WHERE schedule = ? ORDER BY number DESC LIMIT -1 OFFSET ?)",
      schedule.number, kRunsKept);
  return true;
}

void EndRun(Connection& db, const Schedule& schedule, Verdict verdict, const std::string& problem,
            bool awaits_disk) {
  if (db.Execute("UPDATE scheduled_runs SET verdict = ? WHERE schedule = ? AND verdict = 'running'",
                 NameOf(verdict), schedule.number) == 0)
    return;
  db.Execute(
      "UPDATE schedules SET problem = ?1, awaits_disk = ?2, last_good = iif(?5, ?3, "
      "last_good) WHERE number = ?4",
      problem, awaits_disk, schedule.runs.back().began, schedule.number,
      verdict == Verdict::kDoneAndProven);
}

}  // namespace schedule_store

}  // namespace kept::chores

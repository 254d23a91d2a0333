#include "today/week.h"

#include "chores/kinds.h"
#include "core/text.h"

namespace kept::today {
namespace {

// A scheduled run that began this long after its time is late.
constexpr int kLateMinutes = 60;

struct Deed {
  std::string_view kind;
  std::string_view one;
  std::string_view many;
};

constexpr auto kDeeds = std::to_array<Deed>({
    {chores::kFileBackup, "backup", "backups"},
    {chores::kFileUnorganize, "tidy undone", "tidies undone"},
    {chores::kFileOrganize, "tidy", "tidies"},
    {chores::kFileRestore, "file restored", "files restored"},
    {recovery::kCalendarChange, "calendar change", "calendar changes"},
    {chores::kCheckBackup, "old backup read again", "old backups read again"},
    {recovery::kBooking, "booking confirmed", "bookings confirmed"},
    {departure::kDepartureUpdate, "morning update", "morning updates"},
    {"jam_export", "musical idea kept", "musical ideas kept"},
});

// Gives the receipts that it has counted.
std::vector<std::string> AddScheduled(Home& home, const std::string& household,
                                      std::vector<std::string>& done) {
  const Minute since = home.desk.Now(household) - 7 * kMinutesPerDay;
  std::vector<std::string> counted;
  for (const chores::Schedule& schedule : home.chores.schedules().List(household)) {
    std::int64_t good = 0;
    std::int64_t late = 0;
    for (const chores::ScheduledRun& run : schedule.runs) {
      if (run.began < since || run.verdict != Verdict::kDoneAndProven) continue;
      ++good;
      late += run.began - run.due > kLateMinutes ? 1 : 0;
      counted.push_back(run.receipt_id);
    }
    if (good == 0) continue;
    const bool is_backup = schedule.terms.steps.front().action == chores::kFileBackup;
    const std::string what =
        is_backup && schedule.terms.when.every == chores::Every::kNight
            ? fmt::format("{} {}", good, good == 1 ? "night's backup" : "nights' backups")
            : Count(good, is_backup ? "scheduled backup" : "scheduled chore");
    done.push_back(late == 0 ? what : fmt::format("{} with {} late", what, late));
  }
  return counted;
}

}  // namespace

std::vector<std::string> WhatWasDone(Home& home, const std::string& household,
                                     const std::vector<Receipt>& receipts) {
  std::vector<std::string> done;
  const std::vector<std::string> counted = AddScheduled(home, household, done);
  std::map<std::string, std::int64_t, std::less<>> by_kind;
  std::map<std::string, std::int64_t> pickups;
  for (const Receipt& receipt : receipts) {
    for (const Step& step : *receipt.steps) {
      if (!*step.verified || Contains(counted, *receipt.receipt_id)) continue;
      ++by_kind[*step.action];
      if (TextMember(*step.evidence, "answer") != "yes" || step.evidence->contains("stood_down"))
        continue;
      const Plan plan = home.spine.ledger.GetPlan(household, receipt.plan_id->value());
      ++pickups[TextMember(plan.Find(step.action_id->value()).draft.preview, "to")];
    }
  }
  for (const auto& [who, count] : pickups)
    done.push_back(fmt::format("{} covered by {}", Count(count, "pickup"), who));
  for (const Deed& deed : kDeeds) {
    if (const auto found = by_kind.find(deed.kind); found != by_kind.end())
      done.push_back(
          fmt::format("{} {}", found->second, found->second == 1 ? deed.one : deed.many));
  }
  return done;
}

}  // namespace kept::today

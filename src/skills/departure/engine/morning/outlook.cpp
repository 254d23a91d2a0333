#include "departure/engine/morning/outlook.h"

#include <fmt/format.h>

#include "core/text.h"
#include "departure/engine/morning/choices.h"
#include "departure/engine/morning/risk.h"

namespace kept::departure {
namespace {

// Of the effort of the solve itself, for each further question.
constexpr double kSideShare = 0.25;

void AddWaysOut(const Morning& morning, const Effort& effort, const Slots& previous,
                Outlook& outlook) {
  Morning later = morning;
  int slip = 0;
  for (const Exit& exit : PutBackDepartures(later, effort)) {
    outlook.late_departures->push_back({exit.name, morning.zone.Format(exit.at), exit.who});
    slip = std::max(slip, exit.at - morning.LeavesAt(exit.who.front()).value());
  }
  if (const auto soonest = SoonestFinish(later, effort)) {
    later.deadline = *soonest;
    // Nobody should be later than they must for the sake of something optional.
    for (MorningTask& task : later.tasks) task.priority = 0;
    outlook.late_schedule = *SolveMorning(later, effort, previous).schedule;
    if (*outlook.earliest_departure == morning.zone.Format(*soonest)) {
      outlook.buffer_minutes = morning.deadline - *soonest;
    }
    if (slip > 0) outlook.buffer_minutes = std::min(-slip, morning.deadline - *soonest);
  }
  if (const auto choice = BestAlternative({morning, outlook, previous}, effort)) {
    outlook.rescue = Rescue{choice->changes->edits->value().front(), *choice->buffer_minutes};
  }
}

}  // namespace

Outlook OutlookOf(const Morning& morning, const Effort& effort, const Slots& previous) {
  Outlook outlook{SolveMorning(morning, effort, previous)};
  const Effort aside = effort.Times(kSideShare);
  if (outlook.HasPlan()) {
    const Risk risk = AssessRisk(morning, *outlook.schedule);
    outlook.buffer_minutes = morning.deadline - morning.now - LengthOf(*outlook.schedule);
    outlook.fragile = *outlook.buffer_minutes == 0 && !outlook.schedule->empty();
    outlook.on_time_chance = risk.on_time_chance;
    outlook.most_at_risk = risk.most_at_risk;
  } else if (*outlook.status == Status::kInfeasible) {
    AddWaysOut(morning, aside, previous, outlook);
  }
  const bool begun =
      std::ranges::any_of(morning.tasks, [](const auto& task) { return *task.under_way; });
  if (const auto start = begun ? std::nullopt : LatestStart(morning, aside)) {
    outlook.latest_start = morning.zone.Format(*start);
  }
  return outlook;
}

}  // namespace kept::departure

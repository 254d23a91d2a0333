#include "departure/day/board.h"

#include "core/text.h"

namespace kept::departure {
namespace {

std::string WhichDay(const Day& day, Minute now) {
  const auto ahead = (day.date - day.zone.DateOf(now)).count();
  if (ahead <= 1) return ahead <= 0 ? "today" : "tomorrow";
  return fmt::format("on {}{}", DayName(day.date), ahead < 7 ? "" : " " + FormatDate(day.date));
}

std::string Question(const Day& day, const Texts& unreported) {
  const Morning morning = day.ToMorning();
  const std::string latest = TaskName(morning, morning.Task(unreported.back()));
  if (unreported.size() == 1)
    return fmt::format("I'm assuming {} went to plan: is it done?", latest);
  return fmt::format("I'm assuming {} and {} went to plan: are they done?", latest,
                     Count(std::ssize(unreported) - 1, "other task"));
}

}  // namespace

std::vector<PersonBoard> BoardAt(const Day& day, const Outlook& outlook, Minute now) {
  const Morning morning = day.ToMorning();
  const int offset = now - morning.now;
  std::vector<PersonBoard> board;
  for (const std::string& person : morning.people) {
    PersonBoard& row = board.emplace_back(PersonBoard{person});
    for (const Slot& slot : outlook.Followed()) {
      const bool theirs = Contains(*morning.Task(*slot.task).uses, person);
      if (!theirs || *slot.offset + *slot.minutes <= offset || *row.next) continue;
      if (*slot.offset <= offset)
        row.now = slot;
      else
        row.next = slot;
    }
  }
  return board;
}

Texts NotReportedAt(const Day& day, const Outlook& outlook, Minute now) {
  Day assumed = day;
  assumed.AssumeUntil(now, outlook.Followed());
  std::ranges::stable_sort(assumed.state.tasks, {}, &TaskToday::ended);
  Texts ids;
  for (const TaskToday& task : assumed.state.tasks) {
    if (task.standing == Standing::kAssumedDone && *task.edit.skip != true)
      ids.push_back(*task.edit.task);
  }
  return ids;
}

std::string Headline(const Day& day, const Outlook& outlook) {
  const std::string deadline = day.zone.Spoken(day.state.deadline);
  if (day.state.left) return "Everyone has left.";
  if (*outlook.status == Status::kUnknown) {
    return fmt::format("I {} tell whether {} works.", *outlook.refining ? "can't yet" : "can't",
                       deadline);
  }
  if (outlook.HasPlan() && outlook.schedule->empty()) return "There's nothing left in the plan.";
  const std::string finish =
      day.zone.Spoken(day.state.deadline - outlook.buffer_minutes->value_or(0));
  if (*outlook.fragile)
    return fmt::format("You'd be ready at {} with nothing spare, so it's fragile.", finish);
  if (outlook.HasPlan()) {
    return fmt::format("You'd be ready at {}, with {} to spare.", finish,
                       Count(**outlook.buffer_minutes, "minute"));
  }
  if (!*outlook.buffer_minutes) return fmt::format("{} won't work.", deadline);
  return fmt::format("{} won't work: it's {}{}.", deadline, finish,
                     *outlook.way_out ? ", or " + **outlook.way_out : "");
}

std::string SpeechAt(const Day& day, const Outlook& outlook, Minute now) {
  const DayState& state = day.state;
  std::string headline = Headline(day, outlook);
  if (state.left) return headline;
  if (now < state.planned_from) {
    const std::string start =
        fmt::format("Starting at {} {}, {}", day.zone.Spoken(state.planned_from),
                    WhichDay(day, now), Uncapitalized(headline));
    if (!*outlook.latest_start) return start;
    const Minute latest =
        day.zone.LastUpTo(state.deadline, ParseTimeOfDay(**outlook.latest_start, ""));
    return fmt::format("{} The latest start that works is {}.", start, day.zone.Spoken(latest));
  }
  const Texts unreported = NotReportedAt(day, outlook, now);
  if (unreported.empty()) return headline;
  if (outlook.HasPlan() && now > state.deadline) {
    headline = fmt::format("It's past {}, and nobody has said that you've left.",
                           day.zone.Spoken(state.deadline));
  } else if (outlook.HasPlan() && !(state.last_report >= state.start)) {
    headline = Count(state.deadline - now, "minute") + " to go; I've had no updates.";
  }
  return headline + " " + Question(day, unreported);
}

}  // namespace kept::departure

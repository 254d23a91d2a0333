#include "departure/engine/day/board.h"

#include <fmt/format.h>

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
  // A task that needs what is busy matters most; otherwise the latest.
  const auto is_held_up = [&](const std::string& id) {
    return std::ranges::any_of(morning.blocks, [&](const Block& block) {
      return block.to > morning.now && Contains(*morning.Task(id).uses, block.resource);
    });
  };
  const auto held_up = std::find_if(unreported.rbegin(), unreported.rend(), is_held_up);
  const std::string latest =
      TaskName(morning, morning.Task(held_up == unreported.rend() ? unreported.back() : *held_up));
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
      const bool past =
          *slot.offset + *slot.minutes <= offset && !day.IsStillGoing(*slot.task, now);
      if (!theirs || (past && !*row.now) || *row.next) continue;
      if (*slot.offset <= offset && !*row.now)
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
  if (outlook.HasPlan() && outlook.schedule->empty()) {
    const bool assuming = std::ranges::any_of(day.state.tasks, &TaskToday::IsAssumed);
    return assuming ? "Nothing is left, if what wasn't reported went to plan."
                    : "There's nothing left to do.";
  }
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

std::string HeadlineAt(const Day& day, const Outlook& outlook, Minute now) {
  const DayState& state = day.state;
  const Minute finish = state.planned_from + LengthOf(outlook.Followed());
  if (state.left || NotReportedAt(day, outlook, now).empty() ||
      (!outlook.HasPlan() && now <= finish)) {
    return Headline(day, outlook);
  }
  if (now > state.deadline) {
    return fmt::format("It's past {}, and nobody has said that you've left.",
                       day.zone.Spoken(state.deadline));
  }
  const std::string countdown = now == state.deadline
                                    ? "It's time to leave"
                                    : Count(state.deadline - now, "minute") + " to go";
  if (!(state.last_report >= state.start)) return countdown + "; I've had no updates.";
  return now < finish ? Headline(day, outlook)
                      : countdown + ", and not everything is reported done.";
}

std::string SpeechAt(const Day& day, const Outlook& outlook, Minute now) {
  const DayState& state = day.state;
  std::string headline = HeadlineAt(day, outlook, now);
  if (state.left) return headline;
  if (*outlook.explanation && !*outlook.buffer_minutes)
    return headline + " " + **outlook.explanation;
  if (now >= state.planned_from) {
    const Texts unreported = NotReportedAt(day, outlook, now);
    return unreported.empty() ? headline : headline + " " + Question(day, unreported);
  }
  std::string start = fmt::format("Starting at {} {}, {}", day.zone.Spoken(state.planned_from),
                                  WhichDay(day, now), Uncapitalized(headline));
  if (!*outlook.latest_start) return start;
  const Minute latest =
      day.zone.LastUpTo(state.deadline, ParseTimeOfDay(**outlook.latest_start, ""));
  return fmt::format("{} The latest start that works is {}.", start, day.zone.Spoken(latest));
}

}  // namespace kept::departure

#include <algorithm>

#include "departure/engine/day/board.h"
#include "departure/wording/wording.h"

namespace kept::departure {

// How a morning is going.
namespace {

std::string WhichDay(const Locale& locale, const Day& day, Minute now) {
  const auto ahead = (day.date - day.zone.DateOf(now)).count();
  if (ahead <= 1) return ahead <= 0 ? "today" : "tomorrow";
  return "on " + (ahead < 7 ? locale.Weekday(day.date) : locale.Day(day.date));
}

std::string QuestionAbout(const Day& day, const Texts& unreported) {
  const Morning morning = day.ToMorning();
  const std::string task = TaskName(morning, morning.Task(MostDoubtful(day, unreported)));
  if (unreported.size() == 1) return fmt::format("I'm assuming {} went to plan: is it done?", task);
  return fmt::format("I'm assuming {} and {} went to plan: are they done?", task,
                     Count(std::ssize(unreported) - 1, "other task"));
}

Outlook Worded(const Locale& locale, const Day& day, Outlook outlook) {
  AddWords(locale, day.ToMorning(), outlook);
  return outlook;
}

// Nothing unless an early departure has less to spare than the last.
std::optional<std::string> OfTheTightest(const Locale& locale, const Day& day,
                                         const Outlook& outlook) {
  const Morning morning = day.ToMorning();
  std::optional<std::string> words;
  int least = outlook.buffer_minutes->value_or(0);
  for (const Exit& exit : morning.early) {
    const Minute ready = ReadyFor(exit, morning, *outlook.schedule);
    if (day.HasLeft(exit) || ready <= morning.now || exit.at - ready >= least) continue;
    least = exit.at - ready;
    words = fmt::format("you'd be ready at {}, with {} to spare before {}",
                        locale.Time(day.zone, ready),
                        least == 0 ? "nothing" : Count(least, "minute"), exit.name);
  }
  return words;
}

std::string Countdown(const Day& day, Minute now) {
  const auto early = day.NextEarlyDeparture(now);
  const int left = (early ? early->at : day.LastLeaving()) - now;
  if (early)
    return left == 0 ? "it's time for " + early->name
                     : fmt::format("{} to {}", Count(left, "minute"), early->name);
  if (left > 0) return Count(left, "minute") + " to go";
  return day.routine.StaysIn() ? "time's up" : "it's time to leave";
}

std::string OfAMissedDeparture(const Locale& locale, const Day& day, const Outlook& outlook) {
  const Leaving& missed = outlook.late_departures->front();
  const std::optional<std::string> way_out = *Worded(locale, day, outlook).way_out;
  return fmt::format(
      "{} at {} won't work: {} would be ready at {}{}", *missed.name,
      locale.Time(day.zone,
                  day.ToMorning().LeavesAt(missed.who->front()).value_or(day.state.deadline)),
      JoinWords(*missed.who, 3), locale.Time(ParseTimeOfDay(*missed.at, "")),
      way_out ? ", or " + *way_out : "");
}

}  // namespace

std::string Headline(const Locale& locale, const Day& day, const Outlook& outlook) {
  const std::string deadline = locale.Time(day.zone, day.state.deadline);
  if (day.state.left) return day.routine.StaysIn() ? "it's all done" : "everyone has left";
  if (*outlook.status == Status::kUnknown)
    return fmt::format("I {} tell whether {} works", *outlook.refining ? "can't yet" : "can't",
                       deadline);
  if (outlook.HasPlan() && outlook.schedule->empty()) {
    const bool assuming = std::ranges::any_of(day.state.tasks, &TaskToday::IsAssumed);
    return assuming ? "nothing is left, if what wasn't reported went to plan"
                    : "there's nothing left to do";
  }
  if (!outlook.late_departures->empty()) return OfAMissedDeparture(locale, day, outlook);
  const std::string finish =
      locale.Time(day.zone, day.state.deadline - outlook.buffer_minutes->value_or(0));
  if (auto tightest = outlook.HasPlan() ? OfTheTightest(locale, day, outlook) : std::nullopt)
    return *tightest;
  if (*outlook.fragile)
    return fmt::format("you'd be ready at {} with nothing spare, so it's fragile", finish);
  if (outlook.HasPlan())
    return fmt::format("you'd be ready at {}, with {} to spare", finish,
                       Count(**outlook.buffer_minutes, "minute"));
  if (!*outlook.buffer_minutes) return fmt::format("{} won't work", deadline);
  const std::optional<std::string> way_out = *Worded(locale, day, outlook).way_out;
  return fmt::format("{} won't work: you'd be ready at {}{}", deadline, finish,
                     way_out ? ", or " + *way_out : "");
}

std::string HeadlineAt(const Locale& locale, const Day& day, const Outlook& outlook, Minute now) {
  const DayState& state = day.state;
  const Minute finish = state.planned_from + LengthOf(outlook.Followed());
  if (state.left || NotReportedAt(day, outlook, now).empty() ||
      (!outlook.HasPlan() && now <= finish))
    return Headline(locale, day, outlook);
  if (now > day.LastLeaving())
    return fmt::format("it's past {}, and nobody has said that {}",
                       locale.Time(day.zone, day.LastLeaving()),
                       day.routine.StaysIn() ? "it's all done" : "you've left");
  const std::string countdown = Countdown(day, now);
  if (!(state.last_report >= state.start)) return countdown + "; I've had no updates";
  return now < finish ? Headline(locale, day, outlook)
                      : countdown + ", and not everything is reported done";
}

mcp::Speech SpeechAt(const Locale& locale, const Day& day, const Outlook& outlook, Minute now) {
  using mcp::Speech;
  const DayState& state = day.state;
  const std::string headline = HeadlineAt(locale, day, outlook, now) + ".";
  if (state.left) return Speech::Of(headline);
  if (*outlook.status == Status::kInfeasible && !*outlook.buffer_minutes)
    return Speech::Of(headline, Worded(locale, day, outlook).explanation->value_or(""));
  if (!outlook.HasPlan() && !state.ran_over->empty() && state.last_report == now)
    return Speech::Of(headline, "If it was done on time, say so and I'll plan again.");
  if (now >= state.planned_from) {
    const Texts unreported = NotReportedAt(day, outlook, now);
    return unreported.empty() ? Speech::Of(headline)
                              : Speech::Asking(headline, QuestionAbout(day, unreported));
  }
  const std::string start =
      fmt::format("starting at {} {}, {}", locale.Time(day.zone, state.planned_from),
                  WhichDay(locale, day, now), headline);
  if (!*outlook.latest_start) return Speech::Of(start);
  return Speech::Of(start, fmt::format("The latest start that works is {}.",
                                       locale.Time(ParseTimeOfDay(**outlook.latest_start, ""))));
}

}  // namespace kept::departure

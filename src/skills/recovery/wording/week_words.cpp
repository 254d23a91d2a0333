// People's days, and the week's problems.
#include "recovery/wording/wording.h"

namespace kept::recovery {
namespace {

std::string OnDayAt(const Scene& scene, Minute time) {
  const Date date = scene.zone.DateOf(time);
  const std::string day = DayWords(scene.household, date);
  return fmt::format("{}{} at {}",
                     date - scene.household.Today() <= std::chrono::days(1) ? "" : "on ", day,
                     scene.Time(time));
}

std::string NamesIn(const Scene& scene, const Texts& ids) {
  return JoinWords(scene.household.people.NamesOf(ids), 4);
}

}  // namespace

std::string SpokenTitle(const Scene& scene, const week::Entry& entry) {
  return entry.event.is_private || scene.reader.IsHidden(entry)
             ? "something marked busy"
             : fmt::format("“{}”", Shorten(entry.event.title, 60));
}

std::string WhyNot(const Scene& scene, const week::Chance& chance) {
  const std::string name = scene.NameOf(chance.who);
  switch (chance.hindrance) {
    case week::Hindrance::kNone:
      return name + " is free";
    case week::Hindrance::kDelayed:
      return name + " is held up";
    case week::Hindrance::kTooFar:
      return name + " is too far off";
    case week::Hindrance::kAway:
      return name + " is away";
    case week::Hindrance::kSick:
      return name + " is sick";
    case week::Hindrance::kCannotMake:
    case week::Hindrance::kSaidNo:
      return name + " can't";
    case week::Hindrance::kOtherRun:
      return name + " has another run then";
    case week::Hindrance::kNoCar:
      return name + " would have no car";
    case week::Hindrance::kBusy:
      break;
  }
  return fmt::format("{} has {} from {} to {}", name, SpokenTitle(scene, *chance.with),
                     scene.Time(chance.with->start), scene.Time(chance.with->end));
}

std::string DayWords(const Household& household, Date date) {
  const auto ahead = (date - household.Today()).count();
  if (ahead == 0 || ahead == 1) return ahead == 0 ? "today" : "tomorrow";
  return ahead > 0 && ahead < 7 ? household.locale.Weekday(date) : household.locale.Day(date);
}

std::string StateWords(const Household& household, week::DayState state, std::optional<int> time,
                       std::optional<int> minutes) {
  static constexpr auto kWords =
      Names("as usual", "away", "sick", "no school", "school starts late", "school ends early");
  const std::string detail = time      ? ", at " + household.locale.Time(*time)
                             : minutes ? ", by " + FormatLength(*minutes)
                                       : "";
  return std::string(kWords[static_cast<std::size_t>(state)]) +
         (state >= week::DayState::kLateStart ? detail : "");
}

std::string GistOf(const Scene& scene, const week::Problem& problem) {
  const std::string when = OnDayAt(scene, problem.start);
  const std::string who = NamesIn(scene, problem.people);
  if (!problem.runs.empty()) {
    const std::string errand = AsErrand(scene.reader.Read(*problem.runs.front()).title) +
                               (problem.runs.size() > 1 ? " and back" : "");
    return problem.kind == week::ProblemKind::kClash
               ? fmt::format("{} is down to {} {}, but is not free", who, errand, when)
               : fmt::format("nobody is free to {} {}", errand, when);
  }
  const std::string first = SpokenTitle(scene, *problem.entries.front());
  const char* has = problem.people.size() == 1 ? "has" : "have";
  if (problem.is_away) return fmt::format("{} {} {} {}, while away", who, has, first, when);
  return fmt::format("{} {} both {} and {} {}", who, has, first,
                     SpokenTitle(scene, *problem.entries.back()), when);
}

std::string TextOf(const Scene& scene, const week::Problem& problem) {
  Texts reasons;
  for (const week::Chance& chance :
       problem.runs.empty() ? std::vector<week::Chance>() : problem.runs.front()->adults)
    reasons.push_back(WhyNot(scene, chance));
  if (!problem.runs.empty() && problem.runs.front()->is_helper_away)
    reasons.insert(reasons.begin(),
                   scene.NameOf(problem.runs.front()->on) + " said yes but is away");
  return fmt::format("{}{}{}.", Capitalized(GistOf(scene, problem)), reasons.empty() ? "" : ": ",
                     JoinWords(reasons, 4));
}

std::string SenseWords(week::Sense sense) {
  static constexpr auto kWords =
      Names("nothing that takes anyone's time", "something that takes their time", "a pickup",
            "a drop-off", "something that a child is taken to",
            "a time when someone has the children", "a time when the children need someone",
            "time away from home", "a sick day", "a day with no school", "a late start at school",
            "an early end to school", "a flight", "a day off work", "a day of working from home",
            "something that is off", "something that was declined");
  return std::string(kWords[static_cast<std::size_t>(sense)]);
}

std::string QuestionOf(const Scene& scene, const week::Entry& entry, week::Sense guess) {
  return fmt::format("Is {} {}?", SpokenTitle(scene, entry), SenseWords(guess));
}

Texts BlindSpots(const Scene& scene) {
  if (scene.IsOffline(connectors::Service::kCalendar)) return {"The calendar is switched offline."};
  if (scene.calendars.empty()) return {"No calendar is connected yet."};
  Texts spots;
  for (const CalendarState& calendar : scene.calendars) {
    if (calendar.standing.problem.empty()) continue;
    spots.push_back(fmt::format(
        "I can't reach {}, so events are {}.", *calendar.account.name,
        calendar.standing.worked_at_ms ? "as of " + WhenRead(scene, calendar) : "missing"));
  }
  return spots;
}

}  // namespace kept::recovery

#include "departure/reminders.h"

namespace kept::departure {
namespace {

constexpr int kReminderMinutes = 5;
constexpr int kSilentMorningsBeforeOffer = 3;

// One for each departure. The notifier pushes a key once, even if its time is then moved.
std::vector<Notice> TimesToLeave(Mornings& mornings, const Household& household) {
  const auto morning = mornings.Current(household, {.must_leave = true});
  if (!morning) return {};
  const Day& day = morning->day;
  const std::vector<Exit> exits =
      *day.routine.departures ? day.Departures()
                              : std::vector<Exit>{{"", day.state.deadline, *day.routine.people}};
  std::vector<Notice> notices;
  for (const Exit& exit : exits) {
    const int left = exit.at - household.Now();
    if (left < 0 || left > kReminderMinutes || day.HasLeft(exit)) continue;
    notices.push_back(
        {.key = fmt::format("leave {} {} {}", FormatDate(day.date), *day.routine.name, exit.name),
         .subject = "Time to go",
         .text = fmt::format(
             "Leave at {}{}.", household.Time(exit.at),
             exits.size() > 1 || exit.at != day.state.deadline ? " for " + exit.name : ""),
         .kind = NoticeKind::kLeave,
         .until = exit.at,
         .page = "morning"});
  }
  return notices;
}

std::optional<Notice> CountdownOffer(Mornings& mornings, Shelf& memory,
                                     const Household& household) {
  using std::chrono::days;
  if (!memory.Get(household.id, "offered_countdown").is_null()) return std::nullopt;
  const auto next = mornings.Current(household, {.must_leave = true});
  if (!next) return std::nullopt;
  const Date today = household.Today();
  int silent = 0;
  for (Date date = today; date > today - days(14) && silent < kSilentMorningsBeforeOffer;
       date -= days(1)) {
    const auto past = mornings.NewestOn(household.id, date, *next->day.routine.name);
    if (!past || past->day.state.deadline + 60 > household.Now()) continue;
    if (past->day.state.last_report >= past->day.state.start) return std::nullopt;
    ++silent;
  }
  if (silent < kSilentMorningsBeforeOffer ||
      !memory.PutIfNew(household.id, "offered_countdown", true))
    return std::nullopt;
  return Notice{.key = "countdown",
                .subject = "A plain countdown?",
                .text =
                    "Nobody has ticked anything off for three mornings. The board can show a plain "
                    "countdown instead.",
                .until = household.Now() + 2 * kMinutesPerDay,
                .page = "preferences"};
}

}  // namespace

BackgroundJob Reminders(Mornings& mornings, Notifier& notifier, Shelf& memory) {
  return {.name = "Reminding", .run = [&](const Household& household, const std::stop_token&) {
            for (const Notice& notice : TimesToLeave(mornings, household))
              notifier.Note(household, notice);
            if (const auto offer = CountdownOffer(mornings, memory, household))
              notifier.Note(household, *offer);
          }};
}

}  // namespace kept::departure

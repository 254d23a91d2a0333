#include "departure/reminders.h"

namespace kept::departure {
namespace {

constexpr int kReminderMinutes = 5;
constexpr int kSilentMorningsBeforeOffer = 3;

std::optional<Notice> TimeToLeave(Mornings& mornings, Shelf& memory, const Household& household) {
  const auto morning = mornings.Current(household);
  if (!morning) return std::nullopt;
  const Day& day = morning->day;
  const int left = day.state.deadline - household.Now();
  if (left < 0 || left > kReminderMinutes ||
      !memory.PutIfNew(household.id, "reminded", FormatDate(day.date)))
    return std::nullopt;
  return Notice{.key = "leave " + FormatDate(day.date),
                .subject = "Time to go",
                .text = fmt::format("Leave at {}.", household.Time(day.state.deadline)),
                .kind = NoticeKind::kLeave,
                .until = day.state.deadline,
                .page = "morning"};
}

std::optional<Notice> CountdownOffer(const Mornings& mornings, Shelf& memory,
                                     const Household& household) {
  using std::chrono::days;
  if (!memory.Get(household.id, "offered_countdown").is_null()) return std::nullopt;
  const Date today = household.Today();
  int silent = 0;
  for (Date date = today; date > today - days(14) && silent < kSilentMorningsBeforeOffer;
       date -= days(1)) {
    const auto past = mornings.NewestOn(household.id, date);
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
            for (const auto& notice : {TimeToLeave(mornings, memory, household),
                                       CountdownOffer(mornings, memory, household)}) {
              if (notice) notifier.Note(household, *notice);
            }
          }};
}

}  // namespace kept::departure

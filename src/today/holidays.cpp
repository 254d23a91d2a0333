#include "today/morning_link.h"

namespace kept::today {
namespace {

// A proposal lasts a day, so it is not made before the eve of the holiday.
constexpr int kHolidayNoticeMinutes = 12 * 60;

bool SaysSchoolIsClosed(const Event& event) {
  const Words title(event.title);
  return event.all_day && !event.is_private &&
         (title.HasAny({"half term", "no school", "inset day", "spring break", "winter break"}) ||
          (title.Has("school") &&
           title.HasAny({"closed", "closure", "holiday", "holidays", "break"})));
}

}  // namespace

void MorningLink::AskAboutHolidays(const recovery::Scene& scene) {
  using std::chrono::days;
  const Household& household = scene.household;
  const departure::Week week = departure_.weeks().Get(household).week;
  for (const Event& event : scene.events) {
    if (!SaysSchoolIsClosed(event) || event.start > scene.now + kHolidayNoticeMinutes) continue;
    const Date first = scene.zone.DateOf(std::max(event.start, scene.now));
    Date last = scene.zone.DateOf(event.end - 1);
    // A closure may be entered a day at a time.
    for (const Event& next :
         agenda_.Between(household, event.end, event.end + 60 * kMinutesPerDay)) {
      if (SaysSchoolIsClosed(next) && scene.zone.DateOf(next.start) <= last + days(1))
        last = std::max(last, scene.zone.DateOf(next.end - 1));
    }
    bool has_mornings = false;
    for (Date date = first; date <= last; date += days(1))
      has_mornings |= week.RoutineOn(date) != nullptr;
    if (!has_mornings || !memory_.PutIfNew(household.id, "holiday until " + FormatDate(last), true))
      continue;
    const std::string question =
        fmt::format("The calendar says \"{}\". Skip school mornings and pickups through {}?",
                    Shorten(event.title, 60), household.locale.Day(last));
    notifier_.Note(household,
                   {.key = "holiday " + FormatDate(last),
                    .subject = "School is closed",
                    .text = question,
                    .kind = NoticeKind::kCalendar,
                    .until = scene.now + kMinutesPerDay,
                    .page = "review",
                    .plan_id = departure_.ProposeDaysOff(household, first, last, question)});
  }
}

}  // namespace kept::today

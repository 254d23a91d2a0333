#include "today/morning_link.h"

namespace kept::today {
namespace {

using std::chrono::days;

// A proposal lasts a day, so it is not made before the eve of the holiday.
constexpr int kHolidayNoticeMinutes = 12 * 60;
constexpr days kLongestHoliday{100};

// The event that shuts every child's school on a date; null if one of them has school.
const week::Entry* ClosureOn(const week::Picture& picture, Date date) {
  const Texts& children = picture.reader->roster.children;
  const auto is_off = [&](const std::string& child) {
    return picture.DayOf(child, date).state == week::DayState::kNoSchool;
  };
  if (!std::ranges::all_of(children, is_off)) return nullptr;
  const Minute noon = picture.reader->zone.At(date, kMinutesPerDay / 2);
  const auto found = std::ranges::find_if(picture.entries, [&](const week::Entry& entry) {
    return entry.sense == week::Sense::kNoSchool && entry.Overlaps(noon, noon + 1) &&
           !entry.event.is_private;
  });
  return found == picture.entries.end() ? nullptr : &*found;
}

}  // namespace

void MorningLink::AskAboutHolidays(const recovery::Scene& scene) {
  const Household& household = scene.household;
  const Date first = scene.zone.DateOf(scene.now + kHolidayNoticeMinutes);
  const departure::Week usual = departure_.weeks().Get(household).week;
  if (ClosureOn(scene.picture, first) == nullptr || usual.IsDayOff(first) ||
      FormatDate(first) <= TextMember(memory_.Get(household.id, "holiday"), "last"))
    return;
  // A closure may be entered a day at a time, and goes on over a weekend.
  const week::Picture ahead =
      delays_.scenes.pictures.DaysOf(household, first, first + kLongestHoliday);
  Date last = first;
  bool has_mornings = false;
  for (Date date = first;
       date <= ahead.last && (ClosureOn(ahead, date) != nullptr || !week::IsSchoolDay(date));
       date += days(1)) {
    if (ClosureOn(ahead, date) == nullptr) continue;
    last = date;
    has_mornings |= !std::ranges::all_of(usual.RoutinesOn(date), &departure::Routine::StaysIn);
  }
  Json asked = {{"first", FormatDate(first)}, {"last", FormatDate(last)}};
  if (has_mornings) {
    const std::string question =
        fmt::format("The calendar says \"{}\". Skip school mornings and pickups through {}?",
                    Shorten(ClosureOn(ahead, first)->event.title, 60), household.locale.Day(last));
    asked["plan"] = departure_.ProposeDaysOff(household, first, last, question);
    notifier_.Note(household, {.key = "holiday " + FormatDate(last),
                               .subject = "School is closed",
                               .text = question,
                               .kind = NoticeKind::kCalendar,
                               .until = scene.now + kMinutesPerDay,
                               .page = "review",
                               .plan_id = asked["plan"]});
  }
  memory_.Put(household.id, "holiday", asked);
}

void MorningLink::HearAboutHolidays(const recovery::Scene& scene) {
  const std::string& household = scene.household.id;
  Json asked = memory_.Get(household, "holiday");
  if (TextMember(asked, "plan").empty()) return;
  const State state = ledger_.GetPlan(household, TextMember(asked, "plan")).actions.front().state;
  if (state == State::kProposed) return;
  week::Additions usual;
  for (const std::string& child : scene.day.children)
    usual.days->push_back(
        {child, week::DayState::kUsual, TextMember(asked, "first"), TextMember(asked, "last")});
  if (state == State::kDeclined) facts_.Add(household, "", usual);
  asked.erase("plan");
  memory_.Put(household, "holiday", asked);
}

}  // namespace kept::today

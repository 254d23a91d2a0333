#include "app/demo/scenarios.h"

#include "agenda/ical/content.h"
#include "agenda/ical/values.h"
#include "kDemoStories.h"

namespace kept::demo {

const Scenario& Stories::Called(recovery::ScenarioName name) const {
  return *std::ranges::find(scenarios, name, [](const Scenario& one) { return *one.scenario; });
}

const Stories& TheStories() {
  static const auto kStories = FromJson<Stories>(ParseJson(embedded::kDemoStories));
  return kStories;
}

connectors::CalendarObject ObjectOf(const ScenarioEvent& event, Minute start) {
  const auto stamp = [](Minute minute) {
    return ical::FormatStamp({.wall = ical::Seconds{minute} * 60, .is_utc = true});
  };
  const std::string uid =
      recovery::PlaceKey(event.title) + (event.day ? fmt::format(" {}", *event.day) : "");
  ical::Component entry{.name = "VEVENT"};
  entry.Set("UID", uid);
  entry.Set("SUMMARY", ical::EscapeText(event.title));
  entry.Set("LOCATION", ical::EscapeText(event.place));
  entry.Set("DTSTART", stamp(start));
  entry.Set("DTEND", stamp(start + event.minutes));
  Texts categories;
  for (const std::string& name : event.people) categories.push_back(ical::EscapeText(name));
  entry.Set("CATEGORIES", fmt::format("{}", fmt::join(categories, ",")));
  if (event.reminder_minutes) {
    entry.children.push_back({.name = "VALARM"});
    entry.children.back().Set("ACTION", "DISPLAY");
    entry.children.back().Set("TRIGGER;VALUE=DATE-TIME", stamp(start - *event.reminder_minutes));
  }
  return {uid, "first", ical::Serialize({.name = "VCALENDAR", .children = {entry}})};
}

}  // namespace kept::demo

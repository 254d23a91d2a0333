#include "agenda/ical/edit.h"

#include <cstdlib>

#include "agenda/ical/expand.h"
#include "core/error.h"

namespace kept::ical {
namespace {

constexpr std::string_view kDetachedProperty = "X-KEPT-DETACHED";

std::string InUtc(Seconds time) { return FormatStamp({.wall = time, .is_utc = true}); }

// Writes a time in the zone and form of `like`, unless a repeated hour would make that ambiguous.
void SetTime(Component& event, std::string_view name, const Property& like, Seconds time,
             Zones& zones) {
  Moment moment = zones.Read(like);
  moment.stamp.wall = moment.zone->ToWall(time);
  if (moment.Utc() == time) {
    const std::string_view parameters =
        like.head().substr(std::min(like.head().find(';'), like.head().size()));
    event.Set(fmt::format("{}{}", name, parameters), FormatStamp(moment.stamp));
  } else {
    event.Set(name, InUtc(time));
  }
}

void Shift(Component& component, std::string_view name, Seconds by, Zones& zones) {
  if (const Property* found = component.Find(name)) {
    const Property old = *found;
    SetTime(component, name, old, zones.Read(old).Utc() + by, zones);
  }
}

// A reminder that is relative to the event follows it unchanged.
void ShiftWhole(Component& event, Seconds start, Zones& zones) {
  const Seconds by = start - zones.Read(*event.Find("DTSTART")).Utc();
  Shift(event, "DTSTART", by, zones);
  Shift(event, "DTEND", by, zones);
  for (Component& alarm : event.children) {
    const std::string trigger = alarm.Keyword("TRIGGER");
    if (!trigger.empty() && trigger.find('P') == trigger.npos) Shift(alarm, "TRIGGER", by, zones);
  }
}

Component Detached(Component master, Seconds original, Zones& zones) {
  for (const char* name : {"RRULE", "RDATE", "EXDATE", "EXRULE"}) master.Erase(name);
  const Property start = *master.Find("DTSTART");
  SetTime(master, "RECURRENCE-ID", start, original, zones);
  master.Set(kDetachedProperty, InUtc(original));
  return master;
}

void Sign(Component& event, const std::string& action_id, Seconds now) {
  event.Set("DTSTAMP", InUtc(now));
  if (event.Find("LAST-MODIFIED") != nullptr) event.Set("LAST-MODIFIED", InUtc(now));
  event.Set(kActionProperty, action_id);
}

}  // namespace

std::string Moved(std::string_view object, const Move& move, TimeZone home,
                  const std::string& action_id, Seconds now) {
  Component calendar = ParseCalendar(object);
  const Component as_read = calendar;
  Zones zones(home, move.to + 800 * kDay);
  zones.Enter(as_read);
  auto& events = calendar.children;
  const auto find = [&](bool is_override) {
    return std::ranges::find_if(events, [&](const Component& event) {
      const Property* replaces = event.Find("RECURRENCE-ID");
      return event.name == "VEVENT" && event.Text("UID") == move.uid &&
             event.Find("DTSTART") != nullptr &&
             (is_override ? replaces != nullptr && zones.Read(*replaces).Utc() == move.original
                          : replaces == nullptr);
    });
  };
  auto event = find(true);
  if (event == events.end()) {
    event = find(false);
    if (event == events.end())
      throw Error(Fault::kConflict, "The event is no longer in the calendar.");
    if (IsRecurring(*event))
      event = events.insert(events.end(), Detached(*event, move.original, zones));
  } else if (move.rejoin && move.to == move.original && event->Find(kDetachedProperty) != nullptr) {
    events.erase(event);
    return Serialize(calendar);
  }
  ShiftWhole(*event, move.to, zones);
  event->Set("SEQUENCE", std::to_string(SequenceOf(*event) + 1));
  Sign(*event, action_id, now);
  return Serialize(calendar);
}

std::string Created(const NewEvent& event, const std::string& action_id, Seconds now) {
  Component calendar{.name = "VCALENDAR", .children = {{.name = "VEVENT"}}};
  calendar.Set("VERSION", "2.0");
  calendar.Set("PRODID", "-//Kept//Kept//EN");
  Component& added = calendar.children.front();
  added.Set("UID", event.uid);
  added.Set("SUMMARY", EscapeText(event.title));
  if (!event.place.empty()) added.Set("LOCATION", EscapeText(event.place));
  added.Set("DTSTART", InUtc(event.start));
  added.Set("DTEND", InUtc(event.end));
  Sign(added, action_id, now);
  return Serialize(calendar);
}

}  // namespace kept::ical

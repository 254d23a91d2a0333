#pragma once

#include "language/days.h"
#include "recovery/tools/views.h"
#include "tools/spine.h"

namespace kept::recovery {

struct Calendars {
  const Scenes& scenes;
  const Agenda& agenda;
  Spine& spine;
};

using DateText = Field<std::optional<std::string>,
                       "YYYY-MM-DD, or as said (\"tomorrow\"); today by default.", 1, 40>;

struct EventsArgs {
  DateText date;
  Field<std::optional<int>, "How many days; 2 without a date, else 1.", 1, 366> days;
  Field<std::optional<std::string>, "Words of a title: finds those to come, on any date.", 1, 200>
      query;
  Field<std::optional<std::string>, "A name: only what concerns them.", 1, 80> who;
  Field<std::optional<language::DayPart>, "Only that part of each day."> part;
};
BOOST_DESCRIBE_STRUCT(EventsArgs, (), (date, days, query, who, part))

struct CalendarView {
  Field<std::string, "For draft_event."> calendar_id;
  Field<std::string, "Its name."> name;
  Field<bool, "Kept can change it."> writable;
  Field<std::optional<std::string>, "When it was last read."> as_of;
  Field<std::optional<std::string>, "Why it cannot be read now."> problem;
  Field<std::vector<std::string>, "Events that could not be read."> skipped;
};
BOOST_DESCRIBE_STRUCT(CalendarView, (), (calendar_id, name, writable, as_of, problem, skipped))

struct Events {
  Field<std::vector<EventView>, "By start."> events;
  Field<bool, "There are more than these 500."> truncated;
  Field<std::vector<CalendarView>, "Where they come from."> calendars;
  Field<std::vector<Blocker>, "Services that are offline or failing."> blockers;
  mcp::SimulatedFlag simulated;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(Events, (), (events, truncated, calendars, blockers, simulated, speech))

Events GetCalendarEvents(const Calendars& calendars, mcp::Call& call, const EventsArgs& args);

struct DraftArgs {
  Field<std::optional<std::string>, "To move or cancel an event: its id, or words of its title.", 1,
        200>
      event_id;
  Field<std::optional<std::string>, "To add one.", 1, 200> title;
  Field<std::optional<std::string>,
        "YYYY-MM-DD or as said: its new day. With a title that repeats, that day's is meant.", 1,
        40>
      date;
  Field<std::optional<std::string>, "As HH:MM. A new event with none lasts all day.", 1, 10> start;
  Field<std::optional<int>, "A new event's length; 60 by default.", 1, 1440> minutes;
  Defaulted<std::string, "Where a new event is.", 0, 200> place;
  Defaulted<std::string, "A calendar's id or name; the first writable one by default.", 0, 100>
      calendar;
  Field<std::optional<std::string>, "The day that it is on now, to tell one of a series.", 1, 40>
      from_date;
  Field<std::optional<std::string>, "The last day of a new all-day event.", 1, 40> last_date;
  Defaulted<bool, "Cancel it; of a series, only that one."> cancel;
};
BOOST_DESCRIBE_STRUCT(DraftArgs, (),
                      (event_id, title, date, start, minutes, place, calendar, from_date, last_date,
                       cancel))

struct Drafted : PlanView {
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(Drafted, (PlanView), (speech))

Drafted DraftEvent(const Calendars& calendars, mcp::Call& call, const DraftArgs& args);

// Throws Error(kInvalid), naming the place, for a day that the synced calendars do not reach.
Date DateWithin(const Scene& scene, const std::optional<std::string>& text, Date otherwise,
                int days = 1, const std::string& place = "date");
// The same, and for one that has passed.
Date DateToCome(const Scene& scene, const std::optional<std::string>& text, Date otherwise,
                int days = 1, const std::string& place = "date");

void AddCalendarTools(mcp::Catalog& catalog, const Calendars& calendars);

}  // namespace kept::recovery

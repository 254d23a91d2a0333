// Adding, moving or cancelling one event.
#include "recovery/actions/calendar_terms.h"
#include "recovery/engine/slots.h"
#include "recovery/tools/calendar_tools.h"
#include "recovery/wording/wording.h"

namespace kept::recovery {
namespace {

// With no calendar named it is the first that can be written, or else Kept's own.
std::string CalendarMeant(const Scene& scene, const std::string& named) {
  const auto calendar = std::ranges::find_if(scene.calendars, [&](const CalendarState& one) {
    if (named.empty()) return one.is_writable && *one.account.id != connectors::kOwnCalendar;
    return named == *one.account.id || FoldCase(named) == FoldCase(*one.account.name);
  });
  if (calendar != scene.calendars.end()) return *calendar->account.id;
  if (named.empty() || named == connectors::kOwnCalendar) return connectors::kOwnCalendar;
  throw Error(Fault::kNotFound, "There is no such calendar.")
      .At("calendar")
      .Hint("get_calendar_events lists them.");
}

Minute StartOn(const Scene& scene, Date date, int time) {
  const Minute start = scene.zone.At(date, time);
  if (scene.zone.TimeOfDay(start) != time % kMinutesPerDay)
    throw Error(Fault::kInvalid, "The clocks go forward on {}, and skip {}.",
                scene.household.locale.Day(date), scene.household.locale.Time(time))
        .Coded("bad_time")
        .At("start")
        .Plain();
  if (start < scene.now)
    throw Error(Fault::kInvalid, "{} has passed. Give a later time or a date.", scene.When(start))
        .Coded("past")
        .At("start")
        .Plain();
  return start;
}

Event NewEventOf(const Scene& scene, const DraftArgs& args) {
  if (Trim(**args.title).empty())
    throw Error(Fault::kInvalid, "A new event needs a title.").Coded("missing").At("title");
  if (!*args.start && !*args.date)
    throw Error(Fault::kInvalid, "Say when it is.")
        .Coded("missing")
        .At("start")
        .Hint("Give start, or date alone for all day.");
  const Date date = DateToCome(scene, *args.date, scene.household.Today());
  Event event{.calendar_id = CalendarMeant(scene, *args.calendar),
              .all_day = !*args.start,
              .title = std::string(Trim(**args.title)),
              .location = *args.place};
  if (event.all_day) {
    const Date last = DateWithin(scene, *args.last_date, date, 1, "last_date");
    if (last < date) throw Error::In("last_date", "out_of_range", "is before its first day.");
    std::tie(event.start, event.end) =
        std::pair(scene.zone.At(date, 0), scene.zone.At(last + std::chrono::days(1), 0));
    return event;
  }
  if (*args.last_date && DateWithin(scene, *args.last_date, date, 1, "last_date") != date)
    throw Error::In("last_date", "invalid",
                    "is for an all-day event. Leave out start, or give minutes.");
  event.start = StartOn(scene, date, ParseTimeOfDay(**args.start, "start"));
  event.end = event.start + args.minutes->value_or(60);
  return event;
}

// Two adults, or two taps, may add the same thing.
void RequireNew(const Calendars& calendars, const Scene& scene, const Event& event) {
  for (const Event& other : calendars.agenda.Between(scene.household, event.start, event.end)) {
    if (other.start == event.start && other.end == event.end &&
        FoldCase(other.title) == FoldCase(event.title) && !scene.reader.Read(other).is_hidden)
      throw Error(Fault::kConflict, "That is in the calendar already.")
          .Coded("duplicate")
          .At("title")
          .Plain();
  }
}

std::optional<Event> EventOn(const Calendars& calendars, const Scene& scene,
                             const std::string& words, Date date) {
  for (Event& event : calendars.agenda.Between(scene.household, scene.zone.At(date, 0),
                                               scene.zone.At(date + std::chrono::days(1), 0))) {
    if (Words(event.title).HasEach(words) && !scene.reader.Read(event).is_hidden)
      return std::move(event);
  }
  return std::nullopt;
}

// A title and a day mean that day's, where it has one.
Event EventMeant(const Calendars& calendars, const Scene& scene, const DraftArgs& args) {
  const std::string& name = **args.event_id;
  if (auto stored = calendars.agenda.Find(scene.household, name);
      stored && !scene.reader.Read(*stored).is_hidden)
    return std::move(*stored);
  const bool is_pinned = *args.from_date || (*args.cancel && *args.date);
  const auto& day = *args.from_date ? *args.from_date : *args.date;
  if (!day) return scene.EventCalled(name);
  const Date date = DateToCome(scene, day, {}, 1, *args.from_date ? "from_date" : "date");
  if (auto found = EventOn(calendars, scene, name, date)) return std::move(*found);
  if (!is_pinned) return scene.EventCalled(name);
  throw Error(Fault::kNotFound, "Nothing on {} is called \"{}\".", scene.household.locale.Day(date),
              Shorten(name, 80))
      .Coded("unknown_event")
      .At("event_id")
      .Spoken("I can't find that on that day.");
}

Minute NewStartOf(const Scene& scene, const Event& event, const DraftArgs& args) {
  if (!*args.start && !*args.date)
    throw Error(Fault::kInvalid, "Say where it moves to.")
        .Coded("missing")
        .At("start")
        .Hint("Give start or date, or cancel.");
  if (args.minutes->value_or(event.end - event.start) != event.end - event.start ||
      (!args.place->empty() && *args.place != event.location))
    throw Error(
        Fault::kInvalid,
        "A move keeps the event's length and place. To change those, cancel it and add it again.")
        .Plain();
  if (event.all_day && *args.start)
    throw Error(Fault::kConflict, "That lasts all day, so it can move only to another date.")
        .At("start");
  const Date date = DateToCome(scene, *args.date,
                               std::max(scene.zone.DateOf(event.start), scene.household.Today()));
  const Minute start = event.all_day ? scene.zone.At(date, 0)
                                     : StartOn(scene, date,
                                               *args.start ? ParseTimeOfDay(**args.start, "start")
                                                           : scene.zone.TimeOfDay(event.start));
  if (start == event.start) throw Error(Fault::kInvalid, "It is already at that time.").At("start");
  return start;
}

// What its people have then. A run counts if they are on it, or nobody else is free for it.
Texts ClashesOf(const Calendars& calendars, const Scene& scene, Event event, Minute start) {
  if (event.all_day || event.is_free) return {};
  std::tie(event.start, event.end) = std::pair(start, start + event.end - event.start);
  const Date date = scene.zone.DateOf(start);
  const week::Picture picture = calendars.scenes.pictures.Of(scene.household, date, date);
  const Commitment changed = scene.reader.Read(event);
  Day day = scene.reader.DayOf(picture, event.start - 3 * 60, event.end + 3 * 60);
  Texts clashes;
  for (Commitment& other : day.commitments) {
    const week::Run* run = picture.FindRun(other.id);
    if (!event.id.empty() && week::EventOfRun(other.id) == event.id) continue;
    if (run != nullptr && !run->cover.on.empty()) day.HandOver(other.id, run->cover.on);
    const Texts adults = week::Among(other.people, picture.reader->roster.adults);
    const bool is_anothers = run != nullptr && week::Among(adults, changed.people) != adults;
    const bool overlaps = changed.start < other.end && other.start < changed.end &&
                          !week::Among(changed.people, other.people).empty();
    if (!is_anothers && (overlaps || (run != nullptr && Clash(day, changed, other))))
      clashes.push_back(fmt::format("{} at {}", other.title, scene.Time(other.start)));
  }
  for (const std::string& person : scene.picture.reader->Read(event).people) {
    if (picture.DayOf(person, date).IsGoneAt(event.start, event.end))
      clashes.push_back(scene.NameOf(person) + " being away");
  }
  return clashes;
}

}  // namespace

Drafted DraftEvent(const Calendars& calendars, mcp::Call& call, const DraftArgs& args) {
  if (args.event_id->has_value() == args.title->has_value() || (*args.cancel && *args.title))
    throw Error(Fault::kInvalid, "Say which event to move or cancel, or what to add.")
        .Coded("missing")
        .Hint("Give event_id to move or cancel an event, or title to add one.");
  const Scene scene = calendars.scenes.For(call.caller, args.event_id->value_or(""));
  if (scene.IsOffline(connectors::Service::kCalendar))
    throw Error(Fault::kFailed, "{}", connectors::OfflineMessage(connectors::Service::kCalendar))
        .Coded("offline")
        .Plain();
  const Event event = *args.title ? NewEventOf(scene, args) : EventMeant(calendars, scene, args);
  if (*args.title) RequireNew(calendars, scene, event);
  if (*args.cancel && event.end < scene.now)
    throw Error(Fault::kInvalid, "That event has passed.").Coded("past").At("event_id");
  const Change change = *args.title ? Change::kAdd : *args.cancel ? Change::kRemove : Change::kMove;
  const Minute start = change == Change::kMove ? NewStartOf(scene, event, args) : event.start;
  Draft draft = DraftOf(scene, TermsFor(scene, event, change, start), event,
                        *args.cancel ? Texts() : ClashesOf(calendars, scene, event, start));
  const std::string deed = draft.speech;
  const std::string plan_id =
      calendars.spine.ledger.Propose(call.caller, Capitalized(deed), {std::move(draft)}).plan_id;
  return {calendars.spine.View(call.caller, calendars.spine.GetPlan(call.caller, plan_id)),
          Offering(call.caller, "I can " + deed)};
}

}  // namespace kept::recovery

// What is said of the calendar.

#include <ranges>

#include "recovery/tools/week_tools.h"
#include "recovery/wording/wording.h"
#include "tools/skill.h"

namespace kept::recovery {
namespace {

using language::Cue;

std::optional<Speech> TellAgenda(Turn& turn, const Heard& heard) {
  EventsArgs args;
  if (heard.days) {
    args.days = std::min(366, static_cast<int>((heard.days->last - heard.days->first).count()) + 1);
    if (heard.days->first != turn.household.Today()) args.date = FormatDate(heard.days->first);
    if (heard.days->part != language::DayPart::kAny) args.part = heard.days->part;
  }
  if (heard.who.size() == 1) args.who = heard.who.front();
  return turn.Use(GetCalendarEvents, args).speech;
}

// The last of the days that they are next away.
std::optional<Speech> TellReturn(const Scene& scene, const Scenes& scenes, const std::string& who) {
  const Date today = scene.household.Today();
  const Date end = today + std::chrono::days(45);
  const week::Picture picture = scenes.pictures.DaysOf(scene.household, today, end);
  std::optional<Date> last;
  for (Date date = today; date <= end && (!last || date - *last == std::chrono::days(1)); ++date) {
    if (picture.DayOf(who, date).state == week::DayState::kAway) last = date;
  }
  if (!last) return fmt::format("I don't have {} down as away{}.", scene.NameOf(who), AsOf(scene));
  return fmt::format("{} is away through {}{}.", scene.NameOf(who),
                     DayWords(scene.household, *last), AsOf(scene));
}

std::optional<Speech> TellWhen(const Scenes& scenes, Turn& turn, const Heard& heard) {
  // It is also what refuses a speaker who may not read the calendar.
  std::optional<Speech> agenda = TellAgenda(turn, heard);
  const Scene scene = scenes.For(turn.caller());
  if (scene.IsOffline(connectors::Service::kCalendar) || scene.calendars.empty()) return agenda;
  if (heard.Has(Cue::kReturn) && heard.who.size() == 1 && (!heard.event || heard.event->all_day))
    return TellReturn(scene, scenes, heard.who.front());
  if (!heard.event) return fmt::format("I don't see that in the calendar{}.", AsOf(scene));
  const language::Event& event = *heard.event;
  turn.context.event = EventInMind{event.id, event.start};
  const Date first = scene.zone.DateOf(event.start);
  const Date last = scene.zone.DateOf(event.end - 1);
  const Locale& locale = scene.household.locale;
  const std::string when =
      !event.all_day  ? fmt::format("{}, until {}", scene.At(event.start), scene.Time(event.end))
      : first == last ? "on " + locale.Day(first)
                      : fmt::format("from {} through {}", locale.Day(first), locale.Day(last));
  return fmt::format("{} is {}{}.", event.title, when, AsOf(scene));
}

std::optional<Speech> AddEvent(Turn& turn, const Heard& heard) {
  DraftArgs args{.title = Shorten(heard.words, 190),
                 .date = FormatDate(heard.days->first),
                 .minutes = heard.minutes};
  if (heard.time) args.start = FormatTimeOfDay(*heard.time);
  if (!heard.days->IsOne()) args.last_date = FormatDate(heard.days->last);
  return turn.Use(DraftEvent, args).speech;
}

std::optional<Speech> MoveEvent(Turn& turn, const Heard& heard) {
  DraftArgs args{.event_id = heard.event->id, .date = FormatDate(*heard.to_date)};
  if (heard.time) args.start = FormatTimeOfDay(*heard.time);
  return turn.Use(DraftEvent, args).speech;
}

std::optional<Speech> CancelEvent(Turn& turn, const Heard& heard) {
  return turn.Use(DraftEvent, {.event_id = heard.event->id, .cancel = true}).speech;
}

// With no private titles.
void BriefModel(const Scenes& scenes, Turn& turn, Json& circumstances) {
  Caller outsider = turn.caller();
  outsider.is_linked = true;
  const Scene scene = scenes.For(outsider);
  Json& events = circumstances["events"] = Json::array();
  for (const week::Entry* entry : scene.entries | std::views::take(20)) {
    const EventView view = ViewOf(scene, *entry);
    events.push_back({{"event_id", entry->event.id}, {"title", *view.title}, {"when", *view.when}});
  }
}

}  // namespace

void AddEventTalk(Skill& skill, const Scenes& scenes) {
  skill.intents.insert(
      skill.intents.end(),
      {{"agenda", TellAgenda, "", "hear what's in the calendar {when}"},
       {"event.when", std::bind_front(TellWhen, std::cref(scenes)), "", "hear when {what} is"},
       {"event.add", AddEvent, "", "add {what} to the calendar {when}"},
       {"event.move", MoveEvent, "", "move {what} to {when}"},
       {"event.cancel", CancelEvent, "", "cancel {what} {when}"}});
  skill.brief_model = std::bind_front(BriefModel, std::cref(scenes));
}

}  // namespace kept::recovery

#include "core/text.h"
#include "departure/engine/day/board.h"
#include "recovery/recovery.h"
#include "recovery/views.h"
#include "today/attention.h"
#include "today/week.h"

namespace kept::today {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kEventsShown = 12;
constexpr std::size_t kNextEvents = 3;

enum class View { kToday, kTomorrow, kWeek };
constexpr auto NamesOf(View) { return Names("today", "tomorrow", "week"); }

struct TodayArgs {
  Defaulted<View, "week is what Kept has done in the last seven days."> view;
};
BOOST_DESCRIBE_STRUCT(TodayArgs, (), (view))

struct Setup {
  Field<bool, "Setting up was finished or dismissed."> done;
  Field<bool, "People are named."> people;
  Field<bool, "A morning is saved."> morning;
  Field<bool, "A calendar is connected."> calendar;
  Field<bool, "A folder is granted."> folder;
  Field<bool, "An adult's phone can be reached."> phone;
};
BOOST_DESCRIBE_STRUCT(Setup, (), (done, people, morning, calendar, folder, phone))

struct NextDeparture {
  Field<std::string, "Its date."> date;
  Field<std::string, "When to leave."> deadline;
  Field<std::string, "Whether it works."> headline;
  Field<bool, "By the plan."> on_time;
};
BOOST_DESCRIBE_STRUCT(NextDeparture, (), (date, deadline, headline, on_time))

struct Coming {
  Field<std::string, "\"Busy\" when it is private."> title;
  Field<std::string, "On the household's clock."> when;
};
BOOST_DESCRIBE_STRUCT(Coming, (), (title, when))

struct ScheduleView {
  Field<std::string, "For revoke_rule."> rule_id;
  Field<std::string, "What, and when."> summary;
  Field<std::string, "In UTC."> next_run;
  Field<std::optional<std::string>, "The last proven run."> last_good;
  Field<std::optional<std::string>, "What went wrong last time."> problem;
};
BOOST_DESCRIBE_STRUCT(ScheduleView, (), (rule_id, summary, next_run, last_good, problem))

struct Today {
  Field<std::string, "Today's."> date;
  Field<std::string, "The time of day."> now;
  Field<std::string, "The household's."> time_zone;
  Field<bool, "This is the simulated demo household."> demo;
  Field<Setup, "What has been set up."> setup;
  Field<std::optional<NextDeparture>, "The next one."> departure;
  Field<std::vector<Coming>, "The day's; the next three where it has fewer."> events;
  Field<std::optional<std::string>, "When a failing calendar was last read."> as_of;
  Field<std::vector<Item>, "The most pressing first."> attention;
  Field<std::vector<std::string>, "For the week: what was done and proven."> done;
  Field<std::vector<ScheduleView>, "Chores that run by themselves."> schedules;
  Field<bool, "The board shows a plain countdown."> countdown;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(Today, (),
                      (date, now, time_zone, demo, setup, departure, events, as_of, attention, done,
                       schedules, countdown, speech))

std::vector<ScheduleView> SchedulesOf(Home& home, const recovery::Scene& scene) {
  const std::vector<StandingRule> rules = home.spine.ledger.rules().List(scene.household);
  std::vector<ScheduleView> views;
  for (const chores::Schedule& schedule : home.chores.schedules().List(scene.household)) {
    const auto rule = std::ranges::find(rules, schedule.terms.Rule().key,
                                        [](const StandingRule& one) { return one.terms.key; });
    if (rule == rules.end()) continue;
    ScheduleView& view = views.emplace_back(ScheduleView{
        rule->id, schedule.terms.summary,
        FormatInstant(InstantOf(schedule.terms.when.NextAfter(scene.now, scene.zone)))});
    if (schedule.last_good) view.last_good = FormatInstant(InstantOf(*schedule.last_good));
    if (!schedule.problem.empty()) view.problem = schedule.problem;
  }
  return views;
}

// Gives the day's own events as they are said aloud.
std::vector<std::string> AddEvents(Home& home, const recovery::Scene& scene, const Caller& caller,
                                   Date day, Today& today) {
  const bool is_today = day == scene.zone.DateOf(scene.now);
  const Minute from = is_today ? scene.now : scene.zone.At(day, 0);
  const Minute to = scene.zone.At(day + std::chrono::days(1), 0);
  std::vector<std::string> spoken;
  for (const Event& event :
       home.desk.agenda.Between(scene.household, from, is_today ? to + 14 * kMinutesPerDay : to)) {
    if (today.events->size() >= (event.start < to ? kEventsShown : kNextEvents)) break;
    const recovery::EventView view = recovery::ViewOf(scene, caller, event);
    today.events->push_back({*view.title, *view.when});
    if (event.start < to) spoken.push_back(recovery::Spoken(scene, event));
  }
  return spoken;
}

std::string SpeechFor(const Today& today, View view, const std::string& leaving,
                      const std::vector<std::string>& events, const std::string& as_of) {
  const std::vector<Item>& items = *today.attention;
  const std::string pressing = items.empty() ? "" : AsOneSentence(*items.front().text) + " ";
  if (view == View::kWeek) {
    return pressing + (today.done->empty()
                           ? "I have nothing proven to show for this week."
                           : fmt::format("This week: {}.", JoinWords(*today.done, 4)));
  }
  const std::string_view day = view == View::kToday ? "Today" : "Tomorrow";
  std::vector<std::string> parts;
  if (!leaving.empty()) parts.push_back(leaving);
  if (!events.empty()) parts.push_back("there's " + JoinWords(events, 3));
  if (events.empty() && *today.setup->calendar)
    parts.emplace_back(as_of.empty() ? "the calendar is clear"
                                     : "I can't reach the calendar, which showed no events");
  const std::string plan =
      parts.empty() ? "" : fmt::format("{} {}{}.", day, fmt::join(parts, ", and "), as_of);
  if (view == View::kTomorrow)
    return plan.empty() ? "No morning or calendar tells me of tomorrow." : plan;
  if (items.size() > 1)
    return pressing +
           fmt::format("{} on the Today page.", Count(std::ssize(items) - 1, "more thing") +
                                                    (items.size() == 2 ? " is" : " are"));
  return std::string(Trim((pressing.empty() ? "Nothing needs you. " : pressing) + plan));
}

Today GetToday(Home& home, mcp::Call& call, const TodayArgs& args) {
  const std::string& household = call.caller.household;
  const recovery::Scene scene = recovery::SceneFor(home.desk, call);
  const Preferences preferences = home.desk.notifier.GetPreferences(household);
  const auto morning = home.departure.mornings.Current(household);
  const Date date = scene.zone.DateOf(scene.now);
  Today today{
      FormatDate(date), scene.zone.Format(scene.now), scene.zone.name(), call.caller.IsDemo(),
      Setup{*preferences.setup_done || call.caller.IsDemo(),
            scene.members.size() > 1 || scene.members.front().name != "Owner", morning.has_value(),
            !scene.calendars.empty(), !home.spine.households.folders.List(household).empty(),
            !home.phones.List(household).empty()}};
  const Date day = date + std::chrono::days(*args.view == View::kTomorrow ? 1 : 0);
  std::string leaving;
  if (morning) {
    const departure::Day& next = morning->day;
    const Minute now = home.departure.mornings.Now(household, next);
    today.departure = NextDeparture{FormatDate(next.date), next.zone.Format(next.state.deadline),
                                    departure::HeadlineAt(next, morning->outlook, now),
                                    morning->outlook.HasPlan()};
    if (next.date == day && next.state.deadline >= scene.now)
      leaving = "you leave at " + next.zone.Spoken(next.state.deadline);
  }
  const std::vector<std::string> events = AddEvents(home, scene, call.caller, day, today);
  const std::string as_of = recovery::AsOf(scene);
  if (as_of.starts_with(", as of ")) today.as_of = as_of.substr(8);
  const bool is_week = *args.view == View::kWeek;
  const auto receipts = is_week ? RecentReceipts(home, household, 7 * 24h, 600)
                                : RecentReceipts(home, household, 24h, 60);
  today.attention = NeedingAttention(home, scene, morning, receipts);
  if (is_week) today.done = WhatWasDone(home, household, receipts);
  today.schedules = SchedulesOf(home, scene);
  today.countdown = *preferences.countdown;
  today.speech = recovery::Said(household, SpeechFor(today, *args.view, leaving, events, as_of));
  return today;
}

}  // namespace

void AddTodayTool(mcp::Catalog& catalog, Home& home) {
  AddTool(
      catalog,
      {.name = "get_today",
       .title = "What do I need to know?",
       .description = "The household at a glance: the next departure, what is at risk, what "
                      "awaits approval, and what failed. Also \"what have you done this week?\"",
       .skill = "today",
       .any_of = {Scope::kRead}},
      home, GetToday);
  AddTopicResource(catalog, Topic::kToday, "What the household should know now.", "get_today");
}

}  // namespace kept::today

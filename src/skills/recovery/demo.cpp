#include "recovery/demo.h"

#include "agenda/ical/content.h"
#include "agenda/ical/values.h"
#include "core/text.h"
#include "kDemoJson.h"
#include "language/times.h"
#include "recovery/report.h"

namespace kept::recovery {
namespace {

struct DemoEvent {
  std::string title;
  std::string start;
  int minutes = 0;
  std::string place;
  People people;
  std::optional<int> reminder_minutes;
};
BOOST_DESCRIBE_STRUCT(DemoEvent, (), (title, start, minutes, place, people, reminder_minutes))

struct Scenario : ScenarioView {
  std::string now;
  std::vector<DemoEvent> events;
  DisruptionKind kind = DisruptionKind::kCommuteDelay;
  std::string who;
  int delay_minutes = 0;
  std::string source;
  std::optional<std::string> deadline;
  std::optional<double> budget;
  std::vector<Offer> offers;
};
BOOST_DESCRIBE_STRUCT(Scenario, (ScenarioView),
                      (now, events, kind, who, delay_minutes, source, deadline, budget, offers))

struct Demo {
  std::string date;
  Profile profile;
  std::vector<Contact> contacts;
  std::vector<Scenario> scenarios;
};
BOOST_DESCRIBE_STRUCT(Demo, (), (date, profile, contacts, scenarios))

const Demo& TheDemo() {
  static const auto kDemo = FromJson<Demo>(ParseJson(embedded::kDemoJson));
  return kDemo;
}

connectors::CalendarObject ObjectOf(const DemoEvent& event, Minute start) {
  const auto stamp = [](Minute minute) {
    return ical::FormatStamp({.wall = ical::Seconds{minute} * 60, .is_utc = true});
  };
  ical::Component entry{.name = "VEVENT"};
  entry.Set("UID", PlaceKey(event.title));
  entry.Set("SUMMARY", ical::EscapeText(event.title));
  entry.Set("LOCATION", ical::EscapeText(event.place));
  entry.Set("DTSTART", stamp(start));
  entry.Set("DTEND", stamp(start + event.minutes));
  entry.Set("CATEGORIES", fmt::format("{}", fmt::join(event.people, ",")));
  if (event.reminder_minutes) {
    entry.children.push_back({.name = "VALARM"});
    entry.children.back().Set("ACTION", "DISPLAY");
    entry.children.back().Set("TRIGGER;VALUE=DATE-TIME", stamp(start - *event.reminder_minutes));
  }
  return {PlaceKey(event.title), "first",
          ical::Serialize({.name = "VCALENDAR", .children = {entry}})};
}

void WithdrawEverything(Ledger& ledger, const std::string& household) {
  for (const Plan& plan : ledger.PendingPlans(household)) {
    if (Contains({kCalendarChange, kMessage, kBooking}, plan.actions.front().draft.kind))
      ledger.Withdraw(household, plan.id, "The demo was reset after the preview.");
  }
}

}  // namespace

std::vector<ScenarioView> ListScenarios() {
  return {TheDemo().scenarios.begin(), TheDemo().scenarios.end()};
}

void PlayScenario(Desk& desk, ScenarioName name, connectors::Mishap fault) {
  const std::scoped_lock lock(desk.planning);
  const std::string household(kDemoHousehold);
  const Demo& demo = TheDemo();
  const Scenario& scenario =
      *std::ranges::find(demo.scenarios, name, [](const Scenario& one) { return *one.scenario; });
  const auto at = [&](const std::string& time) {
    return desk.Zone(household).At(ParseDate(demo.date, "date"), ParseTimeOfDay(time, "time"));
  };
  WithdrawEverything(desk.spine.ledger, household);
  Switches& switches = desk.spine.households.switches;
  std::vector<std::string> switched_off;
  for (const std::string_view service : NamesOf(connectors::Service{})) {
    if (!switches.IsOffline(household, service)) continue;
    switches.SetOffline(household, switched_off.emplace_back(service), false);
  }
  // The first play is no reset: it only fills the demo in.
  if (desk.records.GetDemo()) switched_off.clear();
  std::vector<connectors::CalendarObject> objects;
  objects.reserve(scenario.events.size());
  for (const DemoEvent& event : scenario.events)
    objects.push_back(ObjectOf(event, at(event.start)));
  desk.services.simulation().Restart(objects, fault);
  desk.notifier.Clear(household);
  desk.contacts.Replace(household, demo.contacts);
  desk.agenda.SyncAll(household, InstantOf(at(scenario.now)), {});
  desk.records.RestartDemo({std::string(NameOf(name)), fault, at(scenario.now)});
  desk.records.SetProfile(household, demo.profile);

  Situation situation = Locate(Scene(desk, household).day, {.kind = scenario.kind,
                                                            .who = scenario.who,
                                                            .minutes = scenario.delay_minutes,
                                                            .source = scenario.source});
  situation.is_measured = true;
  situation.budget = scenario.budget;
  situation.offers = scenario.offers;
  if (scenario.deadline) situation.deadline = at(*scenario.deadline);
  desk.records.PutSituation(household, situation, true);
  for (const std::string& service : switched_off) switches.SetOffline(household, service, true);
}

void PrepareDemo(Desk& desk, const std::string& household) {
  if (household != kDemoHousehold) return;
  const std::scoped_lock lock(desk.planning);
  if (!desk.records.GetDemo())
    PlayScenario(desk, ScenarioName::kPickupAtRisk, connectors::Mishap::kNone);
}

}  // namespace kept::recovery

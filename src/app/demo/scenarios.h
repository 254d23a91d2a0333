#pragma once

// The demo's delays. They are data, in stories.json.

#include "notify/contacts.h"
#include "recovery/locate.h"
#include "recovery/story.h"

namespace kept::demo {

struct ScenarioEvent {
  std::string title;
  std::string start;
  int minutes = 0;
  std::string place;
  Texts people;  // the owner first
  std::optional<int> reminder_minutes;
  std::optional<int> day;  // after the stories' date
};
BOOST_DESCRIBE_STRUCT(ScenarioEvent, (),
                      (title, start, minutes, place, people, reminder_minutes, day))

// It befalls the owner.
struct Scenario : recovery::ScenarioView {
  std::string now;
  std::vector<ScenarioEvent> events;
  recovery::DisruptionKind kind = recovery::DisruptionKind::kCommuteDelay;
  int delay_minutes = 0;
  std::string source;
  std::optional<std::string> deadline;
  std::optional<double> budget;
  std::vector<recovery::Offer> offers;
};
BOOST_DESCRIBE_STRUCT(Scenario, (recovery::ScenarioView),
                      (now, events, kind, delay_minutes, source, deadline, budget, offers))

struct Stories {
  std::string date;
  recovery::Profile profile;
  std::vector<Contact> contacts;
  std::vector<Scenario> scenarios;
  std::vector<ScenarioEvent> week;  // the days after, in every scenario

  const Scenario& Called(recovery::ScenarioName name) const;
};
BOOST_DESCRIBE_STRUCT(Stories, (), (date, profile, contacts, scenarios, week))

const Stories& TheStories();

// As a calendar would hold it.
connectors::CalendarObject ObjectOf(const ScenarioEvent& event, Minute start);

}  // namespace kept::demo

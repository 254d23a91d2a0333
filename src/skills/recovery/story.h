#pragma once

// The scenario that a simulated household is playing. They are data, and run on the same engine.

#include "connectors/kinds/simulation.h"

namespace kept::recovery {

enum class ScenarioName {
  kPickupAtRisk,
  kFlightDelayed,
  kFlightCancelled,
  kDeliveryLate,
  kMeetingOverrun
};
constexpr auto NamesOf(ScenarioName) {
  return Names("pickup_at_risk", "flight_delayed", "flight_cancelled", "delivery_late",
               "meeting_overrun");
}

struct ScenarioView {
  Field<ScenarioName, "For set_demo_scenario."> scenario;
  Field<std::string, "For people."> title;
  Field<std::string, "A sample request."> request;
};
BOOST_DESCRIBE_STRUCT(ScenarioView, (), (scenario, title, request))

struct Story {
  Field<ScenarioName, "The demo's."> scenario;
  Field<connectors::Mishap, "What is set to go wrong in it."> fault;
  Defaulted<std::vector<ScenarioView>, "All of the demo's."> scenarios;
};
BOOST_DESCRIBE_STRUCT(Story, (), (scenario, fault, scenarios))

// Nothing for a household that plays none.
using StoryOf = std::function<std::optional<Story>(const std::string& household)>;

}  // namespace kept::recovery

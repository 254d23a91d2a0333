#pragma once

// The demo household's scenarios. They are data, in demo.json, and run on the same engine.

#include "recovery/desk.h"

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

std::vector<ScenarioView> ListScenarios();

// Puts the simulated world at a scenario's start. What awaited approval goes stale.
void PlayScenario(Desk& desk, ScenarioName name, connectors::Mishap fault);

// Plays the first scenario if this is the demo and none has been. That waits until the demo is
// used, so that it costs a real household nothing.
void PrepareDemo(Desk& desk, const std::string& household);

}  // namespace kept::recovery

#pragma once

#include "connectors/connector.h"
#include "store/database.h"

namespace kept::connectors {

enum class Mishap { kNone, kProviderFails, kReadBackFails, kContactDeclines, kContactSilent };
constexpr auto NamesOf(Mishap) {
  return Names("none", "provider_fails", "read_back_fails", "contact_declines", "contact_silent");
}

inline constexpr const char* kSimulatedKind = "simulated";

// An outside world of a household's own: a calendar, an outbox and providers that take bookings. It
// is stored, so it can be read back, and nothing in it leaves the machine.
Connector Simulation(Database& database);

// A mishap befalls the first provider, read-back or contact that it can.
void RestartSimulation(Database& database, const std::string& household,
                       const std::vector<CalendarObject>& events, Mishap mishap);

}  // namespace kept::connectors

#pragma once

// Estimates from outside. Each call waits for the network, and throws Error(kFailed).

#include <stop_token>

#include "connectors/account.h"
#include "core/time_zone.h"

namespace kept::connectors {

struct Position {
  double latitude = 0;
  double longitude = 0;
};

struct TravelTime {
  int minutes = 0;
  std::optional<Instant> measured_at;
};

inline bool IsTravelTime(double minutes) { return minutes >= 0 && minutes < 10'000; }

TravelTime ReadDrivingTime(const Account& tomtom, Position from, Position to,
                           const std::stop_token& stop);
TravelTime ReadTravelSensor(const Account& account, const std::string& entity,
                            const std::stop_token& stop);

struct FlightStatus {
  int late_minutes = 0;
  bool may_be_cancelled = false;  // AeroAPI says only that it has stopped tracking the flight
  bool landed = false;
};

// Of the leg that leaves nearest to `departure`; nothing if none leaves within half a day of it.
std::optional<FlightStatus> ReadFlight(const Account& aeroapi, const std::string& ident,
                                       Instant departure, const std::stop_token& stop);

struct ParcelStatus {
  std::string status;
  std::optional<Instant> due_by;
};

// Registering a number uses up one of the month's; asking about it does not.
void RegisterParcel(const Account& account, const std::string& number, const std::stop_token& stop);
// Nothing when the number is not registered.
std::optional<ParcelStatus> ReadParcel(const Account& account, const std::string& number,
                                       const std::stop_token& stop);

}  // namespace kept::connectors

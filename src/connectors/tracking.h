#pragma once

#include <optional>
#include <string>

#include "core/clock.h"

namespace kept::connectors {

// Estimates from outside.

struct Position {
  double latitude = 0;
  double longitude = 0;
};

struct TravelTime {
  int minutes = 0;
  std::optional<Instant> measured_at;
};

inline bool IsTravelTime(double minutes) { return minutes >= 0 && minutes < 10'000; }

struct FlightStatus {
  int late_minutes = 0;
  bool may_be_cancelled = false;  // a service may say only that it has stopped tracking the flight
  bool landed = false;
};

struct ParcelStatus {
  std::string status;
  std::optional<Instant> due_by;
  bool is_delivered = false;
};

}  // namespace kept::connectors

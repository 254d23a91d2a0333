#pragma once

#include "recovery/scene.h"

namespace kept::recovery {

// Fresh readings for the trips, flights and parcels ahead, from the services that the household has
// connected. Each is asked no more often than its free quota bears, scaled by `pace`.
std::vector<Reading> TakeReadings(connectors::Services& services, const Scene& scene, double pace,
                                  const std::stop_token& stop);

}  // namespace kept::recovery

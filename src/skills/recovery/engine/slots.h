#pragma once

#include "recovery/engine/day.h"

namespace kept::recovery {

inline constexpr int kSlotMinutes = 5;

// Whether someone is in both, and cannot get from the one to the other in time.
bool Clash(const Day& day, const Commitment& a, const Commitment& b);

// The first commitment that `changed` clashes with, and did not in `before`. Those in `ignored` are
// about to move themselves.
const Commitment* FindNewClash(const Day& before, const Day& day, const Commitment& changed,
                               const std::vector<std::string>& ignored = {});

// Later starts for a commitment, earliest first, that make no new clash and that everyone can reach
// in spite of the disruption.
std::vector<Minute> FindSlots(const Day& before, const Day& day, const Disruption& disruption,
                              const std::string& id, const std::vector<std::string>& ignored,
                              std::size_t most);

}  // namespace kept::recovery

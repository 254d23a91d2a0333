#pragma once

#include "departure/actions/day_action.h"
#include "departure/actions/week_action.h"
#include "tools/spine.h"

namespace kept::departure {

// The skill that gets the household out of the door. Safe to share between threads.
struct Departure {
  // Adds its kinds of action to the ledger, and its tools and resource to the catalog. It must
  // outlive their use.
  Departure(Database& database, Spine& the_spine, const Clock& clock, const OnChange& on_change,
            mcp::Catalog& catalog);

  Spine& spine;
  Mornings mornings;
  // Held from a report's preview to its receipt, so that twenty taps make one change.
  std::mutex reporting;
  const std::shared_ptr<DayAction> days;
  const std::shared_ptr<WeekAction> weeks;
};

void AddMorningTools(mcp::Catalog& catalog, Departure& departure);
void AddRoutineTools(mcp::Catalog& catalog, Departure& departure);

}  // namespace kept::departure

#pragma once

#include "chores/chores.h"
#include "departure/departure.h"
#include "mcp/typed_tool.h"
#include "recovery/desk.h"

namespace kept::today {

// The skills that a day is made of. They outlive whatever holds this.
struct Home {
  Spine& spine;
  chores::Chores& chores;
  departure::Departure& departure;
  recovery::Desk& desk;
  Phones& phones;
  // What has been seen or offered already, so that it is offered once.
  Shelf memory;
};

void AddTodayTool(mcp::Catalog& catalog, Home& home);
void AddPreferenceTool(mcp::Catalog& catalog, Notifier& notifier);

}  // namespace kept::today

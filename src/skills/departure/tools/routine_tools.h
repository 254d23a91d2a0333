#pragma once

#include "departure/actions/week_action.h"
#include "tools/spine.h"

namespace kept::departure {

struct Routines {
  const Weeks& weeks;
  const Mornings& mornings;
  const WeekAction& action;
  Spine& spine;
};

struct RoutineDraft : PlanView {
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(RoutineDraft, (PlanView), (speech))

RoutineDraft DraftRoutine(const Routines& routines, mcp::Call& call, const WeekChanges& given);

void AddRoutineTools(mcp::Catalog& catalog, const Routines& routines);

}  // namespace kept::departure

#pragma once

// From a person's words to steps. They are validated like any client's, and can only propose.

#include "chores/engine/steps.h"
#include "connectors/model.h"
#include "mcp/call.h"

namespace kept::chores {

// Those of all the readings, or none. Throws Error(kInvalid), saying what was not understood.
std::vector<PlannedStep> PlanFrom(const std::vector<language::Reading>& readings,
                                  const Surroundings& around);

// Nothing when there is no model. `guide` tells it of the steps.
std::optional<connectors::ModelAnswer> AskForSteps(connectors::Models& models,
                                                   const mcp::Call& call, const std::string& task,
                                                   const Surroundings& around,
                                                   const std::string& guide,
                                                   std::optional<int> wait_ms);

}  // namespace kept::chores

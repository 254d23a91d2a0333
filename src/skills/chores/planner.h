#pragma once

// From a person's words to steps. They are validated like any client's, and can only propose.

#include "chores/engine/rule_planner.h"
#include "connectors/model.h"
#include "tools/turn.h"

namespace kept::chores {

std::vector<language::Name> FolderNames(const std::vector<Folder>& granted);

// The steps of one request, as the interpreter heard it. Throws MissingDetail, or Error.
std::vector<PlannedStep> PlanAsHeard(const Heard& heard, const Surroundings& around);
// By the fixed phrases, which are read most exactly, or else by the interpreter where it is sure.
// Throws Error.
std::vector<PlannedStep> PlanFromWords(const std::string& task, const Surroundings& around);

// Nothing when the request is negated, or there is no model. `guide` tells it of the steps.
std::optional<connectors::ModelAnswer> AskForSteps(connectors::Models& models,
                                                   const mcp::Call& call, const std::string& task,
                                                   const Surroundings& around,
                                                   const std::string& guide,
                                                   std::optional<int> wait_ms);

}  // namespace kept::chores

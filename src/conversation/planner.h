#pragma once

#include "chores/engine/planner.h"
#include "connectors/model.h"
#include "language/interpreter.h"

namespace kept::conversation {

using namespace language;

// Thrown by whatever needs one more detail. Its message is the question.
struct MissingDetail : std::runtime_error {
  using std::runtime_error::runtime_error;
};

std::vector<Name> NamesOf(const chores::Surroundings& around);

// A chore as it was heard, in the fixed phrases that the rules plan from. Throws MissingDetail.
std::string AsFixedPhrase(const Reading& reading, const chores::Surroundings& around);

// run_task's planner: the fixed phrases, then the interpreter, then the model if there is one.
chores::Planner MakePlanner(connectors::Models& models);

}  // namespace kept::conversation

#pragma once

#include "departure/engine/morning/result.h"

namespace kept::departure {

// The first rule that a result's plan breaks, if any. It reads the morning as the household wrote
// it, and shares no code with the solver.
std::optional<std::string> FaultIn(const Morning& morning, const SolveResult& result);

}  // namespace kept::departure

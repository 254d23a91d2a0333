#pragma once

#include "departure/engine/morning/compile.h"

namespace kept::departure {

// One sentence on why a conflict's tasks cannot fit, for a parent in a hurry.
std::string Explain(const Morning& morning, const Compiled& compiled, TaskSet conflict);

}  // namespace kept::departure

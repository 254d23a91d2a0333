#pragma once

#include "departure/engine/morning/compile.h"
#include "departure/engine/morning/result.h"

namespace kept::departure {

// The plainest reason why a conflict's tasks cannot fit.
Crux CruxOf(const Morning& morning, const Compiled& compiled, TaskSet conflict);

}  // namespace kept::departure

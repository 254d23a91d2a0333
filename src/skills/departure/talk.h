#pragma once

#include "departure/mornings.h"
#include "tools/skill.h"

namespace kept::departure {

// What can be said about the morning, and the names that it is said in.
void AddTalk(Skill& skill, Mornings& mornings, Ledger& ledger);

}  // namespace kept::departure

#pragma once

#include "departure/mornings.h"
#include "tools/skill.h"

namespace kept::departure {

// What can be said about the morning.
void AddTalk(Skill& skill, Mornings& mornings, Ledger& ledger);
// The routines that it can be said of.
void AddRoutines(const Mornings& mornings, const Household& given, language::Setting& setting);

}  // namespace kept::departure

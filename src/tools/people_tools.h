#pragma once

#include "tools/access.h"

namespace kept {

struct Roll {
  const Access& access;
  const Households& households;
  const std::vector<Skill>& skills;  // which say what goes with a person
};

// Adding, changing and removing people.
void AddPeopleTools(mcp::Catalog& catalog, const Roll& roll);

}  // namespace kept

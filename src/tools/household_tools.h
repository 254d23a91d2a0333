#pragma once

#include "household/folders.h"
#include "tools/spine.h"

namespace kept {

struct Premises {
  Database& database;
  Households& households;
  Folders& folders;
};

// The household's own settings and its granted folders.
void AddHouseholdTools(mcp::Catalog& catalog, const Premises& premises);

}  // namespace kept

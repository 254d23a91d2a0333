#pragma once

#include "household/folders.h"
#include "tools/spine.h"

namespace kept {

struct Premises {
  Database& database;
  Households& households;
  Folders& folders;
  // A disk that is unplugged can leave an empty folder behind.
  std::function<bool(const std::string& household, const Folder& folder)> has_lost_its_disk;
};

// The household's own settings and its granted folders.
void AddHouseholdTools(mcp::Catalog& catalog, const Premises& premises);

}  // namespace kept

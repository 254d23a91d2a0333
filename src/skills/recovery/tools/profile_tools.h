#pragma once

#include "mcp/catalog.h"
#include "recovery/scene.h"

namespace kept::recovery {

struct Limits {
  const Scenes& scenes;
  Records& records;
  const Contacts& contacts;
  Rules& rules;
};

void AddProfileTools(mcp::Catalog& catalog, const Limits& limits);

}  // namespace kept::recovery

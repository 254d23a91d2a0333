#pragma once

#include "mcp/catalog.h"

namespace kept {

// The MCP Apps views. One document serves them all, and picks its view by the result it is given.
void AddCardResources(mcp::Catalog& catalog);

}  // namespace kept

#pragma once

// The methods that serve the catalog. They are the same under every protocol version.

#include "mcp/catalog.h"
#include "mcp/exchange.h"

namespace kept::mcp {

struct Method {
  // Returns the result, or throws RpcError.
  Json (*serve)(const Catalog&, const Exchange&, Call&);
  bool quick;  // it never waits
};

std::optional<Method> FindMethod(const Catalog& catalog, const Message& request);

}  // namespace kept::mcp

#include "mcp/catalog.h"

#include <algorithm>

namespace kept::mcp {

Json TextBlock(std::string_view text) { return {{"type", "text"}, {"text", text}}; }

const Tool* Catalog::FindTool(std::string_view name) const {
  const auto found =
      std::ranges::find_if(tools, [&](const Tool& tool) { return tool.info.name == name; });
  return found == tools.end() ? nullptr : &*found;
}

}  // namespace kept::mcp

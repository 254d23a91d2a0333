#include "mcp/catalog.h"

#include <algorithm>

#include "core/error.h"

namespace kept::mcp {

Json TextBlock(std::string_view text) { return {{"type", "text"}, {"text", text}}; }

const Tool* Catalog::FindTool(std::string_view name) const {
  const auto found =
      std::ranges::find_if(tools, [&](const Tool& tool) { return tool.info.name == name; });
  return found == tools.end() ? nullptr : &*found;
}

void RequireAllowed(const ToolInfo& tool, const Caller& caller) {
  if (tool.demo_only && !caller.IsDemo()) {
    throw Error(Fault::kForbidden,
                "{} is for the demo household only. Use a credential made with --demo.", tool.name);
  }
  if (!caller.scopes.HasAny(tool.any_of)) {
    throw Error(Fault::kForbidden,
                "{} takes a scope that this credential lacks ({}). Ask the owner.", tool.name,
                tool.any_of.ToText());
  }
}

}  // namespace kept::mcp

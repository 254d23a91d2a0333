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

ToolResult Catalog::Run(const Tool& tool, Call& call, const Json& arguments) const {
  const auto began = std::chrono::steady_clock::now();
  const auto finish = [&](bool ok, std::string_view text) {
    const auto took = std::chrono::steady_clock::now() - began;
    observe({call.caller, tool.info.name, arguments, ok, text,
             std::chrono::ceil<std::chrono::microseconds>(took)});
  };
  try {
    RequireAllowed(tool.info, call.caller);
    ToolResult result = tool.run(call, arguments);
    const std::string text = DumpJson(result.structured);
    finish(true, text);
    if (result.content.is_null()) result.content.push_back(TextBlock(text));
    return result;
  } catch (const Error& error) {
    finish(false, error.what());
    throw;
  }
}

void Catalog::RequireAllowed(const ToolInfo& tool, const Caller& caller) const {
  if (tool.demo_only && !caller.IsDemo()) {
    throw Error(Fault::kForbidden,
                "{} is for the demo household only. Use a credential made with --demo.", tool.name);
  }
  if (!caller.scopes.HasAny(tool.any_of)) {
    throw Error(Fault::kForbidden,
                "{} takes a scope that this credential lacks ({}). Ask the owner.", tool.name,
                tool.any_of.ToText());
  }
  admit(tool, caller);
}

}  // namespace kept::mcp

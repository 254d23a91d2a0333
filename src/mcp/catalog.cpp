#include "mcp/catalog.h"

#include <algorithm>

#include "core/error.h"
#include "mcp/abridge.h"
#include "mcp/lenience.h"

namespace kept::mcp {

Json TextBlock(std::string_view text) { return {{"type", "text"}, {"text", text}}; }

ToolResult RunForClient(const Tool& tool, Call& call, Json arguments, std::string& written) {
  Unquote(arguments, tool.input_schema);
  const bool wants_detail = Member(arguments, "detail") == true;
  if (tool.output_schema.is_object() && Member(arguments, "detail").is_boolean())
    arguments.erase("detail");
  ToolResult result = tool.run(call, arguments);
  written = DumpJson(result.structured);
  const bool reads = tool.info.effect == Effect::kReadOnly ||
                     (tool.info.reads_without_arguments && arguments.empty());
  if (!wants_detail && result.structured.is_object())
    Abridge(tool.info, reads ? kMaxReadBytes : kMaxActionBytes, result.structured, written);
  return result;
}

const Tool* Catalog::FindTool(std::string_view name) const {
  const auto found =
      std::ranges::find_if(tools, [&](const Tool& tool) { return tool.info.name == name; });
  return found == tools.end() ? nullptr : &*found;
}

const Tool& Catalog::ToolWith(void (*handler)()) const {
  const auto found = std::ranges::find(tools, handler, &Tool::handler);
  if (found == tools.end()) throw std::logic_error("A tool was used that no skill offers.");
  return *found;
}

std::string Catalog::Observed(const ToolInfo& tool, const Caller& caller, const Json& arguments,
                              bool is_spoken, const std::function<std::string()>& run) const {
  const auto began = std::chrono::steady_clock::now();
  const auto finish = [&](bool ok, std::string_view text) {
    const auto took = std::chrono::steady_clock::now() - began;
    const FinishedCall call{caller,
                            tool,
                            arguments,
                            is_spoken,
                            ok,
                            text,
                            std::chrono::ceil<std::chrono::microseconds>(took)};
    for (const Observer& observe : observers) observe(call);
  };
  try {
    RequireAllowed(tool, caller);
    std::string text = run();
    finish(true, text);
    return text;
  } catch (const Error& error) {
    finish(false, error.what());
    throw;
  }
}

ToolResult Catalog::Run(const Tool& tool, Call& call, const Json& arguments) const {
  ToolResult result;
  std::string text = Observed(tool.info, call.caller, arguments, false, [&] {
    std::string written;
    result = RunForClient(tool, call, arguments, written);
    return written;
  });
  if (result.content.is_null()) result.structured = std::move(text);
  return result;
}

void Catalog::RequireAllowed(const ToolInfo& tool, const Caller& caller) const {
  if (!tool.IsIn(caller.household)) {
    throw Error(Fault::kForbidden,
                "{0} is for the {1} household only. Use a credential made with --{1}.", tool.name,
                tool.only_for)
        .Worded("That is not for this household.");
  }
  if (!caller.scopes.HasAny(tool.any_of)) {
    throw Error(Fault::kForbidden,
                "{} takes a scope that this credential lacks ({}). Ask the owner.", tool.name,
                tool.any_of.ToText())
        .Worded("That can't be done from here. Ask a grown-up.")
        .Coded("needs_scope");
  }
  for (const Guard& guard : guards) guard(tool, caller);
}

}  // namespace kept::mcp

#pragma once

#include <fmt/format.h>

#include <chrono>
#include <functional>
#include <optional>
#include <vector>

#include "mcp/call.h"

namespace kept::mcp {

enum class Effect {
  kReadOnly,
  kAdds,     // changes something, and destroys nothing
  kChanges,  // may move, remove or revoke
};

// The MCP Apps view that shows a tool's result on a screen.
enum class Card { kNone, kDeparture, kOptions, kReceipt, kNearMiss };
constexpr auto NamesOf(Card) { return Names("", "departure", "options", "receipt", "near-miss"); }
inline constexpr std::string_view kCardScheme = "ui://";
inline std::string UriOf(Card card) { return fmt::format("{}kept/{}", kCardScheme, NameOf(card)); }

struct ToolInfo {
  std::string name;
  std::string title;
  std::string description;
  std::string skill;  // empty for a tool that every endpoint has
  Scopes any_of;
  Effect effect = Effect::kReadOnly;
  bool open_world = false;
  bool demo_only = false;
  Card card = Card::kNone;
  // Whether a call is short and never waits, for a disk sync or anything else. If so it runs on the
  // network thread, which spares it two thread switches.
  bool (*quick)(const Json& arguments) = [](const Json&) { return false; };
};

struct ToolResult {
  Json content;     // content blocks; when null, the structured result as text
  Json structured;  // null when the tool has no output schema
};

struct Tool {
  ToolInfo info;
  Json input_schema;
  Json output_schema;
  // An Error that it throws becomes a result with isError.
  std::function<ToolResult(Call&, const Json& arguments)> run;
};

struct ResourceContent {
  std::string mime_type;
  std::string bytes;
  bool is_text = true;
};

// Resources take the read scope.
struct Resource {
  std::string uri;  // with "{", a template that serves every URI starting as it does up to there
  std::string name;
  std::string description;
  std::string mime_type;
  std::string skill;
  // Given what follows a template's fixed start. Throws Error(kNotFound) and the like.
  std::function<ResourceContent(Call&, const std::string& rest)> read;

  bool IsTemplate() const { return uri.find('{') != std::string::npos; }
};

struct PromptArgument {
  std::string name;
  std::string description;
  std::function<std::vector<std::string>(const Caller&)> choices;
};

// Every argument is required.
struct Prompt {
  std::string name;
  std::string description;
  std::string skill;
  std::vector<PromptArgument> arguments;
  // Returns content blocks, each of which becomes a message from the user.
  std::function<Json(Call&, const Json& arguments)> get;
};

Json TextBlock(std::string_view text);

struct FinishedCall {
  const Caller& caller;
  std::string_view tool;
  const Json& arguments;
  bool ok;
  std::string_view result;
  std::chrono::microseconds took;
};

// All that a server offers. It is filled at start-up and only read afterwards.
struct Catalog {
  std::string instructions;
  std::vector<Tool> tools;
  std::vector<Resource> resources;
  std::vector<Prompt> prompts;

  // May throw Error, to refuse a call that the caller's scopes allow.
  std::function<void(const ToolInfo&, const Caller&)> admit = [](const ToolInfo&, const Caller&) {};
  // Told of each tools/call, perhaps on a network thread.
  std::function<void(const FinishedCall&)> observe = [](const FinishedCall&) {};

  const Tool* FindTool(std::string_view name) const;
  // Runs a tool as a client's call would: allowed, observed, and with what it throws passed on.
  ToolResult Run(const Tool& tool, Call& call, const Json& arguments) const;
  // Throws Error(kForbidden) when the tool is not for this caller.
  void RequireAllowed(const ToolInfo& tool, const Caller& caller) const;
};

// An endpoint for no skill in particular has them all.
inline bool Serves(std::string_view endpoint_skill, std::string_view skill) {
  return endpoint_skill.empty() || skill.empty() || endpoint_skill == skill;
}

}  // namespace kept::mcp

#pragma once

#include <fmt/format.h>

#include <chrono>
#include <functional>
#include <optional>
#include <vector>

#include "core/changes.h"
#include "mcp/call.h"

namespace kept::mcp {

enum class Effect {
  kReadOnly,
  kAdds,     // changes something, and destroys nothing
  kChanges,  // may move, remove or revoke
};

inline constexpr std::string_view kCardScheme = "ui://";
inline std::string CardUri(std::string_view card) {
  return fmt::format("{}kept/{}", kCardScheme, card);
}

struct ToolInfo {
  std::string name;
  std::string title;
  std::string description;
  std::string skill;  // empty for a tool that every endpoint has
  Scopes any_of;
  Effect effect = Effect::kReadOnly;
  bool open_world = false;
  bool reads_without_arguments = false;  // whatever its effect with them
  bool works_offline = false;            // it ends something, which a switch must not prevent
  std::string only_for;                  // a household, if no other has it
  std::string service;                   // that the Control Room shows it under
  std::string card;                      // the MCP Apps view that shows its result on a screen
  // What a long result gives up, in order: paths with spaces between. "*" is each item of a list, a
  // final "?" the members that are false, 0 or empty, and a final "~" those that are long.
  std::string spare;
  std::string long_list;  // that is cut short after that

  // Whether a call is short and never waits, for a disk sync or anything else. If so it runs on the
  // network thread, which spares it two thread switches.
  bool (*quick)(const Json& arguments) = [](const Json&) { return false; };

  bool IsIn(std::string_view household) const { return only_for.empty() || only_for == household; }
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
  // Of a typed tool, for Use.
  void (*handler)() = nullptr;
  void* context = nullptr;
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
  std::vector<Topic> follows;  // subscribers are told when one of these changes
  std::string tool;            // whose result it is, so that the same callers may read it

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
  const ToolInfo& tool;
  const Json& arguments;
  bool is_spoken;  // made for something that a person said

  bool ok;
  std::string_view result;
  std::chrono::microseconds took;
};

// As a client's call has it: with quoted values taken, and abridged unless it asks for `detail`.
// `written` gets the structured result's JSON.
ToolResult RunForClient(const Tool& tool, Call& call, Json arguments, std::string& written);

// Comes before each call that the caller's scopes allow, and may throw Error to refuse it.
using Guard = std::function<void(const ToolInfo&, const Caller&)>;
// Told of each call, perhaps on a network thread.
using Observer = std::function<void(const FinishedCall&)>;

// All that a server, or one skill, offers. It is only read once it is made.
struct Catalog {
  std::string instructions;
  std::vector<Tool> tools;
  std::vector<Resource> resources;
  std::vector<Prompt> prompts;

  std::vector<Guard> guards;
  std::vector<Observer> observers;
  std::vector<std::string> endpoints;  // the skills that have one of their own

  const Tool* FindTool(std::string_view name) const;
  const Tool& ToolWith(void (*handler)()) const;
  // Allows and observes `run`, which gives its result's text.
  std::string Observed(const ToolInfo& tool, const Caller& caller, const Json& arguments,
                       bool is_spoken, const std::function<std::string()>& run) const;
  // Runs a tool as a client's call would: allowed, observed, and with what it throws passed on.
  // Without content of its own, `structured` comes back written, as a string, for ResultText.
  ToolResult Run(const Tool& tool, Call& call, const Json& arguments) const;
  // Throws Error(kForbidden) when the tool is not for this caller.
  void RequireAllowed(const ToolInfo& tool, const Caller& caller) const;
};

// An endpoint for no skill in particular has them all.
inline bool Serves(std::string_view endpoint_skill, std::string_view skill) {
  return endpoint_skill.empty() || skill.empty() || endpoint_skill == skill;
}

}  // namespace kept::mcp

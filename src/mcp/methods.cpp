#include "mcp/methods.h"

#include "core/crypto.h"
#include "core/error.h"
#include "core/text.h"

namespace kept::mcp {
namespace {

constexpr std::size_t kMaxCompletions = 100;

const Json& ArgumentsOf(const Message& request) {
  static const Json kNone = Json::object();
  const Json& arguments = Member(request.params, "arguments");
  if (arguments.is_null()) return kNone;
  if (!arguments.is_object()) {
    throw RpcError(RpcCode::kInvalidParams, R"("arguments" must be an object.)");
  }
  return arguments;
}

// The specification looks for it on the tool, and Alexa+ on the result.
void AddCard(const ToolInfo& info, Json& object) {
  if (!info.card.empty()) object["_meta"]["ui"]["resourceUri"] = CardUri(info.card);
}

// A model chooses a tool by its arguments, yet its result's details are most of the list's size.
Json Outline(Json schema) {
  for (Json& property : schema["properties"]) property = {{"type", property.at("type")}};
  return schema;
}

Json ListTools(const Catalog& catalog, const Exchange& exchange, Call& call) {
  Json tools = Json::array();
  for (const Tool& tool : catalog.tools) {
    const ToolInfo& info = tool.info;
    if (!Serves(exchange.origin.skill, info.skill) || !call.caller.scopes.HasAny(info.any_of) ||
        !info.IsIn(call.caller.household)) {
      continue;
    }
    Json listed = {{"name", info.name},
                   {"description", info.description},
                   {"inputSchema", tool.input_schema},
                   {"annotations",
                    {{"readOnlyHint", info.effect == Effect::kReadOnly},
                     {"destructiveHint", info.effect == Effect::kChanges},
                     {"openWorldHint", info.open_world}}}};
    if (!info.title.empty()) listed["title"] = info.title;
    if (!tool.output_schema.is_null()) {
      const bool in_full = call.caller.scopes.Has(Scope::kAdmin);
      listed["outputSchema"] = in_full ? tool.output_schema : Outline(tool.output_schema);
    }
    AddCard(info, listed);
    tools.push_back(std::move(listed));
  }
  return {{"tools", std::move(tools)}};
}

Json Refusal(const Error& error) {
  return {{"isError", true},
          {"content", Json::array({TextBlock(error.what())})},
          {"_meta", {{"kept/error", DetailsOf(error)}}}};
}

Json CallTool(const Catalog& catalog, const Exchange& exchange, Call& call) {
  const std::string& name = RequiredText(exchange.request.params, "name");
  const Tool* tool = catalog.FindTool(name);
  if (tool == nullptr || !Serves(exchange.origin.skill, tool->info.skill)) {
    throw RpcError(RpcCode::kInvalidParams,
                   fmt::format("Unknown tool \"{}\". See tools/list.", Shorten(name, 128)));
  }
  const Json& arguments = ArgumentsOf(exchange.request);
  try {
    ToolResult outcome = catalog.Run(*tool, call, arguments);
    Json result;
    if (!outcome.content.is_null()) result["content"] = std::move(outcome.content);
    if (!outcome.structured.is_null()) result["structuredContent"] = std::move(outcome.structured);
    AddCard(tool->info, result);
    return result;
  } catch (const Error& error) {
    return Refusal(error);
  }
}

template <bool kTemplates>
Json ListResources(const Catalog& catalog, const Exchange& exchange, Call& call) {
  Json listed = Json::array();
  for (const Resource& resource : catalog.resources) {
    if (resource.IsTemplate() != kTemplates || !Serves(exchange.origin.skill, resource.skill) ||
        !call.caller.scopes.Has(Scope::kRead)) {
      continue;
    }
    Json item = {{kTemplates ? "uriTemplate" : "uri", resource.uri},
                 {"name", resource.name},
                 {"description", resource.description}};
    if (!resource.mime_type.empty()) item["mimeType"] = resource.mime_type;
    listed.push_back(std::move(item));
  }
  return {{kTemplates ? "resourceTemplates" : "resources", std::move(listed)}};
}

Json ReadResource(const Catalog& catalog, const Exchange& exchange, Call& call) {
  const std::string& uri = RequiredText(exchange.request.params, "uri");
  try {
    if (!call.caller.scopes.Has(Scope::kRead)) {
      throw Error(Fault::kForbidden, "Reading a resource takes the read scope.");
    }
    for (const Resource& resource : catalog.resources) {
      const std::string start = resource.uri.substr(0, resource.uri.find('{'));
      const bool matches = resource.IsTemplate() ? uri.starts_with(start) : uri == start;
      if (!matches || !Serves(exchange.origin.skill, resource.skill)) continue;
      if (const Tool* tool = catalog.FindTool(resource.tool))
        catalog.RequireAllowed(tool->info, call.caller);
      const ResourceContent content = resource.read(call, uri.substr(start.size()));
      Json item = {{"uri", uri}, {"mimeType", content.mime_type}};
      item[content.is_text ? "text" : "blob"] =
          content.is_text ? content.bytes : EncodeBase64(content.bytes);
      return {{"contents", Json::array({std::move(item)})}};
    }
    throw Error(Fault::kNotFound, "Resource not found.");
  } catch (const Error& error) {
    const bool missing = error.fault() == Fault::kNotFound && !exchange.IsStateless();
    throw RpcError(missing ? RpcCode::kResourceNotFound : RpcCode::kInvalidParams, error.what(),
                   200,
                   {{"uri", Shorten(uri, 2048)}, {"code", error.code()}, {"words", error.words()}});
  }
}

Json ListPrompts(const Catalog& catalog, const Exchange& exchange, Call& /*call*/) {
  Json prompts = Json::array();
  for (const Prompt& prompt : catalog.prompts) {
    if (!Serves(exchange.origin.skill, prompt.skill)) continue;
    Json arguments = Json::array();
    for (const PromptArgument& argument : prompt.arguments) {
      arguments.push_back(
          {{"name", argument.name}, {"description", argument.description}, {"required", true}});
    }
    prompts.push_back({{"name", prompt.name},
                       {"description", prompt.description},
                       {"arguments", std::move(arguments)}});
  }
  return {{"prompts", std::move(prompts)}};
}

const Prompt& FindPrompt(const Catalog& catalog, const Exchange& exchange, const Json& naming) {
  const std::string& name = RequiredText(naming, "name");
  for (const Prompt& prompt : catalog.prompts) {
    if (prompt.name == name && Serves(exchange.origin.skill, prompt.skill)) return prompt;
  }
  throw RpcError(RpcCode::kInvalidParams,
                 fmt::format("Unknown prompt \"{}\". See prompts/list.", Shorten(name, 128)));
}

Json GetPrompt(const Catalog& catalog, const Exchange& exchange, Call& call) {
  const Prompt& prompt = FindPrompt(catalog, exchange, exchange.request.params);
  const Json& arguments = ArgumentsOf(exchange.request);
  for (const PromptArgument& argument : prompt.arguments) RequiredText(arguments, argument.name);
  Json messages = Json::array();
  for (const Json& block : prompt.get(call, arguments)) {
    messages.push_back({{"role", "user"}, {"content", block}});
  }
  return {{"description", prompt.description}, {"messages", std::move(messages)}};
}

Json Complete(const Catalog& catalog, const Exchange& exchange, Call& call) {
  const Json& reference = Member(exchange.request.params, "ref");
  const Json& typed = Member(exchange.request.params, "argument");
  const std::string start = FoldCase(RequiredText(typed, "value"));
  std::vector<std::string> values;
  if (RequiredText(reference, "type") == "ref/prompt" && call.caller.scopes.Has(Scope::kRead)) {
    for (const PromptArgument& argument : FindPrompt(catalog, exchange, reference).arguments) {
      if (argument.name == RequiredText(typed, "name") && argument.choices) {
        values = argument.choices(call.caller);
      }
    }
  }
  std::erase_if(values, [&](const auto& value) { return !FoldCase(value).starts_with(start); });
  const std::size_t total = values.size();
  values.resize(std::min(total, kMaxCompletions));
  return {
      {"completion", {{"values", values}, {"total", total}, {"hasMore", total > values.size()}}}};
}

}  // namespace

std::optional<Method> FindMethod(const Catalog& catalog, const Message& request) {
  if (request.method == "tools/call") {
    const Tool* tool = catalog.FindTool(TextMember(request.params, "name"));
    return Method{CallTool,
                  tool == nullptr || tool->info.quick(Member(request.params, "arguments"))};
  }
  static const std::map<std::string_view, Method> kMethods = {
      {"tools/list", {ListTools, true}},
      {"resources/list", {ListResources<false>, true}},
      {"resources/templates/list", {ListResources<true>, true}},
      {"resources/read", {ReadResource, false}},
      {"prompts/list", {ListPrompts, true}},
      {"prompts/get", {GetPrompt, false}},
      {"completion/complete", {Complete, true}}};
  const auto found = kMethods.find(request.method);
  if (found == kMethods.end()) return std::nullopt;
  return found->second;
}

}  // namespace kept::mcp

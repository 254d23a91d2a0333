#include <thread>

#include "core/crypto.h"
#include "core/error.h"
#include "fixtures.h"

namespace kept::conformance {
namespace {

using mcp::Call;
using namespace std::chrono_literals;

constexpr const char* kPixelPng =
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC";
constexpr const char* kSilentWav =
    "UklGRiYAAABXQVZFZm10IBAAAAABAAEAQB8AAIA+AAACABAAZGF0YQIAAAAAAA==";

// Every keyword that the suite looks for in tools/list.
constexpr const char* kRichSchema = R"({
  "$schema": "https://json-schema.org/draft/2020-12/schema", "type": "object",
  "$defs": {"address": {"$anchor": "addressDef", "type": "object",
                        "properties": {"street": {"type": "string"}, "city": {"type": "string"}}}},
  "properties": {"name": {"type": "string"}, "address": {"$ref": "#/$defs/address"},
                 "contactMethod": {"type": "string", "enum": ["phone", "email"]},
                 "phone": {"type": "string"}, "email": {"type": "string"}},
  "allOf": [{"anyOf": [{"required": ["phone"]}, {"required": ["email"]}]}],
  "if": {"properties": {"contactMethod": {"const": "phone"}}, "required": ["contactMethod"]},
  "then": {"required": ["phone"]}, "else": {"required": ["email"]},
  "additionalProperties": false})";

Json Image() { return {{"type", "image"}, {"data", kPixelPng}, {"mimeType", "image/png"}}; }

Json Embedded(const std::string& uri, std::string_view text) {
  return {{"type", "resource"},
          {"resource", {{"uri", uri}, {"mimeType", "text/plain"}, {"text", text}}}};
}

Json Logs(Call& call, const Json& /*arguments*/) {
  for (const char* message : {"Started", "Working", "Finished"}) {
    call.Log(mcp::LogLevel::kInfo, message);
    std::this_thread::sleep_for(50ms);
  }
  return Text("Logged.");
}

Json Progresses(Call& call, const Json& /*arguments*/) {
  for (const int done : {0, 50, 100}) {
    call.ReportProgress(done, 100, "");
    std::this_thread::sleep_for(50ms);
  }
  return Text("Reported.");
}

void AddTools(mcp::Catalog& catalog) {
  const auto fixed = [&](const std::string& name, const Json& content) {
    AddFixtureTool(catalog, name, [content](Call&, const Json&) { return content; });
  };
  const Json audio = {{"type", "audio"}, {"data", kSilentWav}, {"mimeType", "audio/wav"}};
  const Json resource = Embedded("test://embedded-resource", "Embedded.");
  fixed("test_simple_text", Text("Plain text."));
  fixed("test_image_content", Json::array({Image()}));
  fixed("test_audio_content", Json::array({audio}));
  fixed("test_embedded_resource", Json::array({resource}));
  fixed("test_multiple_content_types", Json::array({mcp::TextBlock("Three."), Image(), resource}));
  fixed("json_schema_2020_12_tool", Text("Accepted."));
  catalog.tools.back().input_schema = ParseJson(kRichSchema);
  AddFixtureTool(catalog, "test_tool_with_logging", Logs);
  AddFixtureTool(catalog, "test_logging_tool", Logs);
  AddFixtureTool(catalog, "test_tool_with_progress", Progresses);
  AddFixtureTool(catalog, "test_error_handling", [](Call&, const Json&) -> Json {
    throw Error(Fault::kFailed, "This tool always fails.");
  });
}

void AddResources(mcp::Catalog& catalog) {
  const auto fixed = [&](const std::string& name, const mcp::ResourceContent& content) {
    catalog.resources.push_back({.uri = "test://" + name,
                                 .name = name,
                                 .description = "A fixture.",
                                 .mime_type = content.mime_type,
                                 .read = [content](Call&, const std::string&) { return content; }});
  };
  fixed("static-text", {"text/plain", "Static text."});
  fixed("watched-resource", {"text/plain", "Watched."});
  fixed("static-binary", {"image/png", DecodeBase64(kPixelPng).value(), false});
  catalog.resources.push_back({.uri = "test://template/{id}/data",
                               .name = "template",
                               .description = "A fixture.",
                               .read = [](Call&, const std::string& rest) {
                                 return mcp::ResourceContent{
                                     "application/json",
                                     DumpJson({{"id", rest.substr(0, rest.find('/'))}})};
                               }});
}

void AddPrompts(mcp::Catalog& catalog) {
  const auto add = [&](const std::string& name, const std::vector<std::string>& arguments,
                       Json (*get)(const Json&)) {
    mcp::Prompt prompt{.name = name,
                       .description = "A fixture.",
                       .get = [get](Call&, const Json& given) { return get(given); }};
    for (const std::string& argument : arguments)
      prompt.arguments.push_back({argument, "Any text."});
    catalog.prompts.push_back(std::move(prompt));
  };
  add("test_simple_prompt", {}, [](const Json&) { return Text("A prompt."); });
  add("test_prompt_with_arguments", {"arg1", "arg2"},
      [](const Json& given) { return Text(DumpJson(given)); });
  add("test_prompt_with_embedded_resource", {"resourceUri"}, [](const Json& given) {
    return Json::array({Embedded(TextMember(given, "resourceUri"), "Embedded.")});
  });
  add("test_prompt_with_image", {}, [](const Json&) {
    return Json::array({Image(), mcp::TextBlock("Describe it.")});
  });
}

}  // namespace

void AddFixtureTool(mcp::Catalog& catalog, const std::string& name,
                    std::function<Json(Call&, const Json& arguments)> run) {
  catalog.tools.push_back(
      {.info = {.name = name, .description = "A fixture.", .any_of = {Scope::kRead}},
       .input_schema = {{"type", "object"}},
       .run = [run = std::move(run)](Call& call, const Json& arguments) {
         return mcp::ToolResult{.content = run(call, arguments)};
       }});
}

void AddContentFixtures(mcp::Catalog& catalog) {
  AddTools(catalog);
  AddResources(catalog);
  AddPrompts(catalog);
}

}  // namespace kept::conformance

#include "fixtures.h"

namespace kept::conformance {
namespace {

using mcp::Call;

constexpr const char* kFieldsWithDefaults = R"({
  "name": {"type": "string", "default": "John Doe"},
  "age": {"type": "integer", "default": 30},
  "score": {"type": "number", "default": 95.5},
  "status": {"type": "string", "enum": ["active", "inactive", "pending"], "default": "active"},
  "verified": {"type": "boolean", "default": true}})";

constexpr const char* kFieldsWithChoices = R"({
  "untitledSingle": {"type": "string", "enum": ["option1", "option2"]},
  "titledSingle": {"type": "string", "oneOf": [{"const": "value1", "title": "One"}]},
  "legacyEnum": {"type": "string", "enum": ["opt1", "opt2"], "enumNames": ["One", "Two"]},
  "untitledMulti": {"type": "array", "items": {"type": "string", "enum": ["option1", "option2"]}},
  "titledMulti": {"type": "array", "items": {"anyOf": [{"const": "value1", "title": "One"},
                                                       {"const": "value2", "title": "Two"}]}}})";

Json Form(std::string_view message, const Json& fields) {
  return {
      {"method", "elicitation/create"},
      {"params",
       {{"message", message}, {"requestedSchema", {{"type", "object"}, {"properties", fields}}}}}};
}

Json Question(const std::string& field, std::string_view type = "string") {
  return Form("Please give " + field, {{field, {{"type", type}}}});
}

Json Sample(std::string_view prompt) {
  const Json message = {{"role", "user"}, {"content", mcp::TextBlock(prompt)}};
  return {{"method", "sampling/createMessage"},
          {"params", {{"messages", Json::array({message})}, {"maxTokens", 100}}}};
}

Json Roots() { return {{"method", "roots/list"}, {"params", Json::object()}}; }

// The suite looks for "state-ok" in one answer; reaching here means that the state was valid.
Json Echo(Call& call, const Json& requests) {
  return Text("state-ok " + DumpJson(call.Ask(requests, mcp::Stakes::kInformation)));
}

}  // namespace

void AddAskingFixtures(mcp::Catalog& catalog) {
  const auto asks = [&](const std::string& name, const Json& requests) {
    AddFixtureTool(catalog, name,
                   [requests](Call& call, const Json&) { return Echo(call, requests); });
  };
  AddFixtureTool(catalog, "test_sampling", [](Call& call, const Json& arguments) {
    return Echo(call, {{"answer", Sample(TextMember(arguments, "prompt"))}});
  });
  AddFixtureTool(catalog, "test_elicitation", [](Call& call, const Json& arguments) {
    const Json fields = {{"username", {{"type", "string"}}}, {"email", {{"type", "string"}}}};
    return Echo(call, {{"answer", Form(TextMember(arguments, "message"), fields)}});
  });
  asks("test_elicitation_sep1034_defaults",
       {{"answer", Form("?", ParseJson(kFieldsWithDefaults))}});
  asks("test_elicitation_sep1330_enums", {{"answer", Form("?", ParseJson(kFieldsWithChoices))}});
  asks("test_missing_capability", {{"answer", Sample("Anything")}});
  asks("test_streaming_elicitation", {{"answer", Question("name")}});

  const std::string prefix = "test_input_required_result_";
  asks(prefix + "elicitation", {{"user_name", Question("name")}});
  asks(prefix + "sampling", {{"capital_question", Sample("Name a capital")}});
  asks(prefix + "list_roots", {{"client_roots", Roots()}});
  asks(prefix + "request_state", {{"confirm", Question("ok", "boolean")}});
  asks(prefix + "tampered_state", {{"confirm", Question("ok", "boolean")}});
  asks(prefix + "multiple_inputs",
       {{"user_name", Question("name")}, {"greeting", Sample("Greet")}, {"client_roots", Roots()}});
  AddFixtureTool(catalog, prefix + "multi_round", [](Call& call, const Json&) {
    Echo(call, {{"step1", Question("name")}});
    return Echo(call, {{"step2", Question("color")}});
  });
  AddFixtureTool(catalog, prefix + "capabilities", [](Call& call, const Json&) {
    Json requests = Json::object();
    for (const Json& request : {Question("name"), Sample("Greet"), Roots()}) {
      const std::string method = TextMember(request, "method");
      if (call.CanAsk(method)) requests[method] = request;
    }
    return Echo(call, requests);
  });
  catalog.prompts.push_back(
      {.name = prefix + "prompt", .description = "A fixture.", .get = [](Call& call, const Json&) {
         return Echo(call, {{"user_context", Question("context")}});
       }});
}

}  // namespace kept::conformance

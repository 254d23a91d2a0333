#include "connectors/model.h"

#include "connectors/transfer.h"
#include "core/log.h"
#include "core/text.h"

namespace kept::connectors {
namespace {

using namespace std::chrono_literals;

// A plan takes a few dozen, but a reasoning model first spends thousands on thinking.
constexpr int kMaxTokens = 4096;
constexpr std::size_t kMaxAnswerBytes = 256 * kKiB;

Json At(const Json& reply, const char* pointer) {
  const Json::json_pointer place(pointer);
  return reply.contains(place) ? reply.at(place) : Json();
}

using OrderedJson = nlohmann::ordered_json;

// A server has the model write members in the schema's order. Here that is the order of
// "required", so that a tool is chosen before its arguments are made up.
OrderedJson InOrder(const Json& schema) {
  if (!schema.is_structured()) return schema;
  OrderedJson ordered = schema.is_array() ? OrderedJson::array() : OrderedJson::object();
  if (schema.is_array()) {
    for (const Json& item : schema) ordered.push_back(InOrder(item));
    return ordered;
  }
  for (const auto& [name, part] : schema.items()) ordered[name] = InOrder(part);
  if (!schema.contains("properties") || !Member(schema, "required").is_array()) return ordered;
  OrderedJson members = OrderedJson::object();
  for (const std::string name : schema.at("required")) members[name] = nullptr;
  members.update(ordered.at("properties"));
  ordered["properties"] = members;
  return ordered;
}

// Providers put their reason in one of these places, and may repeat the key in it.
[[noreturn]] void RefusedWithReason(const ModelSettings& settings, const Response& response) {
  const Json reply =
      Json::parse(response.body.size() < 8 * kKiB ? response.body : "", nullptr, false);
  std::string reason;
  for (const char* place : {"/error/message", "/error", "/message"}) {
    if (reason.empty() && reply.is_object() && At(reply, place).is_string())
      reason = At(reply, place);
  }
  const bool shows_key = !settings.key->empty() &&
                         (reason.find(*settings.key) != reason.npos || response.status == 401);
  try {
    Refused({.name = "The model"}, response);
  } catch (const Error& error) {
    if (reason.empty() || shows_key) throw;
    throw Error(Fault::kFailed, "{} It said: {}", error.what(), Printable(Shorten(reason, 300)));
  }
}

std::string Complete(const ModelSettings& settings, const Prompt& prompt,
                     const std::stop_token& stop) {
  Request request{.headers = {"Content-Type: application/json"},
                  .max_bytes = kMaxAnswerBytes,
                  .timeout = std::max(1ms, prompt.patience)};
  if (!settings.key->empty()) request.headers.push_back("Authorization: Bearer " + *settings.key);
  const bool is_bedrock = *settings.provider == Provider::kBedrock;
  if (is_bedrock) {
    // A bearer key, since libcurl 7.88 signs a model id with a colon wrongly.
    request.url =
        fmt::format("{}/model/{}/converse", *settings.url, EncodePercent(*settings.model));
    const auto text = [](const std::string& words) { return Json::array({{{"text", words}}}); };
    request.body =
        DumpJson({{"system", text(prompt.instructions)},
                  {"messages", Json::array({{{"role", "user"}, {"content", text(prompt.input)}}})},
                  {"inferenceConfig", {{"maxTokens", kMaxTokens}}}});
  } else {
    const bool has_version = settings.url->find("/v1") != std::string::npos;
    request.url = *settings.url + (has_version ? "" : "/v1") + "/chat/completions";
    // OpenAI's own newer models refuse the older name, and local servers ignore the newer.
    const bool is_openai = ParseUrl(request.url).host == "api.openai.com";
    OrderedJson body = {{"model", *settings.model},
                        {is_openai ? "max_completion_tokens" : "max_tokens", kMaxTokens},
                        {"messages",
                         {{{"role", "system"}, {"content", prompt.instructions}},
                          {{"role", "user"}, {"content", prompt.input}}}}};
    if (!prompt.schema.is_null())
      body["response_format"] = {
          {"type", "json_schema"},
          {"json_schema", {{"name", "answer"}, {"schema", InOrder(prompt.schema)}}}};
    request.body = body.dump(-1, ' ', false, OrderedJson::error_handler_t::replace);
  }
  const Response response = Transfer({.name = "The model"}, request, stop);
  if (!response.IsOk()) RefusedWithReason(settings, response);
  const Json reply = ParseJson(response.body);
  const Json ending = At(reply, is_bedrock ? "/stopReason" : "/choices/0/finish_reason");
  Json text = At(reply, "/choices/0/message/content");
  // A reasoning block may come first.
  for (const Json& block : At(reply, "/output/message/content")) {
    if (is_bedrock && block.contains("text")) text = block.at("text");
  }
  if (ending == "length" || ending == "max_tokens")
    throw Error(
        Fault::kFailed,
        "The model used up its {} tokens before it had answered. Choose one that thinks less.",
        kMaxTokens);
  if (!text.is_string() || (ending != "stop" && ending != "end_turn" && ending != "stop_sequence"))
    throw Error(Fault::kFailed, "The model gave no whole answer.");
  return text;
}

}  // namespace

Json ModelAnswer::Object() const {
  const std::size_t first = text.find('{');
  const std::size_t last = text.rfind('}');
  if (first == text.npos || last == text.npos || last < first)
    throw Error(Fault::kInvalid, "The model's answer holds no plan.");
  return ParseJson(text.substr(first, last - first + 1));
}

ModelSettings Models::Get(const std::string& household) const {
  return settings_.Get(household).value_or(ModelSettings{});
}

int Models::UsedToday(const std::string& household) const {
  const Json used = Member(usage_.Get(household, ""), Today(household));
  return used.is_number() ? used.get<int>() : 0;
}

ModelSettings Models::Completed(const std::string& household, ModelSettings typed) const {
  households_.RequireReach(household, "model");
  for (std::string* text : {&*typed.url, &*typed.model, &*typed.key})
    *text = std::string(Trim(*text));
  while (typed.url->ends_with('/')) typed.url->pop_back();
  const Url url = ParseUrl(*typed.url);
  const ModelSettings stored = Get(household);
  // Otherwise an edit could send the stored key to any server.
  if (typed.key->empty() && ParseUrl(*typed.url, "/").whole == ParseUrl(*stored.url, "/").whole)
    typed.key = stored.key;
  if (Printable(*typed.key) != *typed.key)
    throw Error(Fault::kInvalid, "The key holds a line break or another control character.")
        .At("key");
  if (!*typed.enabled && typed.url->empty()) return typed;
  if ((url.scheme != "http" && url.scheme != "https") || url.has_login)
    throw Error(Fault::kInvalid, "Give the model's address, starting with http:// or https://.")
        .At("url");
  if (typed.model->empty()) throw Error(Fault::kInvalid, "Give the model's name.").At("model");
  return typed;
}

void Models::Save(const std::string& household, ModelSettings typed) {
  settings_.Put(household, "", Completed(household, std::move(typed)));
}

void Models::Try(const std::string& household, ModelSettings typed,
                 const std::stop_token& stop) const {
  typed.enabled = true;
  // As a real request is, so that a model which cannot keep to a schema or a limit fails here.
  const Json schema = {{"type", "object"},
                       {"properties", {{"days", {{"type", "integer"}}}}},
                       {"required", {"days"}},
                       {"additionalProperties", false}};
  ModelAnswer{"", Complete(Completed(household, std::move(typed)),
                           {R"(Answer with JSON alone: {"days":NUMBER}.)",
                            "How many days are there from Monday to Thursday?", 60s, schema},
                           stop)}
      .Object();
}

std::optional<ModelAnswer> Models::Ask(const std::string& household, const Prompt& prompt,
                                       const std::stop_token& stop) {
  const ModelSettings settings = Get(household);
  if (!*settings.enabled) return std::nullopt;
  {
    auto db = database_.Write();
    const int used = UsedToday(household);
    if (used >= *settings.daily_cap) return std::nullopt;
    usage_.Put(household, "", {{Today(household), used + 1}});
    db.Commit();
  }
  try {
    return ModelAnswer{*settings.model, Complete(settings, prompt, stop)};
  } catch (const Error& error) {
    Log(Severity::kWarning, "The rules answer in the model's place. {}", error.what());
    return std::nullopt;
  }
}

std::chrono::milliseconds PatienceOf(const Caller& caller, std::optional<int> wait_ms) {
  if (wait_ms) return *wait_ms * 1ms;
  return caller.channel == Channel::kAssistant ? 150ms : 10s;
}

}  // namespace kept::connectors

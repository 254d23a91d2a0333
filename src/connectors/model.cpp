#include "connectors/model.h"

#include "connectors/transfer.h"
#include "core/log.h"
#include "core/text.h"

namespace kept::connectors {
namespace {

using namespace std::chrono_literals;

constexpr int kMaxTokens = 700;
constexpr std::size_t kMaxAnswerBytes = 256 * kKiB;

Json At(const Json& reply, const char* pointer) {
  const Json::json_pointer place(pointer);
  return reply.contains(place) ? reply.at(place) : Json();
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
    request.body = DumpJson({{"model", *settings.model},
                             {is_openai ? "max_completion_tokens" : "max_tokens", kMaxTokens},
                             {"messages",
                              {{{"role", "system"}, {"content", prompt.instructions}},
                               {{"role", "user"}, {"content", prompt.input}}}}});
  }
  const Json reply = TransferJson({.name = "The model"}, request, stop);
  const Json ending = At(reply, is_bedrock ? "/stopReason" : "/choices/0/finish_reason");
  Json text = At(reply, "/choices/0/message/content");
  // A reasoning block may come first.
  for (const Json& block : At(reply, "/output/message/content")) {
    if (is_bedrock && block.contains("text")) text = block.at("text");
  }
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
  Complete(Completed(household, std::move(typed)), {"Answer in one word.", "Are you there?", 30s},
           stop);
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

#include "mcp/client_call.h"

#include "core/error.h"

namespace kept::mcp {

void ClientCall::ReportProgress(std::int64_t done, std::int64_t total, std::string_view message) {
  const Json& token = Member(Member(exchange_.request.params, "_meta"), "progressToken");
  if (!(token.is_string() || token.is_number()) || done <= last_done_) return;
  last_done_ = done;
  Json params = {{"progressToken", token}, {"progress", done}};
  if (total > 0) params["total"] = total;
  if (!message.empty()) params["message"] = message;
  exchange_.reply->Send(NotificationText("notifications/progress", params));
}

void ClientCall::Log(LogLevel level, std::string_view message) {
  if (!exchange_.traits.log_level || level < *exchange_.traits.log_level) return;
  exchange_.reply->Send(NotificationText(
      "notifications/message", {{"level", NameOf(level)}, {"logger", "kept"}, {"data", message}}));
}

Json ClientCall::Ask(const Json& requests, Stakes stakes) {
  for (const Json& request : requests) {
    const std::string method = TextMember(request, "method");
    if (CanAsk(method)) continue;
    const std::string capability = method.substr(0, method.find('/'));
    if (!exchange_.IsStateless()) {
      throw Error(Fault::kInvalid, "This needs a client that declares {}.", capability);
    }
    throw RpcError(RpcCode::kMissingCapability, "This needs the client capability " + capability,
                   400, {{"requiredCapabilities", {{capability, Json::object()}}}});
  }
  if (exchange_.IsStateless()) return AskByReplay(requests, stakes);
  Json answers = Json::object();
  for (const auto& [key, request] : requests.items()) answers[key] = AskOnStream(request);
  return answers;
}

Json ClientCall::AskByReplay(const Json& requests, Stakes stakes) {
  Json answers = seal_.AnswersIn(exchange_, stakes);
  Json pending = Json::object();
  for (const auto& [key, request] : requests.items()) {
    if (!Member(answers, key).is_object()) pending[key] = request;
  }
  if (pending.empty()) return answers;
  throw stateless::InputRequired({{"resultType", "input_required"},
                                  {"inputRequests", std::move(pending)},
                                  {"requestState", seal_.Seal(exchange_, answers)}});
}

Json ClientCall::AskOnStream(const Json& request) {
  if (!exchange_.reply->CanStream()) {
    throw Error(Fault::kInvalid, "Kept has a question to ask. Accept text/event-stream.");
  }
  // With the stream gone, the question may never have arrived.
  const std::stop_source give_up;
  const std::stop_callback on_cancel(cancelled, [&] { give_up.request_stop(); });
  const std::stop_callback on_close(exchange_.reply->Closed(), [&] { give_up.request_stop(); });
  const auto response = in_flight_.AwaitResponse(
      exchange_.origin.Client(),
      [&](const std::string& id) {
        exchange_.reply->Send(
            RequestText(id, TextMember(request, "method"), Member(request, "params")));
      },
      give_up.get_token());
  if (!response || !Member(*response, "result").is_object()) {
    throw Error(Fault::kConflict, "The question got no answer, so nothing was done.");
  }
  return response->at("result");
}

}  // namespace kept::mcp

#include "mcp/relay_memory.h"

#include "core/error.h"

namespace kept::mcp {
namespace {

constexpr const char* kReplayId = "kept-relay-replay";

}  // namespace

void RelayMemory::NoteFromClient(std::string_view line) {
  Json parsed;
  try {
    parsed = ParseJson(line);
  } catch (const Error&) {
    return;  // the server refuses it
  }
  if (!parsed.is_array()) return Note(parsed);
  for (const Json& message : parsed) Note(message);
}

void RelayMemory::Note(const Json& message) {
  const std::string method = TextMember(message, "method");
  const Json& params = Member(message, "params");
  if (const Json id = IdOf(message); !method.empty() && !id.is_null()) unanswered_.insert(id);
  if (method == "notifications/cancelled") {
    unanswered_.erase(Member(params, "requestId"));
  } else if (method == "initialize" || method == "logging/setLevel") {
    setup_[method] = RequestText(kReplayId, method, params);
  } else if (method == "resources/subscribe") {
    setup_["uri " + TextMember(params, "uri")] = RequestText(kReplayId, method, params);
  } else if (method == "resources/unsubscribe") {
    setup_.erase("uri " + TextMember(params, "uri"));
  }
}

bool RelayMemory::IsForClient(std::string_view line) {
  const Json parsed = Json::parse(line, nullptr, false);
  const auto note = [this](const Json& message) {
    if (!message.contains("method")) unanswered_.erase(Member(message, "id"));
  };
  if (parsed.is_array()) std::ranges::for_each(parsed, note);
  if (parsed.is_object()) note(parsed);
  return !parsed.is_discarded() && Member(parsed, "id") != kReplayId;
}

std::vector<std::string> RelayMemory::AbandonRequests() {
  std::vector<std::string> errors;
  for (const Json& id : std::exchange(unanswered_, {})) {
    errors.push_back(ErrorText(
        id, {RpcCode::kRefused,
             "Kept's server ended before it answered. list_receipts shows how far it got."}));
  }
  return errors;
}

std::vector<std::string> RelayMemory::Replay() const {
  std::vector<std::string> requests;
  requests.reserve(setup_.size());
  for (const auto& [subject, request] : setup_) requests.push_back(request);
  return requests;
}

}  // namespace kept::mcp

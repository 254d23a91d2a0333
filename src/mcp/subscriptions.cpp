#include "mcp/subscriptions.h"

#include <algorithm>

#include "mcp/jsonrpc.h"

namespace kept::mcp {
namespace {

constexpr std::ptrdiff_t kMaxStreamsPerCredential = 64;
constexpr std::size_t kMaxUrisPerListener = 64;
constexpr std::size_t kMaxUriBytes = 2048;

}  // namespace

void Subscriptions::Listener::FinishStream() {
  if (!stream) return;
  Answer answer;
  if (!request_id.is_null()) {
    answer.body = ResultText(
        request_id, {{"resultType", "complete"}, {"_meta", {{kSubscriptionIdKey, request_id}}}});
  }
  std::exchange(stream, nullptr)->Finish(std::move(answer));
}

void Subscriptions::Attach(const std::string& listener, const Caller& caller,
                           std::shared_ptr<Reply> stream, std::string greeting,
                           const Json& request_id) {
  EndClosedStreams();
  const std::scoped_lock lock(mutex_);
  const auto open = std::ranges::count_if(listeners_, [&](const auto& entry) {
    return entry.second.IsOpen() && entry.second.caller.credential_id == caller.credential_id;
  });
  if (open >= kMaxStreamsPerCredential) {
    throw RpcError(RpcCode::kRefused, "This credential has too many streams open. Close some.",
                   429);
  }
  Listener& held = listeners_[listener];
  held.FinishStream();
  held.caller = caller;
  held.stream = std::move(stream);
  held.request_id = request_id;
  held.stream->Send(std::move(greeting));
}

void Subscriptions::Subscribe(const std::string& listener, const std::string& uri) {
  const std::scoped_lock lock(mutex_);
  std::set<std::string>& uris = listeners_[listener].uris;
  if (uris.size() >= kMaxUrisPerListener || uri.size() > kMaxUriBytes) {
    throw RpcError(RpcCode::kInvalidParams, "Too many subscriptions, or too long a URI.");
  }
  uris.insert(uri);
}

void Subscriptions::Unsubscribe(const std::string& listener, const std::string& uri) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = listeners_.find(listener); found != listeners_.end()) {
    found->second.uris.erase(uri);
  }
}

bool Subscriptions::IsAttached(const std::string& listener) const {
  const std::scoped_lock lock(mutex_);
  const auto found = listeners_.find(listener);
  return found != listeners_.end() && found->second.IsOpen();
}

void Subscriptions::Publish(const std::string& household, const std::string& uri) {
  const std::scoped_lock lock(mutex_);
  for (const auto& [name, listener] : listeners_) {
    if (!listener.IsOpen() || listener.caller.household != household ||
        !listener.caller.scopes.Has(Scope::kRead) || !listener.uris.contains(uri)) {
      continue;
    }
    Json params = {{"uri", uri}};
    if (!listener.request_id.is_null()) params["_meta"][kSubscriptionIdKey] = listener.request_id;
    listener.stream->Send(NotificationText("notifications/resources/updated", params));
  }
}

void Subscriptions::End(const std::string& listener) {
  const std::scoped_lock lock(mutex_);
  if (auto ended = listeners_.extract(listener)) ended.mapped().FinishStream();
}

void Subscriptions::EndStreamsOf(const std::function<bool(const Caller&)>& chosen) {
  const std::scoped_lock lock(mutex_);
  for (auto& [name, listener] : listeners_) {
    if (listener.stream && chosen(listener.caller)) listener.FinishStream();
  }
}

void Subscriptions::EndClosedStreams() {
  const std::scoped_lock lock(mutex_);
  for (auto& [name, listener] : listeners_) {
    if (!listener.IsOpen()) listener.FinishStream();
  }
  // A session keeps its subscriptions for its next stream.
  std::erase_if(listeners_, [](const auto& entry) {
    return !entry.second.stream && !entry.second.request_id.is_null();
  });
}

}  // namespace kept::mcp

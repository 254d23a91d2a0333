#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>

#include "mcp/call.h"
#include "mcp/reply.h"

namespace kept::mcp {

// Who is told when a resource changes, and on which stream. A listener is a session, or under
// 2026-07-28 one `subscriptions/listen` request. Safe to share between threads.
class Subscriptions {
 public:
  // Replaces the listener's stream, and opens it with `greeting`. `request_id` is null for a
  // session. Throws RpcError when the credential has too many.
  void Attach(const std::string& listener, const Caller& caller, std::shared_ptr<Reply> stream,
              std::string greeting, const Json& request_id = {});
  void Subscribe(const std::string& listener, const std::string& uri);
  void Unsubscribe(const std::string& listener, const std::string& uri);
  bool IsAttached(const std::string& listener) const;

  void Publish(const std::string& household, const std::string& uri);

  // These finish the streams too.
  void End(const std::string& listener);
  void EndStreamsOf(const std::function<bool(const Caller&)>& chosen);
  void EndClosedStreams();

 private:
  struct Listener {
    std::set<std::string> uris;
    Caller caller;
    std::shared_ptr<Reply> stream;
    Json request_id;

    bool IsOpen() const { return stream && !stream->Closed().stop_requested(); }
    void FinishStream();
  };

  mutable std::mutex mutex_;
  std::map<std::string, Listener> listeners_;
};

inline constexpr std::string_view kSubscriptionIdKey = "io.modelcontextprotocol/subscriptionId";

}  // namespace kept::mcp

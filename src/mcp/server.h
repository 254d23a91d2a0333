#pragma once

#include "core/workers.h"
#include "mcp/in_flight.h"
#include "mcp/methods.h"
#include "mcp/rate_limiter.h"
#include "mcp/stateless.h"
#include "mcp/subscriptions.h"

namespace kept::mcp {

struct ServerOptions {
  std::string version;
  int calls_per_second = 0;  // for each credential, over HTTP; 0 for no limit
  std::chrono::seconds session_idle_limit{1800};
};

// The protocol, with no sockets: a transport hands it messages from a caller that it has already
// authenticated. Safe to share between threads, and no call waits for slow work.
class Server {
 public:
  // The catalog must be complete before the first message.
  Server(const Catalog& catalog, Subscriptions& subscriptions, const ServerOptions& options);
  ~Server();

  // One message, or under 2025-03-26 a batch. `reply` is finished exactly once, now or later.
  void Receive(Origin origin, std::string text, const std::shared_ptr<Reply>& reply);

  // The stream that carries a session's notifications: HTTP's GET.
  void OpenStream(Origin origin, const std::shared_ptr<Reply>& stream);
  // HTTP's DELETE.
  Answer EndSession(Origin origin);

  // Cancels every call and ends every stream.
  void Shutdown();

  const Catalog& catalog() const { return catalog_; }
  Subscriptions& subscriptions() { return subscriptions_; }

 private:
  void Parse(const Origin& origin, std::string_view text, const std::shared_ptr<Reply>& reply);
  void Route(Origin origin, Json envelope, const std::shared_ptr<Reply>& reply);
  void RouteBatch(Origin origin, Json batch, const std::shared_ptr<Reply>& reply);
  ClientTraits JoinSession(Origin& origin);
  void Notice(const Origin& origin, Message message);
  void Initialize(Exchange& exchange);
  void Listen(const Exchange& exchange);
  std::optional<Json> ServeLifecycle(const Exchange& exchange);
  void Dispatch(Exchange exchange);
  Answer Serve(const Exchange& exchange, Method method, std::stop_token cancelled);
  Answer Complete(const Exchange& exchange, Json result) const;

  const Catalog& catalog_;
  const Json server_info_;
  RateLimiter limiter_;
  Subscriptions& subscriptions_;
  Sessions sessions_;
  InFlight in_flight_;
  stateless::StateSeal seal_;
  Workers workers_;
  // Large bodies are parsed off the network thread, one at a time to bound their memory.
  Workers parser_{1};
};

}  // namespace kept::mcp

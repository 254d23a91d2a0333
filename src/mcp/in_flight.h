#pragma once

#include <condition_variable>
#include <list>
#include <map>
#include <mutex>
#include <optional>
#include <stop_token>

#include "core/json.h"

namespace kept::mcp {

// Requests under way, in both directions, so that a later message can find them. A client is named
// by its session, or without one by its credential. Safe to share between threads.
class InFlight {
 public:
  struct Request {
    std::string credential_id;
    std::string client;
    Json id;
    std::stop_source stop;
    bool withdrawn = false;  // the client cancelled it, and wants no answer
  };
  using Ticket = std::list<Request>::iterator;

  // Throws RpcError when the credential has too many under way.
  Ticket Begin(const std::string& credential_id, const std::string& client, const Json& id);
  // True when the request should still be answered.
  bool End(Ticket ticket);
  // Ignores an id that is unknown, or that two sessionless clients happen to share.
  void Cancel(const std::string& client, const Json& id);
  // Later requests are stopped as they begin.
  void StopAll();

  // Calls `send` with a new request id, then waits for the client's response to it.
  std::optional<Json> AwaitResponse(const std::string& client,
                                    const std::function<void(const std::string& id)>& send,
                                    const std::stop_token& stop);
  void Deliver(const std::string& client, const Json& id, Json response);

 private:
  std::mutex mutex_;
  std::list<Request> requests_;
  bool stopping_ = false;
  std::condition_variable_any delivered_;
  std::map<std::pair<std::string, std::string>, std::optional<Json>> awaited_;
};

}  // namespace kept::mcp

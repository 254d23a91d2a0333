#pragma once

#include <optional>

#include "core/caller.h"
#include "core/workers.h"
#include "http/message.h"

namespace kept::http {

// Answers requests off the network thread, for routes that wait for the disk or another server.
// An Error that a route throws becomes its response.
class Deferred {
 public:
  explicit Deferred(std::size_t max_threads) : workers_(max_threads) {}

  Admitted WithText(std::size_t max_bytes, std::function<Response(const std::string& body)> serve);
  Admitted WithJson(std::function<Response(const Json& body)> serve);

 private:
  Workers workers_;
};

Response Unauthorized();

// The refusal for a caller who is unknown, or lacks the scope.
std::optional<Response> RefusalWithout(Scope scope, const std::optional<Caller>& caller);

}  // namespace kept::http

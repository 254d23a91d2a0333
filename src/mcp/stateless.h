#pragma once

// The rules that are particular to protocol version 2026-07-28.

#include "mcp/exchange.h"

namespace kept::mcp::stateless {

bool Applies(const Origin& origin, const Message& request);

// Checks `_meta` and the headers that mirror the body. Throws RpcError.
ClientTraits ReadTraits(const Origin& origin, const Message& request);

Json SupportedVersions();
RpcError UnsupportedVersion(const std::string& requested);

// Adds the result's type, the server's name and, to a list or a read, how it may be cached.
void Decorate(std::string_view method, const Json& server_info, Json& result);

// Leaves a handler that needs the client's answers to go on.
struct InputRequired : std::exception {
  explicit InputRequired(Json pending) : result(std::move(pending)) {}
  Json result;
};

// Carries earlier answers through the client, bound to one credential and request, for a while.
class StateSeal {
 public:
  StateSeal();
  std::string Seal(const Exchange& exchange, const Json& answers) const;
  // The sealed answers and the new ones together. Throws RpcError.
  Json AnswersIn(const Exchange& exchange, Stakes stakes) const;

 private:
  std::string Signature(const Exchange& exchange, std::string_view payload) const;
  const std::string key_;
};

}  // namespace kept::mcp::stateless

#pragma once

#include <memory>
#include <optional>

#include "mcp/jsonrpc.h"
#include "mcp/reply.h"
#include "mcp/sessions.h"
#include "mcp/versions.h"

namespace kept::mcp {

// The headers of Streamable HTTP; empty when absent.
struct HttpHeaders {
  std::string session_id;
  std::string version;
  std::string method;
  std::string name;
};

// Where a message came from. It has `http`, or else the line connection's `session`.
struct Origin {
  Caller caller;
  std::string skill;  // of the endpoint; empty for all
  std::optional<HttpHeaders> http;
  std::shared_ptr<Session> session;

  const std::string& Client() const { return session ? session->id() : caller.credential_id; }
};

// One request, on its way to an answer.
struct Exchange {
  Origin origin;
  Message request;
  ClientTraits traits;
  std::shared_ptr<Reply> reply;

  bool IsStateless() const { return traits.version == kStatelessVersion; }
};

}  // namespace kept::mcp

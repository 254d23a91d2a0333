#pragma once

#include <stdexcept>

#include "core/json.h"

namespace kept::mcp {

enum class RpcCode {
  kParse = -32700,
  kInvalidRequest = -32600,
  kMethodNotFound = -32601,
  kInvalidParams = -32602,
  kInternal = -32603,
  kRefused = -32000,
  kResourceNotFound = -32002,
  kHeaderMismatch = -32020,
  kMissingCapability = -32021,
  kUnsupportedVersion = -32022,
};

// A protocol error, as opposed to a tool's refusal. `status` is for the HTTP transport.
struct RpcError : std::runtime_error {
  RpcError(RpcCode rpc_code, const std::string& message, int http_status = 200, Json details = {})
      : std::runtime_error(message),
        code(rpc_code),
        status(http_status),
        data(std::move(details)) {}

  RpcCode code;
  int status;
  Json data;
};

struct Message {
  enum class Type { kRequest, kNotification, kResponse };
  Type type = Type::kRequest;
  Json id;
  std::string method;
  Json params;  // for a response, the whole of it
};

// The id to answer with: null unless it is a string or an integer.
Json IdOf(const Json& envelope);
// Throws RpcError when the envelope is malformed.
Message ReadMessage(Json envelope);

std::string ResultText(const Json& id, const Json& result);
std::string ErrorText(const Json& id, const RpcError& error);
std::string NotificationText(std::string_view method, const Json& params);
std::string RequestText(const Json& id, std::string_view method, const Json& params);

// A parameter that must be a string. Throws RpcError otherwise.
const std::string& RequiredText(const Json& params, std::string_view name);

}  // namespace kept::mcp

#include "mcp/jsonrpc.h"

#include <fmt/format.h>

namespace kept::mcp {
namespace {

[[noreturn]] void Malformed(const std::string& message) {
  throw RpcError(RpcCode::kInvalidRequest, message, 400);
}

}  // namespace

Json IdOf(const Json& envelope) {
  const Json& id = Member(envelope, "id");
  return id.is_string() || id.is_number_integer() ? id : Json();
}

Message ReadMessage(Json envelope) {
  if (!envelope.is_object()) Malformed("A JSON-RPC message is an object.");
  if (TextMember(envelope, "jsonrpc") != "2.0") Malformed(R"("jsonrpc" must be "2.0".)");
  Message message{.id = IdOf(envelope)};
  if (!envelope.contains("method") && (envelope.contains("result") || envelope.contains("error"))) {
    message.type = Message::Type::kResponse;
    message.params = std::move(envelope);
    return message;
  }
  if (!Member(envelope, "method").is_string()) Malformed(R"("method" must be a string.)");
  if (!envelope.contains("id")) {
    message.type = Message::Type::kNotification;
  } else if (message.id.is_null()) {
    Malformed(R"("id" must be a string or an integer.)");
  }
  message.method = TextMember(envelope, "method");
  message.params = std::move(envelope["params"]);
  if (message.params.is_null()) message.params = Json::object();
  if (!message.params.is_object()) {
    throw RpcError(RpcCode::kInvalidParams, R"("params" must be an object.)", 400);
  }
  if (const Json& meta = Member(message.params, "_meta"); !meta.is_null() && !meta.is_object()) {
    throw RpcError(RpcCode::kInvalidParams, R"("_meta" must be an object.)", 400);
  }
  return message;
}

std::string ResultText(const Json& id, const Json& result) {
  const Json& written = Member(result, "structuredContent");
  if (!written.is_string())
    return fmt::format(R"({{"jsonrpc":"2.0","id":{},"result":{}}})", DumpJson(id),
                       DumpJson(result));

  // A tool's result goes out both as it is and as text. Writing it afresh for each would be a
  // sixth of the call's time, and compact JSON needs only its quotes and backslashes escaped.
  const auto& text = written.get_ref<const std::string&>();
  std::string message =
      fmt::format(R"({{"jsonrpc":"2.0","id":{},"result":{{"content":[{{"text":")", DumpJson(id));
  const std::size_t start = message.size();
  message.reserve(start + 3 * text.size());
  message.append(2 * text.size(), '\\');
  char* end = message.data() + start;
  for (const char sign : text) {
    end += static_cast<int>(sign == '"') + static_cast<int>(sign == '\\');
    *end++ = sign;
  }
  message.resize(end - message.data());
  message.append(R"(","type":"text"}],"structuredContent":)").append(text);
  for (const auto& [key, value] : result.items()) {
    if (&value != &written) message += fmt::format(",{}:{}", DumpJson(key), DumpJson(value));
  }
  message += "}}";
  return message;
}

std::string ErrorText(const Json& id, const RpcError& error) {
  Json body = {{"code", static_cast<int>(error.code)}, {"message", error.what()}};
  if (!error.data.is_null()) body["data"] = error.data;
  return fmt::format(R"({{"jsonrpc":"2.0","id":{},"error":{}}})", DumpJson(id), DumpJson(body));
}

std::string NotificationText(std::string_view method, const Json& params) {
  return fmt::format(R"({{"jsonrpc":"2.0","method":{},"params":{}}})", DumpJson(method),
                     DumpJson(params));
}

std::string RequestText(const Json& id, std::string_view method, const Json& params) {
  return fmt::format(R"({{"jsonrpc":"2.0","id":{},"method":{},"params":{}}})", DumpJson(id),
                     DumpJson(method), DumpJson(params));
}

const std::string& RequiredText(const Json& params, std::string_view name) {
  const Json& value = Member(params, name);
  if (!value.is_string()) {
    throw RpcError(RpcCode::kInvalidParams, fmt::format("\"{}\" must be a string.", name));
  }
  return value.get_ref<const std::string&>();
}

}  // namespace kept::mcp

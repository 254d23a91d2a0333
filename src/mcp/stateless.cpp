#include "mcp/stateless.h"

#include <fmt/format.h>

#include "core/clock.h"
#include "core/crypto.h"
#include "core/text.h"

namespace kept::mcp::stateless {
namespace {

constexpr std::string_view kVersionKey = "io.modelcontextprotocol/protocolVersion";
constexpr std::string_view kCapabilitiesKey = "io.modelcontextprotocol/clientCapabilities";
constexpr std::string_view kLogLevelKey = "io.modelcontextprotocol/logLevel";
constexpr std::chrono::minutes kStateLife{10};
constexpr int kCatalogTtlMs = 60'000;

std::string DecodeHeader(const std::string& value) {
  constexpr std::string_view kOpen = "=?base64?";
  if (!value.starts_with(kOpen) || !value.ends_with("?=") || value.size() < kOpen.size() + 2) {
    return value;
  }
  return DecodeBase64(value.substr(kOpen.size(), value.size() - kOpen.size() - 2)).value_or("");
}

void RequireMirrored(std::string_view header, const std::string& sent, const std::string& body) {
  if (sent == body) return;
  throw RpcError(RpcCode::kHeaderMismatch,
                 fmt::format("The {} header is missing, or differs from the body.", header), 400);
}

}  // namespace

bool Applies(const Origin& origin, const Message& request) {
  if (origin.http && origin.http->version == kStatelessVersion) return true;
  const Json& meta = Member(request.params, "_meta");
  if (meta.contains(kVersionKey)) return !IsHandshakeVersion(TextMember(meta, kVersionKey));
  return request.method == "server/discover";
}

Json SupportedVersions() {
  Json versions = Json::array({kStatelessVersion});
  for (const std::string_view version : kHandshakeVersions) versions.push_back(version);
  return versions;
}

RpcError UnsupportedVersion(const std::string& requested) {
  return {RpcCode::kUnsupportedVersion,
          "That protocol version is not supported.",
          400,
          {{"supported", SupportedVersions()}, {"requested", Shorten(requested, 100)}}};
}

ClientTraits ReadTraits(const Origin& origin, const Message& request) {
  const Json& meta = Member(request.params, "_meta");
  const std::string version = TextMember(meta, kVersionKey);
  if (version.empty() || !Member(meta, kCapabilitiesKey).is_object()) {
    throw RpcError(RpcCode::kInvalidParams,
                   fmt::format("params._meta must hold {} and {}.", kVersionKey, kCapabilitiesKey),
                   400);
  }
  if (origin.http) RequireMirrored("MCP-Protocol-Version", origin.http->version, version);
  if (version != kStatelessVersion) throw UnsupportedVersion(version);
  if (origin.http) {
    RequireMirrored("Mcp-Method", origin.http->method, request.method);
    const bool by_uri = request.method == "resources/read";
    if (by_uri || request.method == "tools/call" || request.method == "prompts/get") {
      RequireMirrored("Mcp-Name", DecodeHeader(origin.http->name),
                      TextMember(request.params, by_uri ? "uri" : "name"));
    }
  }
  ClientTraits traits = ClientTraits::From(version, Member(meta, kCapabilitiesKey));
  traits.log_level = FromName<LogLevel>(TextMember(meta, kLogLevelKey));
  return traits;
}

void Decorate(std::string_view method, const Json& server_info, Json& result) {
  result["_meta"]["io.modelcontextprotocol/serverInfo"] = server_info;
  if (result.contains("resultType")) return;
  result["resultType"] = "complete";
  if (method.ends_with("/list") || method == "server/discover" || method == "resources/read") {
    result["ttlMs"] = method == "resources/read" ? 0 : kCatalogTtlMs;
    result["cacheScope"] = "private";
  }
}

StateSeal::StateSeal() : key_(RandomHex(32)) {}

std::string StateSeal::Signature(const Exchange& exchange, std::string_view payload) const {
  const Json& params = exchange.request.params;
  return HmacHex(key_, DumpJson({exchange.origin.caller.credential_id, exchange.request.method,
                                 Member(params, "name"), Member(params, "uri"),
                                 Member(params, "arguments"), payload}));
}

std::string StateSeal::Seal(const Exchange& exchange, const Json& answers) const {
  const std::string payload = EncodeBase64(
      DumpJson({{"answers", answers}, {"expires", ToMillis(Clock().Now() + kStateLife)}}));
  return Signature(exchange, payload) + "." + payload;
}

Json StateSeal::AnswersIn(const Exchange& exchange, Stakes stakes) const {
  const Json& params = exchange.request.params;
  Json answers = Json::object();
  if (params.contains("requestState")) {
    const std::vector<std::string> parts = Split(RequiredText(params, "requestState"), '.');
    const bool sealed =
        parts.size() == 2 && EqualInConstantTime(parts[0], Signature(exchange, parts[1]));
    const Json state = sealed ? ParseJson(DecodeBase64(parts[1]).value()) : Json();
    if (!sealed || state.at("expires") < ToMillis(Clock().Now())) {
      throw RpcError(RpcCode::kInvalidParams,
                     "requestState was altered, has expired or is for another call. Start again.");
    }
    answers = state.at("answers");
  } else if (stakes == Stakes::kApproval) {
    return answers;
  }
  const Json& fresh = Member(params, "inputResponses");
  if (fresh.is_object()) answers.update(fresh);
  return answers;
}

}  // namespace kept::mcp::stateless

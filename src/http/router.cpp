#include "http/router.h"

#include "core/crypto.h"
#include "core/text.h"
#include "http/mcp_route.h"

namespace kept::http {
namespace {

std::optional<std::string> SkillOfEndpoint(std::string_view path) {
  if (path.ends_with('/')) path.remove_suffix(1);
  if (path == "/mcp") return "";
  for (const std::string_view skill : {"departure", "recovery", "jam", "chores"}) {
    if (path.starts_with("/mcp/") && path.substr(5) == skill) return std::string(skill);
  }
  return std::nullopt;
}

std::string_view MimeTypeOf(std::string_view name) {
  if (name.ends_with(".html")) return "text/html; charset=utf-8";
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  if (name.ends_with(".svg")) return "image/svg+xml";
  return "application/octet-stream";
}

}  // namespace

Router::Router(Gate gate, Households& households, mcp::Server& mcp,
               const std::vector<Asset>& assets)
    : gate_(std::move(gate)), households_(households), mcp_(mcp), accounts_(households) {
  for (const Asset& asset : assets) {
    assets_["/" + std::string(asset.name)] = {asset.bytes, MimeTypeOf(asset.name),
                                              '"' + Sha256Hex(asset.bytes).substr(0, 16) + '"'};
  }
}

Admission Router::Admit(const Request& request) {
  if (auto refusal = gate_.Refusal(request)) return std::move(*refusal);
  if (auto skill = SkillOfEndpoint(request.path)) {
    auto caller = Identify(request);
    if (!caller && !gate_.IsSameOrigin(request) && !request.Cookie(kSessionCookie).empty()) {
      return ErrorResponse(403, "forbidden_origin", "A sign-in counts only on Kept's own pages.");
    }
    if (!caller) return Unauthorized();
    return AdmitMcp(mcp_, request, std::move(*caller), std::move(*skill));
  }
  if (request.path.starts_with("/api/")) {
    if (!gate_.IsSameOrigin(request)) {
      return ErrorResponse(403, "forbidden_origin", "Only Kept's own pages may use this route.");
    }
    return accounts_.Admit(request, Identify(request));
  }
  if (request.method != "GET" && request.method != "HEAD") {
    return ErrorResponse(404, "not_found", "There is no such route. MCP is at /mcp.");
  }
  if (request.path == "/health") return JsonResponse(200, {{"status", "ok"}});
  return ServeAsset(request);
}

std::optional<Caller> Router::Identify(const Request& request) const {
  constexpr std::string_view kScheme = "bearer ";
  const std::string_view authorization = request.Header("authorization");
  if (FoldCase(authorization.substr(0, kScheme.size())) == kScheme) {
    return households_.credentials.Authenticate(Trim(authorization.substr(kScheme.size())),
                                                CredentialKind::kToken);
  }
  const std::string_view cookie = request.Cookie(kSessionCookie);
  if (cookie.empty() || !gate_.IsSameOrigin(request)) return std::nullopt;
  return households_.credentials.Authenticate(cookie, CredentialKind::kBrowser);
}

Response Router::ServeAsset(const Request& request) const {
  const auto found = assets_.find(request.path == "/" ? "/index.html" : request.path);
  if (found == assets_.end()) return ErrorResponse(404, "not_found", "There is no such page.");
  const Served& asset = found->second;
  const bool unchanged = request.Header("if-none-match") == asset.etag;
  return {.status = unchanged ? 304 : 200,
          .headers = {{"Content-Type", std::string(asset.mime_type)},
                      {"ETag", asset.etag},
                      {"Cache-Control", "no-cache"},
                      {"Referrer-Policy", "same-origin"},
                      {"Content-Security-Policy",
                       "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; "
                       "base-uri 'none'; form-action 'self'"}},
          .body = std::string(unchanged ? "" : asset.bytes)};
}

}  // namespace kept::http

#include "http/router.h"

#include "core/text.h"
#include "http/mcp_route.h"
#include "http/oauth_routes.h"

namespace kept::http {
namespace {

std::optional<std::string> SkillOfEndpoint(const mcp::Catalog& catalog, std::string_view path) {
  if (path.ends_with('/')) path.remove_suffix(1);
  if (path == "/mcp") return "";
  for (const std::string_view skill : catalog.endpoints) {
    if (path.starts_with("/mcp/") && path.substr(5) == skill) return std::string(skill);
  }
  return std::nullopt;
}

// The route, if it takes a secret or a registration from anyone.
std::string_view OpenDoorOf(std::string_view path) {
  for (const std::string_view door : {"/api/sign-in", "/answer/", "/calendar/", "/oauth/authorize",
                                      "/oauth/token", "/oauth/register", "/oauth/revoke"}) {
    if (path.starts_with(door)) return door;
  }
  return {};
}

std::string_view BearerOf(const Request& request) {
  constexpr std::string_view kScheme = "bearer ";
  const std::string_view header = request.Header("authorization");
  return FoldCase(header.substr(0, kScheme.size())) == kScheme ? Trim(header.substr(kScheme.size()))
                                                               : "";
}

std::string_view MimeTypeOf(std::string_view name) {
  if (name.ends_with(".html")) return "text/html; charset=utf-8";
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  if (name.ends_with(".svg")) return "image/svg+xml";
  if (name.ends_with(".png")) return "image/png";
  if (name.ends_with(".webmanifest")) return "application/manifest+json";
  return "application/octet-stream";
}

}  // namespace

Router::Router(Gate gate, const Households& households, Credentials& credentials,
               Settings& settings, oauth::Authority& authority, mcp::Server& mcp,
               const std::vector<Asset>& assets)
    : gate_(std::move(gate)),
      credentials_(credentials),
      settings_(settings),
      authority_(authority),
      mcp_(mcp),
      accounts_(households, credentials, settings),
      linking_{authority, households, credentials, settings} {
  for (const Asset& asset : assets) assets_["/" + std::string(asset.name)] = asset;
}

Admission Router::Admit(const Request& request) {
  if (auto refusal = gate_.Refusal(request)) return std::move(*refusal);
  if (auto skill = SkillOfEndpoint(mcp_.catalog(), request.path))
    return AdmitToMcp(request, std::move(*skill));
  if (const std::string_view door = OpenDoorOf(request.path);
      !door.empty() &&
      !strangers_.Allow(request.peer + std::string(door), std::chrono::steady_clock::now()) &&
      !(door == "/oauth/token" && IsOwnersClient(authority_, request))) {
    Response refusal = ErrorResponse(429, "too_many_requests", "Too many tries. Wait a moment.");
    refusal.headers.emplace_back("Retry-After", "1");
    return refusal;
  }
  if (auto admission = AdmitOAuth(authority_, deferred_, request, gate_.BaseUrlOf(request)))
    return std::move(*admission);
  const bool is_api = request.path.starts_with("/api/");
  if (is_api && !gate_.IsSameOrigin(request)) {
    return ErrorResponse(403, "forbidden_origin", "Only Kept's own pages may use this route.");
  }
  for (const auto& [prefix, route] : routes_) {
    if (request.path.starts_with(prefix)) return route(request, Identify(request));
  }
  if (request.path.starts_with("/api/oauth/")) {
    return AdmitLinking(linking_, deferred_, request, Identify(request), gate_.BaseUrlOf(request));
  }
  if (is_api) return accounts_.Admit(request, Identify(request));
  if (request.method != "GET" && request.method != "HEAD") {
    return ErrorResponse(404, "not_found", "There is no such route. MCP is at /mcp.");
  }
  if (request.path == "/health") return JsonResponse(200, {{"status", "ok"}});
  return ServeAsset(request);
}

Admission Router::AdmitToMcp(const Request& request, std::string skill) {
  const std::string base = gate_.BaseUrlOf(request);
  const auto unauthorized = [this, base, path = request.path] {
    Response response = Unauthorized();
    if (settings_.SendsChallenge()) {
      response.headers.emplace_back(
          "WWW-Authenticate",
          fmt::format(R"(Bearer resource_metadata="{}/.well-known/oauth-protected-resource{}")",
                      base, path));
    }
    return response;
  };
  // A linked assistant's token is for /mcp, and for no other route.
  const std::string_view token = BearerOf(request);
  auto caller = token.starts_with(oauth::kTokenPrefix) ? authority_.Authenticate(base, token)
                                                       : Identify(request);
  if (!caller && !gate_.IsSameOrigin(request) && !request.Cookie(kSessionCookie).empty())
    return ErrorResponse(403, "forbidden_origin", "A sign-in counts only on Kept's own pages.");
  if (!caller) return unauthorized();
  credentials_.NoteUse(*caller);
  return AdmitMcp(mcp_, request, std::move(*caller), std::move(skill), unauthorized);
}

std::optional<Caller> Router::Identify(const Request& request) const {
  if (const std::string_view token = BearerOf(request); !token.empty())
    return credentials_.Authenticate(token, CredentialKind::kToken);
  const std::string_view cookie = request.Cookie(kSessionCookie);
  if (cookie.empty() || !gate_.IsSameOrigin(request)) return std::nullopt;
  return credentials_.Authenticate(cookie, CredentialKind::kBrowser);
}

Response Router::ServeAsset(const Request& request) const {
  const auto found = assets_.find(request.path == "/" ? "/index.html" : request.path);
  if (found == assets_.end()) return ErrorResponse(404, "not_found", "There is no such page.");
  const Asset& asset = found->second;
  const bool zipped = !asset.gzipped.empty() &&
                      request.Header("accept-encoding").find("gzip") != std::string_view::npos;
  const std::string etag = fmt::format("\"{}{}\"", asset.digest, zipped ? "-gzip" : "");
  Response response{
      .headers = {{"Content-Type", std::string(MimeTypeOf(asset.name))},
                  {"ETag", etag},
                  {"Vary", "Accept-Encoding"},
                  {"Cache-Control", "no-cache"},
                  {"Referrer-Policy", "same-origin"},
                  {"Content-Security-Policy",
                   "default-src 'self'; img-src 'self' data:; media-src 'self' blob:; "
                   "frame-ancestors 'none'; base-uri 'none'; form-action 'self'"}}};
  if (request.Header("if-none-match") == etag) {
    response.status = 304;
    return response;
  }
  if (zipped) response.headers.emplace_back("Content-Encoding", "gzip");
  response.body = zipped ? asset.gzipped : asset.bytes;
  return response;
}

}  // namespace kept::http

#include "http/account_routes.h"

#include "core/binding.h"
#include "core/error.h"
#include "core/limits.h"
#include "core/log.h"

namespace kept::http {
namespace {

constexpr std::size_t kMaxBodyBytes = 16 * kKiB;
// The longest that browsers keep one.
constexpr int kCookieSeconds = 400 * 24 * 60 * 60;

struct SignInRequest {
  std::string secret;
};
BOOST_DESCRIBE_STRUCT(SignInRequest, (), (secret))

struct LinkRequest {
  std::optional<std::string> member;
};
BOOST_DESCRIBE_STRUCT(LinkRequest, (), (member))

Response WithCookie(const Request& request, std::string_view value, int seconds) {
  Response response = JsonResponse(200, {{"signed_in", !value.empty()}});
  const bool over_https = request.Header("origin").starts_with("https://");
  response.headers.emplace_back(
      "Set-Cookie", fmt::format("{}={}; Path=/; Max-Age={}; HttpOnly; SameSite=Strict{}",
                                kSessionCookie, value, seconds, over_https ? "; Secure" : ""));
  return response;
}

// So that the owner can tell which sign-in belongs to the lost phone.
std::string DeviceOf(std::string_view user_agent) {
  for (const std::string_view device : {"iPhone", "iPad", "Android", "Windows", "Mac", "Linux"}) {
    if (user_agent.find(device) != user_agent.npos) return fmt::format("Browser on {}", device);
  }
  return "Browser";
}

Response ResponseFor(const Error& error) {
  switch (error.fault()) {
    case Fault::kInvalid:
      return ErrorResponse(400, "invalid", error.what());
    case Fault::kNotFound:
      return ErrorResponse(404, "not_found", error.what());
    case Fault::kForbidden:
      return ErrorResponse(403, "forbidden", error.what());
    default:
      return ErrorResponse(503, "try_later", error.what());
  }
}

// Otherwise a token could mint a stronger credential than itself, and approve with that.
void RequireFullAuthority(const Caller& caller) {
  if (!caller.scopes.Has(Scope::kApprove) || caller.has_pin) {
    throw Error(Fault::kForbidden, "That takes a credential that may approve without a PIN.");
  }
}

}  // namespace

Response Unauthorized() {
  return ErrorResponse(
      401, "unauthorized",
      "Sign in, or send Authorization: Bearer with a token from kept token create.");
}

Admission AccountRoutes::Admit(const Request& request, const std::optional<Caller>& caller) {
  const std::string route = request.method + " " + request.path;
  if (route == "GET /api/session") return JsonResponse(200, {{"signed_in", caller.has_value()}});
  if (route == "POST /api/sign-in") {
    return Later([this, request](const Json& body) { return SignIn(request, body); });
  }
  if (route == "POST /api/sign-out") {
    return Later([this, request, caller](const Json&) {
      if (caller && caller->channel == Channel::kBrowser) {
        households_.credentials.Revoke(caller->household, caller->credential_id);
      }
      return WithCookie(request, "", 0);
    });
  }
  const bool for_token = route == "POST /api/tokens";
  if (!for_token && route != "POST /api/links") {
    return ErrorResponse(404, "not_found", "There is no such route.");
  }
  if (!caller) return Unauthorized();
  if (!caller->scopes.Has(Scope::kAdmin)) {
    return ErrorResponse(403, "forbidden", "That takes the admin scope.");
  }
  return Later([this, for_token, who = *caller](const Json& body) {
    return for_token ? CreateToken(who, body) : CreateLink(who, body);
  });
}

Admitted AccountRoutes::Later(std::function<Response(const Json& body)> serve) {
  return {kMaxBodyBytes, [this, serve = std::move(serve)](
                             std::string body, const std::shared_ptr<Responder>& responder) {
            workers_.Post([serve, body = std::move(body), responder] {
              try {
                responder->Respond(serve(body.empty() ? Json::object() : ParseJson(body)));
              } catch (const Error& error) {
                responder->Respond(ResponseFor(error));
              } catch (const std::exception& error) {
                Log(Severity::kError, "A request failed unexpectedly: {}", error.what());
                responder->Respond(ErrorResponse(500, "internal", "Kept hit an internal error."));
              }
            });
          }};
}

Response AccountRoutes::SignIn(const Request& request, const Json& body) {
  const auto issued = households_.credentials.SignIn(FromJson<SignInRequest>(body).secret,
                                                     DeviceOf(request.Header("user-agent")));
  if (!issued) {
    return ErrorResponse(401, "unauthorized",
                         "That link has been used or has expired. Get a new one with: kept link");
  }
  return WithCookie(request, issued->secret, kCookieSeconds);
}

Response AccountRoutes::CreateToken(const Caller& caller, const Json& body) {
  const auto request = FromJson<TokenRequest>(body);
  if (std::ranges::count(request.scopes, Scope::kApprove) > 0) RequireFullAuthority(caller);
  const IssuedSecret issued = households_.credentials.CreateToken(caller.household, request);
  return JsonResponse(200, {{"token", issued.secret}, {"credential_id", issued.credential_id}});
}

Response AccountRoutes::CreateLink(const Caller& caller, const Json& body) {
  RequireFullAuthority(caller);
  const std::string secret = households_.credentials.CreateSignInSecret(
      caller.household, FromJson<LinkRequest>(body).member);
  return JsonResponse(200, {{"url", households_.settings.SignInUrl(secret)}});
}

}  // namespace kept::http

#include "http/account_routes.h"

#include "core/binding.h"
#include "core/error.h"

namespace kept::http {
namespace {

// The longest that browsers keep one.
constexpr int kCookieSeconds = 400 * 24 * 60 * 60;

struct SignInRequest {
  std::string secret;
};
BOOST_DESCRIBE_STRUCT(SignInRequest, (), (secret))

struct SignInLinkRequest {
  std::optional<std::string> member;
  std::optional<bool> demo;
};
BOOST_DESCRIBE_STRUCT(SignInLinkRequest, (), (member, demo))

// Holds the home's sign-in while its browser looks at the demo.
constexpr std::string_view kHomeCookie = "kept_home";

void SetCookie(const Request& request, Response& response, std::string_view name,
               std::string_view value) {
  const bool over_https = request.Header("origin").starts_with("https://");
  response.headers.emplace_back(
      "Set-Cookie",
      fmt::format("{}={}; Path=/; Max-Age={}; HttpOnly; SameSite=Strict{}", name, value,
                  value.empty() ? 0 : kCookieSeconds, over_https ? "; Secure" : ""));
}

Response SignedIn(const Request& request, std::string_view session, std::string_view home = "") {
  Response response = JsonResponse(200, {{"signed_in", !session.empty()}});
  SetCookie(request, response, kSessionCookie, session);
  if (home != request.Cookie(kHomeCookie)) SetCookie(request, response, kHomeCookie, home);
  return response;
}

// So that the owner can tell which sign-in belongs to the lost phone.
std::string DeviceOf(std::string_view user_agent) {
  for (const std::string_view device : {"iPhone", "iPad", "Android", "Windows", "Mac", "Linux"}) {
    if (user_agent.find(device) != user_agent.npos) return fmt::format("Browser on {}", device);
  }
  return "Browser";
}

// Otherwise a token could mint a stronger credential than itself, and approve with that.
void RequireFullAuthority(const Caller& caller) {
  if (!caller.scopes.Has(Scope::kApprove) || caller.has_pin) {
    throw Error(Fault::kForbidden, "That takes a credential that may approve without a PIN.");
  }
}

}  // namespace

Admission AccountRoutes::Admit(const Request& request, const std::optional<Caller>& caller) {
  const std::string route = request.method + " " + request.path;
  if (route == "GET /api/session") {
    Json session = {{"signed_in", caller.has_value()}};
    if (HomeBehindTheDemo(request)) session["can_leave_demo"] = true;
    return JsonResponse(200, session);
  }
  if (route == "POST /api/leave-demo")
    return deferred_.WithJson(
        [this, request, caller](const Json&) { return LeaveDemo(request, caller); });
  if (route == "POST /api/sign-in") {
    return deferred_.WithJson([this, request](const Json& body) { return SignIn(request, body); });
  }
  if (route == "POST /api/sign-out") {
    return deferred_.WithJson([this, request, caller](const Json&) {
      if (caller && caller->channel == Channel::kBrowser) {
        households_.credentials.Revoke(caller->household, caller->credential_id);
      }
      if (const auto home = HomeBehindTheDemo(request))
        households_.credentials.Revoke(home->household, home->credential_id);
      return SignedIn(request, "");
    });
  }
  const bool for_token = route == "POST /api/tokens";
  if (!for_token && route != "POST /api/links") {
    return ErrorResponse(404, "not_found", "There is no such route.");
  }
  if (auto refusal = RefusalWithout(Scope::kAdmin, caller)) return std::move(*refusal);
  return deferred_.WithJson([this, for_token, who = *caller](const Json& body) {
    return for_token ? CreateToken(who, body) : CreateLink(who, body);
  });
}

Response AccountRoutes::SignIn(const Request& request, const Json& body) {
  const auto issued = households_.credentials.SignIn(FromJson<SignInRequest>(body).secret,
                                                     DeviceOf(request.Header("user-agent")));
  if (!issued) {
    return ErrorResponse(401, "unauthorized",
                         "That link has been used or has expired. Get a new one with: kept link");
  }
  const auto who = [this](std::string_view secret) {
    return households_.credentials.Authenticate(secret, CredentialKind::kBrowser);
  };
  if (!who(issued->secret)->IsDemo()) return SignedIn(request, issued->secret);
  const auto before = who(request.Cookie(kSessionCookie));
  return SignedIn(request, issued->secret,
                  request.Cookie(before && !before->IsDemo() ? kSessionCookie : kHomeCookie));
}

std::optional<Caller> AccountRoutes::HomeBehindTheDemo(const Request& request) const {
  const std::string_view secret = request.Cookie(kHomeCookie);
  if (secret.empty()) return std::nullopt;
  return households_.credentials.Authenticate(secret, CredentialKind::kBrowser);
}

Response AccountRoutes::LeaveDemo(const Request& request, const std::optional<Caller>& caller) {
  if (!HomeBehindTheDemo(request)) return Unauthorized();
  if (caller && caller->IsDemo() && caller->channel == Channel::kBrowser)
    households_.credentials.Revoke(caller->household, caller->credential_id);
  return SignedIn(request, request.Cookie(kHomeCookie));
}

Response AccountRoutes::CreateToken(const Caller& caller, const Json& body) {
  const auto request = FromJson<TokenRequest>(body);
  if (std::ranges::count(request.scopes, Scope::kApprove) > 0) RequireFullAuthority(caller);
  const IssuedSecret issued = households_.credentials.CreateToken(caller.household, request);
  return JsonResponse(200, {{"token", issued.secret}, {"credential_id", issued.credential_id}});
}

Response AccountRoutes::CreateLink(const Caller& caller, const Json& body) {
  RequireFullAuthority(caller);
  const auto asked = FromJson<SignInLinkRequest>(body);
  const std::string secret = households_.credentials.CreateSignInSecret(
      asked.demo == true ? std::string(kDemoHousehold) : caller.household, asked.member);
  return JsonResponse(200, households_.settings.SignInLinks(secret));
}

}  // namespace kept::http

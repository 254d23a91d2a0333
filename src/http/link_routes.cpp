#include "core/binding.h"
#include "http/oauth_routes.h"

namespace kept::http {
namespace {

struct NewClient {
  std::string name;
  std::vector<std::string> redirect_uris;
};
BOOST_DESCRIBE_STRUCT(NewClient, (), (name, redirect_uris))

Json ListClients(const Linking& linking, const Caller& caller, const std::string& issuer) {
  const oauth::Authority& authority = linking.authority;
  const bool is_sealed = linking.households.CharterOf(caller.household).is_sealed;
  const std::vector<Credential> credentials = linking.credentials.Overseen(caller.household);
  Json clients = Json::array();
  for (const oauth::Client& client : authority.clients.List()) {
    Json links = Json::array();
    for (const Caller& link : authority.clients.LinksOf(client.id)) {
      const auto held = std::ranges::find(credentials, link.credential_id, &Credential::id);
      if (held == credentials.end()) continue;
      links.push_back({{"credential_id", held->id},
                       {"member", link.member_name},
                       {"scopes", ToJson(link.scopes.List())},
                       {"cost_cap_cents", link.cost_cap_cents},
                       {"has_pin", link.has_pin},
                       {"demo", link.is_simulated},
                       {"created_at", FormatInstant(held->created_at)}});
    }
    // Anyone can register, and that alone gives no access.
    if (links.empty() && (is_sealed || !client.by_owner)) continue;
    clients.push_back({{"client_id", client.id},
                       {"name", client.name},
                       {"redirect_uris", client.redirect_uris},
                       {"registered_by_owner", client.by_owner},
                       {"created_at", FormatInstant(client.created_at)},
                       {"links", links}});
  }
  return {{"mcp_url", issuer + "/mcp"},
          {"public", linking.settings.IsPublic()},
          {"challenge_header", linking.settings.SendsChallenge()},
          {"clients", clients}};
}

Json AddClient(oauth::Authority& authority, const NewClient& asked) {
  try {
    const auto made = authority.clients.Register({asked.name, asked.redirect_uris, true});
    return {{"client_id", made.client.id}, {"client_secret", made.secret}};
  } catch (const oauth::Refusal& refusal) {
    throw Error(Fault::kInvalid, "{}", refusal.what());
  }
}

Json ServeLinking(const Linking& linking, const Request& request, const Caller& caller,
                  const std::string& issuer, const Json& body) {
  oauth::Authority& authority = linking.authority;
  const std::string route = request.method + " " + request.path;
  if (route == "GET /api/oauth/clients") return ListClients(linking, caller, issuer);
  if (route == "GET /api/oauth/request" || route == "POST /api/oauth/decide") {
    // Otherwise one assistant could link another.
    if (caller.channel != Channel::kBrowser)
      throw Error(Fault::kForbidden, "Only an adult at the web app can link an assistant.");
    if (request.method == "POST")
      return {{"redirect", authority.Decide(caller, FromJson<oauth::Consent>(body))}};
    const oauth::LinkRequest link = authority.Pending(ParseForm(request.query)["id"]);
    return {{"client_name", link.client.name},
            {"redirect_host", oauth::DestinationOf(link.redirect_uri)},
            {"registered_by_owner", link.client.by_owner},
            {"scopes", ToJson(link.scopes)},
            {"demo", caller.is_simulated}};
  }
  linking.households.RequireReach(caller.household, "assistant's client");
  if (route == "POST /api/oauth/clients") return AddClient(authority, FromJson<NewClient>(body));
  if (route == "POST /api/oauth/clients/remove") {
    authority.clients.Remove(TextMember(body, "client_id"));
  } else if (route == "POST /api/oauth/settings") {
    linking.settings.SetSendsChallenge(
        FromJson<bool>(Member(body, "challenge_header"), "challenge_header"));
  } else {
    throw Error(Fault::kNotFound, "There is no such route.");
  }
  return ListClients(linking, caller, issuer);
}

}  // namespace

Admission AdmitLinking(const Linking& linking, Deferred& deferred, const Request& request,
                       const std::optional<Caller>& caller, const std::string& issuer) {
  if (auto refusal = RefusalWithout(Scope::kAdmin, caller)) return std::move(*refusal);
  return deferred.WithJson([&linking, request, caller, issuer](const Json& body) {
    return JsonResponse(200, ServeLinking(linking, request, *caller, issuer, body));
  });
}

}  // namespace kept::http

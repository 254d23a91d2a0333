#pragma once

#include <mutex>

#include "core/json.h"
#include "oauth/clients.h"

namespace kept::oauth {

using Parameters = std::map<std::string, std::string, std::less<>>;

// What a person is asked to agree to.
struct LinkRequest {
  Client client;
  std::string redirect_uri;
  std::string state;
  std::string challenge;
  std::string issuer;
  std::vector<Scope> scopes;
  Instant expires_at;
};

struct Consent {
  std::string id;
  bool allow = false;
  std::optional<std::vector<Scope>> scopes;
  std::optional<std::int64_t> cost_cap_cents;
  std::optional<std::string> pin;
};
BOOST_DESCRIBE_STRUCT(Consent, (), (id, allow, scopes, cost_cap_cents, pin))

inline constexpr std::string_view kTokenPrefix = "kept_oauth_";

// The OAuth 2.1 authorization server, with no HTTP. `issuer` is the address that Kept is reached
// at, and all of /mcp there is the one audience. Safe to share between threads.
class Authority {
 public:
  Authority(Database& database, Credentials& credentials, const Clock& clock)
      : clients(database, credentials, clock),
        database_(database),
        credentials_(credentials),
        clock_(clock) {}

  // Where the browser goes next: to the consent page, or back with an error. Throws Refusal when
  // the client or its redirect is unknown, as the browser must then not be sent there.
  std::string Authorize(const std::string& issuer, const Parameters& request);
  // These two throw Error.
  LinkRequest Pending(const std::string& request_id);
  // Where the browser goes next.
  std::string Decide(const Caller& person, const Consent& consent);

  // These two throw Refusal.
  Json Grant(const std::string& issuer, const Client& client, const Parameters& request);
  void Revoke(const Client& client, std::string_view token);

  // A service token's caller has no household.
  std::optional<Caller> Authenticate(const std::string& issuer, std::string_view token) const;

  Clients clients;

 private:
  struct Code {
    LinkRequest request;
    std::string household;
    TokenRequest link;
    bool is_used = false;
    std::string credential_id;  // of the link that it became
  };

  Json Redeem(const Client& client, const Parameters& request);
  Json Refresh(const std::string& audience, const Client& client, const Parameters& request);
  Json IssueForLink(Database::Transaction& db, Token token);
  std::string Issue(Connection& db, Token token, std::chrono::seconds life);

  Database& database_;
  Credentials& credentials_;
  const Clock& clock_;
  std::mutex mutex_;
  std::map<std::string, LinkRequest> pending_;
  std::map<std::string, Code> codes_;
};

Json ResourceMetadata(const std::string& issuer, std::string_view path);
Json ServerMetadata(const std::string& issuer);

}  // namespace kept::oauth

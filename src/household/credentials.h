#pragma once

#include <optional>
#include <vector>

#include "core/changes.h"
#include "core/field.h"
#include "household/members.h"

namespace kept {

struct TokenRequest {
  std::string name;
  std::vector<Scope> scopes;
  std::optional<std::string> member;  // id or name; the owner when empty
  std::optional<std::string> pin;
  std::optional<std::int64_t> cost_cap_cents;
};
BOOST_DESCRIBE_STRUCT(TokenRequest, (), (name, scopes, member, pin, cost_cap_cents))

// The only time that the secret is known: Kept stores its hash.
struct IssuedSecret {
  std::string credential_id;
  std::string secret;
};

// Bearer tokens, browser sign-ins and the links that lead to them. Safe to share between threads.
class Credentials {
 public:
  Credentials(Database& database, const Members& members, const Clock& clock, OnChange on_change)
      : database_(database), members_(members), clock_(clock), on_change_(std::move(on_change)) {}

  // A link's secret is never used: its assistant gets tokens of its own, through OAuth.
  IssuedSecret CreateToken(const std::string& household, const TokenRequest& request,
                           CredentialKind kind = CredentialKind::kToken);
  // Throws Error(kInvalid) for a request that CreateToken would refuse.
  void Check(const std::string& household, const TokenRequest& request) const;
  std::optional<Caller> CallerOfLink(const std::string& credential_id) const;

  // The secret of a link that works once, within an hour.
  std::string CreateSignInSecret(const std::string& household,
                                 const std::optional<std::string>& member);
  // Trades a link's secret for a browser's, or gives nothing for a used or expired one.
  std::optional<IssuedSecret> SignIn(std::string_view link_secret, const std::string& browser);

  // A token is no cookie, nor the reverse: an assistant must not pass for a person at a browser.
  std::optional<Caller> Authenticate(std::string_view secret, CredentialKind kind) const;

  // Throws Error(kForbidden) unless the caller's credential has no PIN, or this one. Five wrong
  // PINs in a row lock it for a quarter of an hour.
  void RequirePin(const Caller& caller, const std::optional<std::string>& pin);

  std::vector<Credential> List(const std::string& household) const;
  bool IsActive(const Caller& caller) const;
  // By id, or by a name that only one credential has.
  void Revoke(const std::string& household, const std::string& which);

 private:
  IssuedSecret Issue(Database::Transaction& db, Credential credential);

  Database& database_;
  const Members& members_;
  const Clock& clock_;
  OnChange on_change_;
};

}  // namespace kept

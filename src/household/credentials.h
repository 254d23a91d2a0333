#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "core/changes.h"
#include "core/field.h"
#include "household/households.h"
#include "household/members.h"
#include "household/records.h"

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
  Credentials(Database& database, const Households& households, const Members& members,
              const Clock& clock, OnChange on_change)
      : database_(database),
        households_(households),
        members_(members),
        clock_(clock),
        on_change_(std::move(on_change)) {}

  // A link's secret is never used: its assistant gets tokens of its own, through OAuth.
  IssuedSecret CreateToken(const std::string& household, const TokenRequest& request,
                           CredentialKind kind = CredentialKind::kToken);
  // Throws Error(kInvalid) for a request that CreateToken would refuse.
  void Check(const std::string& household, const TokenRequest& request) const;
  std::optional<Caller> CallerOfLink(const std::string& credential_id) const;

  // The secret of a link that works once, within an hour, and while `made_by` is not revoked.
  std::string CreateSignInSecret(const std::string& household,
                                 const std::optional<std::string>& member,
                                 const std::optional<std::string>& made_by = {});
  // Trades a link's secret for a browser's, or gives nothing for a used or expired one. `admit` is
  // shown whom it would sign in, and gives the sign-in that this one ends with, if any. If it
  // throws, the link is left unused.
  using Admit = std::function<std::optional<std::string>(
      const Charter&, const Person&, const std::optional<std::string>& made_by)>;
  std::optional<IssuedSecret> SignIn(std::string_view link_secret, const std::string& browser,
                                     const Admit& admit);

  // A token is no cookie, nor the reverse: an assistant must not pass for a person at a browser.
  std::optional<Caller> Authenticate(std::string_view secret, CredentialKind kind) const;

  // Throws Error(kForbidden) unless the caller's credential has no PIN, or this one. Five wrong
  // PINs in a row lock it for a quarter of an hour.
  void RequirePin(const Caller& caller, const std::optional<std::string>& pin);

  std::vector<Credential> List(const std::string& household) const;
  bool IsActive(const Caller& caller) const;
  // Its own, and the assistants that were linked in a household that it hosts.
  std::vector<Credential> Overseen(const std::string& household) const;
  // One of those, by id or by a name that only it has. Throws Error.
  Credential Get(const std::string& household, const std::string& which) const;
  void Rename(const std::string& household, const std::string& which, const std::string& name);
  // Its unused links and its visits end with it.
  void Revoke(const std::string& household, const std::string& which);
  // A use is noted in memory and stored later, as a call must not wait for the disk.
  void NoteUse(const Caller& caller);
  void StoreLastUses();

 private:
  IssuedSecret Issue(Database::Transaction& db, Credential credential);
  std::optional<Credential> WithHash(const std::string& hash) const;

  Database& database_;
  const Households& households_;
  const Members& members_;
  const Clock& clock_;
  OnChange on_change_;
  // Every request brings a secret, and looking it up would be a tenth of a short call's time.
  mutable std::mutex known_mutex_;
  mutable std::uint64_t known_as_of_ = 0;
  mutable std::map<std::string, Credential> known_by_hash_;
  mutable std::mutex uses_mutex_;
  std::map<std::string, Instant> unstored_uses_;
};

}  // namespace kept

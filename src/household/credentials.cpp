#include "household/credentials.h"

#include <algorithm>

#include "core/crypto.h"
#include "core/error.h"
#include "household/household_store.h"

namespace kept {
namespace {

constexpr std::size_t kSecretBytes = 24;
constexpr std::chrono::hours kLinkLife{1};

constexpr std::int64_t kMaxWrongPins = 5;
constexpr std::chrono::minutes kPinLockout{15};

void RequireValidPin(const std::string& pin) {
  if (pin.size() < 4 || pin.size() > 12 || pin.find_first_not_of("0123456789") != pin.npos) {
    throw Error(Fault::kInvalid, "A PIN is 4 to 12 digits.").At("pin");
  }
}

// Two browsers of one person must not look the same.
std::string UnusedBrowserName(const std::vector<Credential>& held, const Person& member,
                              const std::string& base) {
  std::string name = base;
  const auto has_it = [&](const Credential& one) {
    return one.member.id == member.id && one.name == name;
  };
  for (int n = 2; std::ranges::any_of(held, has_it); ++n) name = fmt::format("{} {}", base, n);
  return name;
}

Caller CallerOf(Credential held) {
  return {
      .household = std::move(held.household),
      .member_id = std::move(held.member.id),
      .member_name = std::move(held.member.name),
      .role = held.member.role,
      .credential_id = std::move(held.id),
      .credential_name = std::move(held.name),
      .channel = held.kind == CredentialKind::kBrowser ? Channel::kBrowser : Channel::kAssistant,
      .scopes = held.scopes,
      .cost_cap_cents = held.cost_cap_cents,
      .has_pin = !held.pin_hash.empty(),
      .is_linked = held.kind == CredentialKind::kLink,
      .is_simulated = held.is_simulated};
}

}  // namespace

void Credentials::Check(const std::string& household, const TokenRequest& request) const {
  const Scopes allowed = Scopes::AllowedFor(members_.Find(household, request.member).role);
  if (request.scopes.empty())
    throw Error(Fault::kInvalid, "Give the token at least one scope.")
        .Worded("Choose at least one thing that it may do.")
        .At("scopes");
  if (request.cost_cap_cents.value_or(0) < 0)
    throw Error(Fault::kInvalid, "A cost cap cannot be negative.");
  for (const Scope scope : request.scopes) {
    if (!allowed.Has(scope))
      throw Error(Fault::kInvalid, "Only an adult can hold the {} scope.", NameOf(scope))
          .Worded("Only a grown-up may be allowed that.")
          .At("scopes");
  }
  if (request.pin) RequireValidPin(*request.pin);
}

IssuedSecret Credentials::CreateToken(const std::string& household, const TokenRequest& request,
                                      CredentialKind kind) {
  Check(household, request);
  Credential token{.id = NewId("cred"),
                   .household = household,
                   .member = members_.Find(household, request.member),
                   .kind = kind,
                   .name = CleanName(request.name),
                   .cost_cap_cents = request.cost_cap_cents.value_or(
                       households_.CharterOf(household).cost_cap_cents)};
  for (const Scope scope : request.scopes) token.scopes.Add(scope);
  if (request.pin) token.pin_hash = StretchHex(*request.pin, token.id);
  auto db = database_.Write();
  return Issue(db, std::move(token));
}

IssuedSecret Credentials::Issue(Database::Transaction& db, Credential credential) {
  credential.created_at = clock_.Now();
  const std::string secret = "kept_" + RandomHex(kSecretBytes);
  household_store::InsertCredential(*db, credential, Sha256Hex(secret));
  db.Commit();
  on_change_(credential.household, topic::kHousehold);
  return {.credential_id = credential.id, .secret = secret};
}

std::string Credentials::CreateSignInSecret(const std::string& household,
                                            const std::optional<std::string>& member,
                                            const std::optional<std::string>& made_by) {
  const std::string member_id = members_.Find(household, member).id;
  std::string secret = RandomHex(kSecretBytes);
  auto db = database_.Write();
  household_store::InsertSignInLink(*db, Sha256Hex(secret), {household, member_id, made_by},
                                    clock_.Now() + kLinkLife);
  db.Commit();
  return secret;
}

std::optional<IssuedSecret> Credentials::SignIn(std::string_view link_secret,
                                                const std::string& browser, const Admit& admit) {
  auto db = database_.Write();
  const auto invited = household_store::TakeSignInLink(*db, Sha256Hex(link_secret), clock_.Now());
  if (!invited) return std::nullopt;
  const Person member = members_.Find(invited->household, invited->member_id);
  return Issue(db, {.id = NewId("cred"),
                    .household = invited->household,
                    .member = member,
                    .kind = CredentialKind::kBrowser,
                    .name = UnusedBrowserName(List(invited->household), member, browser),
                    .scopes = Scopes::AllowedFor(member.role),
                    .parent_id = admit(households_.CharterOf(invited->household), member,
                                       invited->made_by)});
}

std::optional<Credential> Credentials::WithHash(const std::string& hash) const {
  std::unique_lock lock(known_mutex_);
  const std::uint64_t generation = database_.generation();
  if (std::exchange(known_as_of_, generation) != generation) known_by_hash_.clear();
  if (const auto known = known_by_hash_.find(hash); known != known_by_hash_.end())
    return known->second;
  lock.unlock();
  auto found = household_store::FindCredential(*database_.Read(), hash);
  lock.lock();
  if (found && known_as_of_ == generation) known_by_hash_.emplace(hash, *found);
  return found;
}

std::optional<Caller> Credentials::Authenticate(std::string_view secret,
                                                CredentialKind kind) const {
  auto found = WithHash(Sha256Hex(secret));
  if (!found || found->kind != kind) return std::nullopt;
  return CallerOf(std::move(*found));
}

std::optional<Caller> Credentials::CallerOfLink(const std::string& credential_id) const {
  auto found = household_store::FindCredentialById(*database_.Read(), credential_id);
  return found ? std::optional(CallerOf(std::move(*found))) : std::nullopt;
}

void Credentials::RequirePin(const Caller& caller, const std::optional<std::string>& pin) {
  if (!caller.has_pin) return;
  if (!pin)
    throw Error(Fault::kForbidden, "Approving here takes an adult's PIN.")
        .Coded("missing")
        .At("pin")
        .Hint("Ask for it.");
  const std::string offered = StretchHex(*pin, caller.credential_id);
  auto db = database_.Write();
  const PinAttempts attempts = household_store::GetPinAttempts(*db, caller.credential_id);
  if (clock_.Now() < attempts.locked_until) {
    throw Error(Fault::kForbidden,
                "Too many wrong PINs: this device is locked for up to {} minutes. An adult can "
                "approve in the web app.",
                kPinLockout.count())
        .Plain();
  }
  const bool right = std::ranges::any_of(
      household_store::ListCredentials(*db, caller.household), [&](const Credential& held) {
        return held.id == caller.credential_id && EqualInConstantTime(held.pin_hash, offered);
      });
  PinAttempts next{.wrong = right ? 0 : attempts.wrong + 1};
  if (next.wrong >= kMaxWrongPins) next = {.locked_until = clock_.Now() + kPinLockout};
  household_store::SetPinAttempts(*db, caller.credential_id, next);
  db.Commit();
  if (!right) throw Error(Fault::kForbidden, "That PIN is wrong. Nothing was approved.").At("pin");
}

std::vector<Credential> Credentials::List(const std::string& household) const {
  std::vector<Credential> all = household_store::ListCredentials(*database_.Read(), household);
  const std::scoped_lock lock(uses_mutex_);
  for (Credential& held : all) {
    if (const auto used = unstored_uses_.find(held.id); used != unstored_uses_.end())
      held.last_used_at = used->second;
  }
  return all;
}

std::vector<Credential> Credentials::Overseen(const std::string& household) const {
  std::vector<Credential> all = List(household);
  for (const Charter& other : households_.List()) {
    if (other.host != household) continue;
    std::ranges::copy_if(List(other.id), std::back_inserter(all),
                         [](const Credential& held) { return held.kind == CredentialKind::kLink; });
  }
  return all;
}

void Credentials::NoteUse(const Caller& caller) {
  const std::scoped_lock lock(uses_mutex_);
  unstored_uses_[caller.credential_id] = std::chrono::floor<std::chrono::minutes>(clock_.Now());
}

void Credentials::StoreLastUses() {
  auto db = database_.Write();
  std::unique_lock lock(uses_mutex_);
  const auto uses = std::exchange(unstored_uses_, {});
  lock.unlock();
  for (const auto& [id, at] : uses) household_store::SetLastUse(*db, id, at);
  db.Commit();
}

bool Credentials::IsActive(const Caller& caller) const {
  const std::vector<Credential> held = List(caller.household);
  return std::ranges::find(held, caller.credential_id, &Credential::id) != held.end();
}

Credential Credentials::Get(const std::string& household, const std::string& which) const {
  std::vector<Credential> matches = Overseen(household);
  std::erase_if(matches,
                [&](const Credential& held) { return held.id != which && held.name != which; });
  if (matches.empty()) {
    // `which` is not repeated: it may be a pasted secret.
    throw Error(Fault::kNotFound, "No token or sign-in has that id or name.");
  }
  if (matches.size() > 1) {
    throw Error(Fault::kInvalid, "Several credentials are called \"{}\". Give the id.", which);
  }
  return matches.front();
}

void Credentials::Rename(const std::string& household, const std::string& which,
                         const std::string& name) {
  auto db = database_.Write();
  household_store::RenameCredential(*db, Get(household, which).id, CleanName(name));
  db.Commit();
  on_change_(household, topic::kHousehold);
}

void Credentials::Revoke(const std::string& household, const std::string& which) {
  auto db = database_.Write();
  household_store::DeleteCredential(*db, Get(household, which).id);
  db.Commit();
  on_change_(household, topic::kHousehold);
}

}  // namespace kept

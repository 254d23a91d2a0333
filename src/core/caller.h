#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "core/enum_names.h"

namespace kept {

enum class Scope { kRead, kReport, kPropose, kApprove, kAdmin };
constexpr auto NamesOf(Scope) { return Names("read", "report", "propose", "approve", "admin"); }

// A helper is written to, and never signs in.
enum class Role { kAdult, kChild, kScreen, kHelper };
constexpr auto NamesOf(Role) { return Names("adult", "child", "screen", "helper"); }

class Scopes {
 public:
  constexpr Scopes() = default;
  constexpr Scopes(std::initializer_list<Scope> scopes) {
    for (const Scope scope : scopes) Add(scope);
  }
  // From "read,propose". Throws Error(kInvalid) for an unknown scope, or none.
  static Scopes Parse(std::string_view list);
  // The most that a member in this role may hold.
  static Scopes AllowedFor(Role role);

  constexpr void Add(Scope scope) { bits_ |= Bit(scope); }
  bool Has(Scope scope) const { return HasAny({scope}); }
  bool HasAny(Scopes wanted) const;
  std::vector<Scope> List() const;
  std::string ToText() const;

 private:
  static constexpr unsigned Bit(Scope scope) { return 1U << static_cast<unsigned>(scope); }
  unsigned bits_ = 0;
};

// How a request reached Kept. It decides whether a yes is a person's own.
enum class Channel { kShell, kBrowser, kAssistant, kPhone };

// Who is asking, established afresh for every request.
struct Caller {
  std::string household;
  std::string member_id;
  std::string member_name;
  Role role = Role::kAdult;
  std::string credential_id;
  std::string credential_name;
  Channel channel = Channel::kAssistant;
  Scopes scopes;
  std::int64_t cost_cap_cents = 0;
  bool has_pin = false;
  bool is_linked = false;  // through OAuth
  std::string model;       // that planned this call, if one did

  bool is_simulated = false;  // the household is; for Labelled alone

  bool IsAdult() const { return role == Role::kAdult; }
  // A linked assistant, or one with a PIN, may be a speaker that the whole house hears.
  bool MaySeePrivate() const { return role == Role::kAdult && !has_pin && !is_linked; }
  bool IsInPerson() const { return channel == Channel::kShell || channel == Channel::kBrowser; }
  // "Priya", or "Priya, through Kitchen speaker".
  std::string Describe() const;
};

// Kept itself, when it acts unasked. It can approve nothing.
inline constexpr std::string_view kKeptCredential = "kept";
Caller KeptItself(const std::string& household);

// The credential id of `kept stdio`. Like the shell's, it is not stored and cannot be revoked.
inline constexpr std::string_view kStdioCredential = "stdio";

// The one place that says of a household's words that they are simulated.
std::string Labelled(bool is_simulated, std::string words);

}  // namespace kept

#include "core/caller.h"

#include "core/error.h"
#include "core/text.h"

namespace kept {

Scopes Scopes::Parse(std::string_view list) {
  const std::string known = fmt::format("{}", fmt::join(NamesOf(Scope{}), ", "));
  Scopes scopes;
  for (const std::string& name : Split(list, ',')) {
    const auto scope = FromName<Scope>(Trim(name));
    if (!scope) throw Error(Fault::kInvalid, "\"{}\" is no scope. Choose from {}.", name, known);
    scopes.Add(*scope);
  }
  if (scopes.bits_ == 0) throw Error(Fault::kInvalid, "Give at least one scope of {}.", known);
  return scopes;
}

Scopes Scopes::AllowedFor(Role role) {
  if (role != Role::kAdult) return {Scope::kRead, Scope::kReport, Scope::kPropose};
  return {Scope::kRead, Scope::kReport, Scope::kPropose, Scope::kApprove, Scope::kAdmin};
}

bool Scopes::HasAny(Scopes wanted) const {
  const unsigned implied = (bits_ & Bit(Scope::kPropose)) != 0 ? Bit(Scope::kReport) : 0;
  return ((bits_ | implied) & wanted.bits_) != 0;
}

std::vector<Scope> Scopes::List() const {
  std::vector<Scope> list;
  for (std::size_t i = 0; i < NamesOf(Scope{}).size(); ++i) {
    const auto scope = static_cast<Scope>(i);
    if ((bits_ & Bit(scope)) != 0) list.push_back(scope);
  }
  return list;
}

Caller KeptItself(const std::string& household) {
  return {.household = household,
          .member_name = "Kept",
          .credential_id = std::string(kKeptCredential),
          .channel = Channel::kShell,
          .scopes = {Scope::kRead, Scope::kPropose}};
}

std::string Labelled(bool is_simulated, std::string words) {
  // A receipt that 0.1.0 signed has its label within it.
  constexpr std::string_view kLabel = "In the simulated demo";
  return is_simulated && !words.starts_with(kLabel) ? fmt::format("{}: {}", kLabel, words)
                                                    : std::move(words);
}

std::string Scopes::ToText() const {
  std::vector<std::string_view> names;
  for (const Scope scope : List()) names.push_back(NameOf(scope));
  return fmt::format("{}", fmt::join(names, ","));
}

std::string Caller::Describe() const {
  if (channel != Channel::kAssistant) return member_name;
  return fmt::format("{}, through {}", member_name, credential_name);
}

}  // namespace kept

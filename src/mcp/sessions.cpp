#include "mcp/sessions.h"

#include <algorithm>

#include "core/crypto.h"
#include "mcp/versions.h"

namespace kept::mcp {
namespace {

constexpr std::size_t kMaxPerCredential = 256;
// `notifications/initialized` is the first use, and proves no interest yet.
constexpr int kUsesWhenEstablished = 2;

}  // namespace

ClientTraits ClientTraits::From(std::string version, const Json& capabilities) {
  const Json& elicitation = Member(capabilities, "elicitation");
  // A client that names no mode takes forms.
  const bool forms = elicitation.is_object() && version != kOldestVersion &&
                     (elicitation.contains("form") || !elicitation.contains("url"));
  return {.version = std::move(version),
          .elicits_forms = forms,
          .samples = Member(capabilities, "sampling").is_object(),
          .lists_roots = Member(capabilities, "roots").is_object()};
}

bool ClientTraits::Takes(std::string_view method) const {
  return (method == "elicitation/create" && elicits_forms) ||
         (method == "sampling/createMessage" && samples) || (method == "roots/list" && lists_roots);
}

Session::Session() : id_(RandomHex(16)) {}

ClientTraits Session::traits() const {
  const std::scoped_lock lock(mutex_);
  return traits_;
}

void Session::set_traits(ClientTraits traits) {
  const std::scoped_lock lock(mutex_);
  traits_ = std::move(traits);
}

Json Session::Recall(const std::string& skill) const {
  const std::scoped_lock lock(mutex_);
  return Member(memories_, skill);
}

void Session::Remember(const std::string& skill, Json memory) {
  const std::scoped_lock lock(mutex_);
  memories_[skill] = std::move(memory);
}

bool Sessions::HasExpired(const Held& held, TimePoint now) const {
  return now - held.last_used > idle_limit_ && !in_use_(held.session->id());
}

Sessions::HeldById::iterator Sessions::Forget(HeldById& held, HeldById::iterator which) {
  on_end_(which->first);
  return held.erase(which);
}

std::shared_ptr<Session> Sessions::Open(const std::string& credential_id) {
  const TimePoint now = std::chrono::steady_clock::now();
  const std::scoped_lock lock(mutex_);
  for (auto& [credential, held] : by_credential_) {
    for (auto it = held.begin(); it != held.end();) {
      it = HasExpired(it->second, now) ? Forget(held, it) : std::next(it);
    }
  }
  std::erase_if(by_credential_, [](const auto& entry) { return entry.second.empty(); });

  HeldById& held = by_credential_[credential_id];
  if (held.size() >= kMaxPerCredential) {
    Forget(held, std::ranges::min_element(held, {}, [](const auto& entry) {
             return std::pair(entry.second.uses >= kUsesWhenEstablished, entry.second.last_used);
           }));
  }
  auto session = std::make_shared<Session>();
  held[session->id()] = {session, now};
  return session;
}

std::shared_ptr<Session> Sessions::Find(const std::string& credential_id,
                                        const std::string& session_id) {
  const TimePoint now = std::chrono::steady_clock::now();
  const std::scoped_lock lock(mutex_);
  HeldById& held = by_credential_[credential_id];
  const auto found = held.find(session_id);
  if (found == held.end()) return nullptr;
  if (HasExpired(found->second, now)) {
    Forget(held, found);
    return nullptr;
  }
  found->second.last_used = now;
  found->second.uses = std::min(found->second.uses + 1, kUsesWhenEstablished);
  return found->second.session;
}

void Sessions::End(const std::string& credential_id, const std::string& session_id) {
  const std::scoped_lock lock(mutex_);
  HeldById& held = by_credential_[credential_id];
  if (const auto found = held.find(session_id); found != held.end()) Forget(held, found);
}

}  // namespace kept::mcp

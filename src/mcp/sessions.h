#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "mcp/call.h"

namespace kept::mcp {

// What a client has said about itself: at `initialize`, or in each request's `_meta`.
struct ClientTraits {
  std::string version;
  bool elicits_forms = false;
  bool samples = false;
  bool lists_roots = false;
  std::optional<LogLevel> log_level;

  static ClientTraits From(std::string version, const Json& capabilities);
  bool Takes(std::string_view method) const;
};

// Safe to share between threads.
class Session {
 public:
  Session();

  const std::string& id() const { return id_; }
  ClientTraits traits() const;
  void set_traits(ClientTraits traits);

  // What a skill keeps for this client, until the session ends. Null when there is nothing.
  Json Recall(const std::string& skill) const;
  void Remember(const std::string& skill, Json memory);

 private:
  const std::string id_;
  mutable std::mutex mutex_;
  ClientTraits traits_;
  Json memories_;
};

// The HTTP transport's sessions, each bound to the credential that opened it.
// Safe to share between threads.
class Sessions {
 public:
  // `in_use` says whether a session has a stream open; `on_end` is told of each that is forgotten.
  Sessions(std::chrono::seconds idle_limit, std::function<bool(const std::string&)> in_use,
           std::function<void(const std::string&)> on_end)
      : idle_limit_(idle_limit), in_use_(std::move(in_use)), on_end_(std::move(on_end)) {}

  // When the credential has too many, its least useful one is forgotten: most clients never say
  // goodbye, so refusing instead would lock out the well-behaved.
  std::shared_ptr<Session> Open(const std::string& credential_id);
  // Null when it has ended or expired, or is another credential's.
  std::shared_ptr<Session> Find(const std::string& credential_id, const std::string& session_id);
  void End(const std::string& credential_id, const std::string& session_id);

 private:
  using TimePoint = std::chrono::steady_clock::time_point;
  struct Held {
    std::shared_ptr<Session> session;
    TimePoint last_used;
    int uses = 0;
  };
  using HeldById = std::map<std::string, Held>;

  bool HasExpired(const Held& held, TimePoint now) const;
  HeldById::iterator Forget(HeldById& held, HeldById::iterator which);

  const std::chrono::seconds idle_limit_;
  const std::function<bool(const std::string&)> in_use_;
  const std::function<void(const std::string&)> on_end_;
  std::mutex mutex_;
  std::map<std::string, HeldById> by_credential_;
};

}  // namespace kept::mcp

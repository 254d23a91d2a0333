#pragma once

#include <stop_token>

#include "core/caller.h"
#include "core/json.h"

namespace kept::mcp {

enum class LogLevel { kDebug, kInfo, kNotice, kWarning, kError, kCritical, kAlert, kEmergency };
constexpr auto NamesOf(LogLevel) {
  return Names("debug", "info", "notice", "warning", "error", "critical", "alert", "emergency");
}

// An answer that approves something counts only with proof that Kept put that very question.
enum class Stakes { kInformation, kApproval };

class Session;

// What a tool, resource or prompt knows of the request that it serves. For the handler's own
// thread, until it returns.
class Call {
 public:
  Call(Caller who, std::stop_token cancellation)
      : caller(std::move(who)), cancelled(std::move(cancellation)) {}
  virtual ~Call() = default;

  // A report that does not go beyond the last one may be dropped. `total` is 0 when unknown.
  virtual void ReportProgress(std::int64_t done, std::int64_t total, std::string_view message) = 0;
  virtual void Log(LogLevel /*level*/, std::string_view /*message*/) {}

  // Whether the client takes this request: "elicitation/create" (a form), for example.
  virtual bool CanAsk(std::string_view /*method*/) const { return false; }

  // Puts {key: {method, params}} to the client, and returns {key: result}. Under 2026-07-28 the
  // handler is left by an exception and run again with the answers, so ask before any effect.
  virtual Json Ask(const Json& /*requests*/, Stakes /*stakes*/) { return Json::object(); }

  const Caller caller;
  const std::stop_token cancelled;
  const std::chrono::steady_clock::time_point began = std::chrono::steady_clock::now();

  Session* session = nullptr;  // null for a client that has none
};

// A call that Kept makes in its own process, with nobody to report progress to.
class LocalCall final : public Call {
 public:
  using Call::Call;
  void ReportProgress(std::int64_t /*done*/, std::int64_t /*total*/,
                      std::string_view /*message*/) override {}
};

}  // namespace kept::mcp

#pragma once

#include "mcp/in_flight.h"
#include "mcp/stateless.h"

namespace kept::mcp {

// A Call whose other end is an MCP client.
class ClientCall final : public Call {
 public:
  ClientCall(const Exchange& exchange, std::stop_token cancellation, InFlight& in_flight,
             const stateless::StateSeal& seal)
      : Call(exchange.origin.caller, std::move(cancellation)),
        exchange_(exchange),
        in_flight_(in_flight),
        seal_(seal) {
    session = exchange.origin.session.get();
  }

  void ReportProgress(std::int64_t done, std::int64_t total, std::string_view message) override;
  void Log(LogLevel level, std::string_view message) override;
  bool CanAsk(std::string_view method) const override { return exchange_.traits.Takes(method); }
  Json Ask(const Json& requests, Stakes stakes) override;

 private:
  Json AskByReplay(const Json& requests, Stakes stakes);
  Json AskOnStream(const Json& request);

  const Exchange& exchange_;
  InFlight& in_flight_;
  const stateless::StateSeal& seal_;
  std::int64_t last_done_ = -1;
};

}  // namespace kept::mcp

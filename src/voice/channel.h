#pragma once

#include <chrono>
#include <stop_token>

#include "core/posix.h"
#include "voice/wyoming.h"

namespace kept::voice {

// One TCP connection that carries Wyoming events, for at most `patience` in all. Every call may
// wait, and throws Error when the connection fails, the time is up or `stop` is asked.
class Channel {
 public:
  Channel(Fd socket, std::chrono::seconds patience, std::stop_token stop);
  // `address` is "host:port".
  static Channel To(const std::string& address, std::chrono::seconds patience,
                    const std::stop_token& stop);

  void Send(const Event& event);
  // Nothing once the other side has closed it.
  std::optional<Event> Next();

 private:
  void Await(short events) const;

  Fd socket_;
  std::chrono::steady_clock::time_point deadline_;
  std::stop_token stop_;
  std::string received_;
};

}  // namespace kept::voice

#pragma once

#include <atomic>
#include <thread>

#include "core/posix.h"
#include "core/workers.h"

namespace kept::voice {

struct Answer {
  std::string speech;
  bool asks = false;
};

// Home Assistant's conversation agent: a Wyoming server that handles transcripts. Wyoming has no
// login, so it hangs up on every address but one.
class Agent {
 public:
  // `satellite` tells one that speaks from another. It is called on the agent's own threads.
  using Respond = std::function<Answer(const std::string& satellite, const std::string& text,
                                       const std::stop_token&)>;

  // Throws Error(kInvalid) for a `peer` that is no IP address, or a port that cannot be had.
  Agent(const std::string& peer, int port, Respond respond);
  ~Agent();

 private:
  void Accept(const std::stop_token& stop);
  void Serve(Fd socket, const std::stop_token& stop) const;

  const std::string peer_;
  const Respond respond_;
  const Fd listener_;
  std::atomic<int> open_ = 0;
  Workers workers_;
  std::jthread acceptor_;
};

// As it is written when a connection comes from it. Throws Error(kInvalid).
std::string PlainAddress(const std::string& typed);

}  // namespace kept::voice

#pragma once

#include <atomic>
#include <list>
#include <thread>

#include "app/app.h"
#include "app/control_socket.h"
#include "app/line_reader.h"
#include "app/requests.h"

namespace kept {

// Serves the control socket, with a thread for each connection.
class ControlServer {
 public:
  // With `on_hand_over` this is a `kept stdio`, which makes way when a server asks.
  explicit ControlServer(App& app, std::function<void()> on_hand_over = {});
  // Takes no more connections, and lets those that there are get their answers.
  ~ControlServer();

 private:
  struct Peer {
    Fd socket;
    std::atomic<bool> working = false;  // on a request, which closing would cancel
    std::atomic<bool> done = false;
    std::jthread thread;
  };

  void Accept();
  void Serve(Peer& peer);
  void ServeRequest(int socket, LineReader& lines, const Request& request);
  void ServeMcp(int socket, LineReader& lines, const Request& request);

  App& app_;
  const std::function<void()> on_hand_over_;
  const Fd listener_;
  std::list<Peer> peers_;  // the acceptor's own, until it ends
  std::jthread acceptor_;
};

}  // namespace kept

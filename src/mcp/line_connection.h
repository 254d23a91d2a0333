#pragma once

#include "mcp/server.h"

namespace kept::mcp {

// The stdio transport: one client, one session, one message a line.
class LineConnection {
 public:
  // `write` gets each line without its end, from any thread, and must not block. It is not called
  // once this is destroyed.
  LineConnection(Server& server, Caller caller, std::function<void(std::string)> write);
  // Waits for the answers that are still owed.
  ~LineConnection();

  void Receive(std::string line);

 private:
  struct Outlet;
  class LineReply;

  Server& server_;
  const Origin origin_;
  const std::shared_ptr<Outlet> outlet_;
};

}  // namespace kept::mcp

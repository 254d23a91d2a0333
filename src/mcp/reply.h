#pragma once

#include <stop_token>
#include <string>

namespace kept::mcp {

struct Answer {
  int status = 200;
  std::string body;  // one JSON-RPC message or batch; empty when there is nothing to say
  std::string session_id;
};

// Where a transport takes the server's side of one exchange. Safe to call from any thread; no call
// blocks. Anything after Finish is dropped.
class Reply {
 public:
  virtual ~Reply() = default;

  // Whether messages can go ahead of the answer.
  virtual bool CanStream() const = 0;
  // An empty message only opens the stream.
  virtual void Send(std::string message) = 0;
  virtual void Finish(Answer answer) = 0;
  // Requested when the client has gone.
  virtual std::stop_token Closed() const = 0;
};

}  // namespace kept::mcp

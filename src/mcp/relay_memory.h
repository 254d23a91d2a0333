#pragma once

#include <map>
#include <set>
#include <vector>

#include "mcp/jsonrpc.h"

namespace kept::mcp {

// What a relay must remember of a line connection to carry its client over to another server.
class RelayMemory {
 public:
  void NoteFromClient(std::string_view line);
  // False for the answer to a replayed request, and for a line that a dying server cut short.
  bool IsForClient(std::string_view line);

  // An error for each request that the lost server never answered. None is sent again, as it may
  // have been carried out.
  std::vector<std::string> AbandonRequests();
  // The requests that set the session up as it was.
  std::vector<std::string> Replay() const;

 private:
  void Note(const Json& message);

  std::set<Json> unanswered_;
  // By what each sets; "initialize" sorts first.
  std::map<std::string, std::string> setup_;
};

}  // namespace kept::mcp

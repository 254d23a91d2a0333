#pragma once

#include <deque>
#include <map>

#include "core/changes.h"
#include "core/clock.h"
#include "core/repeater.h"
#include "mcp/catalog.h"
#include "store/database.h"

namespace kept {

// Each household's latest MCP calls. A call only adds to a queue in memory; a thread stores the
// queue a few times a second, so that no call waits for the disk. Safe to share between threads.
class CallLog {
 public:
  struct Entry {
    std::int64_t id = 0;
    Instant at;
    std::string tool;
    std::string by;
    bool ok = false;
    std::int64_t microseconds = 0;
    std::string arguments;
    std::string result;
    bool truncated = false;
  };

  static Schema Tables();

  CallLog(Database& database, const Clock& clock, OnChange on_change);
  ~CallLog();

  // It keeps what people and assistants did, and not what a page reads to keep itself fresh.
  void Record(const mcp::FinishedCall& call);
  // Newest first.
  std::vector<Entry> List(const std::string& household);
  void Clear(const std::string& household);

 private:
  void Flush();

  Database& database_;
  const Clock& clock_;
  OnChange on_change_;
  std::mutex mutex_;
  std::map<std::string, std::deque<Entry>> unstored_;
  std::mutex flushing_;
  Repeater flusher_;
};

void AddLogTools(mcp::Catalog& catalog, CallLog& log);
bool IsLogTool(std::string_view name);

}  // namespace kept

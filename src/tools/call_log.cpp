#include "tools/call_log.h"

#include <utility>

#include "core/limits.h"
#include "core/log.h"
#include "core/text.h"

namespace kept {
namespace {

using namespace std::chrono_literals;

constexpr std::int64_t kMaxEntries = 200;
constexpr std::size_t kMaxTextBytes = 16 * kKiB;

constexpr const char* kFirstTables = R"sql(
CREATE TABLE call_log (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  household TEXT NOT NULL,
  at INTEGER NOT NULL,
  tool TEXT NOT NULL,
  caller TEXT NOT NULL,
  ok INTEGER NOT NULL,
  microseconds INTEGER NOT NULL,
  arguments TEXT NOT NULL,
  result TEXT NOT NULL,
  truncated INTEGER NOT NULL);
)sql";

std::string WithoutPin(const Json& arguments) {
  if (!arguments.contains("pin")) return DumpJson(arguments);
  Json shown = arguments;
  shown["pin"] = "hidden";
  return DumpJson(shown);
}

}  // namespace

Schema CallLog::Tables() { return {"call_log", {kFirstTables}}; }

CallLog::CallLog(Database& database, const Clock& clock, OnChange on_change)
    : database_(database),
      clock_(clock),
      on_change_(std::move(on_change)),
      flusher_("Storing the call log", [this](const std::stop_token&) { Flush(); }) {
  flusher_.Start(1h, 400ms);
}

CallLog::~CallLog() {
  flusher_.Stop();
  try {
    Flush();
  } catch (const std::exception& error) {
    Log(Severity::kWarning, "The last calls were not added to the log. {}", error.what());
  }
}

void CallLog::Record(const mcp::FinishedCall& call) {
  // A page that shows the log would otherwise fill it by reading it.
  if (IsLogTool(call.tool.name)) return;
  const bool only_reads = call.tool.effect == mcp::Effect::kReadOnly ||
                          (call.tool.reads_without_arguments && call.arguments.empty());
  if (only_reads && call.ok && call.caller.channel == Channel::kBrowser && !call.is_spoken) return;
  const std::string arguments = WithoutPin(call.arguments);
  Entry entry{.at = clock_.Now(),
              .tool = call.tool.name,
              .by = call.caller.Describe(),
              .ok = call.ok,
              .microseconds = call.took.count(),
              .arguments = Shorten(arguments, kMaxTextBytes),
              .result = Shorten(call.result, kMaxTextBytes),
              .truncated = std::max(arguments.size(), call.result.size()) > kMaxTextBytes};
  const std::scoped_lock lock(mutex_);
  auto& queue = unstored_[call.caller.household];
  queue.push_back(std::move(entry));
  if (std::ssize(queue) > kMaxEntries) queue.pop_front();
  if (queue.size() == 1) flusher_.Wake();
}

void CallLog::Flush() {
  const std::scoped_lock flushing(flushing_);
  std::unique_lock lock(mutex_);
  const auto queues = std::exchange(unstored_, {});
  lock.unlock();
  for (const auto& [household, queue] : queues) {
    auto db = database_.Write();
    for (const Entry& entry : queue) {
      db->Execute("INSERT INTO call_log VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)", household,
                  ToMillis(entry.at), entry.tool, entry.by, entry.ok ? 1 : 0, entry.microseconds,
                  entry.arguments, entry.result, entry.truncated ? 1 : 0);
    }
    db->Execute(
        "DELETE FROM call_log WHERE household = ?1 AND id <= "
        "(SELECT id FROM call_log WHERE household = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?2)",
        household, kMaxEntries);
    db.Commit();
    on_change_(household, topic::kLogs);
  }
}

std::vector<CallLog::Entry> CallLog::List(const std::string& household) {
  Flush();
  auto db = database_.Read();
  std::vector<Entry> entries;
  Rows rows = db->Query("SELECT * FROM call_log WHERE household = ? ORDER BY id DESC", household);
  while (rows.Next()) {
    entries.push_back({rows.Integer(0), FromMillis(rows.Integer(2)), rows.Text(3), rows.Text(4),
                       rows.Integer(5) != 0, rows.Integer(6), rows.Text(7), rows.Text(8),
                       rows.Integer(9) != 0});
  }
  return entries;
}

void CallLog::Clear(const std::string& household) {
  Flush();
  auto db = database_.Write();
  db->Execute("DELETE FROM call_log WHERE household = ?", household);
  db.Commit();
  on_change_(household, topic::kLogs);
}

}  // namespace kept

#include "app/metrics.h"

#include <unistd.h>

#include <fstream>

#include "kept_version.h"

namespace kept {

void Metrics::Record(const mcp::FinishedCall& call) {
  const double seconds = std::chrono::duration<double>(call.took).count();
  const std::scoped_lock lock(mutex_);
  Tally& tally = tallies_[call.caller.household];
  ++tally.calls[{call.tool.name, call.ok}];
  ++tally.count;
  tally.seconds += seconds;
  for (std::size_t i = 0; i < kBucketSeconds.size(); ++i)
    tally.within[i] += seconds <= kBucketSeconds[i] ? 1 : 0;
}

std::string Metrics::Render(const Ledger& ledger, const std::string& household) const {
  std::unique_lock lock(mutex_);
  const Tally tally = tallies_.contains(household) ? tallies_.at(household) : Tally();
  lock.unlock();
  std::string text;
  const auto head = [&](std::string_view name, std::string_view type, std::string_view help) {
    text += fmt::format("# HELP {0} {1}\n# TYPE {0} {2}\n", name, help, type);
  };
  const auto gauge = [&](std::string_view name, std::string_view help, std::int64_t value) {
    head(name, "gauge", help);
    text += fmt::format("{} {}\n", name, value);
  };
  head("kept_build_info", "gauge", "The running version.");
  text += fmt::format("kept_build_info{{version=\"{}\"}} 1\n", kVersion);
  head("kept_tool_calls_total", "counter", "Tool calls since the start.");
  for (const auto& [kind, count] : tally.calls)
    text += fmt::format("kept_tool_calls_total{{tool=\"{}\",ok=\"{}\"}} {}\n", kind.first,
                        kind.second, count);
  head("kept_tool_call_seconds", "histogram", "How long tool calls took.");
  for (std::size_t i = 0; i < kBucketSeconds.size(); ++i)
    text += fmt::format("kept_tool_call_seconds_bucket{{le=\"{}\"}} {}\n", kBucketSeconds[i],
                        tally.within[i]);
  text += fmt::format(
      "kept_tool_call_seconds_bucket{{le=\"+Inf\"}} {0}\nkept_tool_call_seconds_sum {1}\n"
      "kept_tool_call_seconds_count {0}\n",
      tally.count, tally.seconds);
  gauge("kept_plans_waiting", "Plans that await approval.",
        std::ssize(ledger.PendingPlans(household)));
  std::int64_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  gauge("process_resident_memory_bytes", "Memory in use.", pages * sysconf(_SC_PAGESIZE));
  gauge("process_start_time_seconds", "When Kept started.", ToMillis(started_) / 1000);
  return text;
}

}  // namespace kept

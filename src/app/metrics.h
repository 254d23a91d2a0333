#pragma once

#include <mutex>

#include "ledger/ledger.h"
#include "mcp/catalog.h"

namespace kept {

// What /metrics says, in Prometheus's text format. Safe to share between threads.
class Metrics {
 public:
  void Record(const mcp::FinishedCall& call);

  std::string Render(const Ledger& ledger, const std::string& household) const;

 private:
  static constexpr std::array kBucketSeconds = {0.001, 0.005, 0.025, 0.1, 0.25, 1.0};

  struct Tally {
    std::map<std::pair<std::string, bool>, std::int64_t> calls;  // by tool and success
    std::array<std::int64_t, kBucketSeconds.size()> within{};
    std::int64_t count = 0;
    double seconds = 0;
  };

  mutable std::mutex mutex_;
  std::map<std::string, Tally> tallies_;  // by household
  const Instant started_ = Clock().Now();
};

}  // namespace kept

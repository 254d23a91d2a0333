#pragma once

// Results as a person at a terminal reads them.

#include "core/json.h"
#include "ledger/action_kind.h"

namespace kept {

std::string DescribeReceipt(const Json& receipt);
std::string DescribeAudit(const Json& audit);
std::string DescribeCredentials(const Json& credentials);

// False for a receipt that failed or is not proven, and for an audit that found a problem.
bool IsSuccess(const Json& result);

// Progress on standard error: one line that is rewritten on a terminal, else a line a second.
class ProgressLine {
 public:
  // Without `even_if_piped`, it shows only on a terminal.
  explicit ProgressLine(bool even_if_piped);
  ~ProgressLine();

  void Show(const Progress& progress);

 private:
  const bool on_terminal_;
  const bool shown_;
  std::chrono::steady_clock::time_point next_line_;
};

}  // namespace kept

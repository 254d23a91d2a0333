#pragma once

#include <sys/types.h>

#include <atomic>
#include <chrono>
#include <functional>
#include <optional>
#include <stop_token>
#include <thread>

#include "core/posix.h"
#include "core/text.h"

namespace kept {

struct Command {
  Texts words;        // no shell reads them
  Texts environment;  // NAME=value, in place of Kept's own
  int input = -1;     // none by default
  int folder = -1;    // to run in; Kept's own by default
  std::chrono::seconds time_limit = std::chrono::hours(24 * 30);
  std::stop_token stop;
};

// Another program, whose output is read through a pipe. It is ended when this goes, when its time
// is up, or when a stop is requested.
class Child {
 public:
  // Throws SystemError, of ENOENT when the program is not installed.
  explicit Child(const Command& command);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  int output() const { return output_.get(); }
  // Its exit status, or -1 after a signal.
  int Wait() const;
  // The end of what it has written to standard error.
  std::string Complaints() const;
  bool RanOutOfTime() const { return ran_out_; }

 private:
  bool EndsWithin(std::chrono::milliseconds time) const;
  void Watch(const std::stop_token& over, std::chrono::seconds time_limit);

  const Fd complaints_;
  Fd output_;
  pid_t pid_ = 0;
  std::atomic<bool> ran_out_ = false;
  std::jthread watchdog_;
  std::optional<std::stop_callback<std::function<void()>>> on_stop_;
};

}  // namespace kept

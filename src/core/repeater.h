#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <string>
#include <thread>

namespace kept {

// Runs a task on a thread of its own: at once, then after each period, and sooner when woken.
// What the task throws is logged. Safe to share between threads.
class Repeater {
 public:
  using Task = std::function<void(const std::stop_token&)>;

  Repeater(std::string name, Task task) : name_(std::move(name)), task_(std::move(task)) {}

  // However often it is woken, the task rests for `rest` between runs.
  void Start(std::chrono::milliseconds period, std::chrono::milliseconds rest = {});
  void Wake();
  // Asks a run that is under way to stop, and waits for it.
  void Stop() { thread_ = {}; }

 private:
  const std::string name_;
  const Task task_;
  std::mutex mutex_;
  std::condition_variable_any wake_;
  bool woken_ = false;
  std::jthread thread_;
};

}  // namespace kept

#include "core/repeater.h"

#include <utility>

#include "core/log.h"

namespace kept {

void Repeater::Start(std::chrono::milliseconds period, std::chrono::milliseconds rest) {
  thread_ = std::jthread([this, period, rest](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      try {
        task_(stop);
      } catch (const std::exception& error) {
        if (!stop.stop_requested()) Log(Severity::kWarning, "{} failed. {}", name_, error.what());
      }
      std::unique_lock lock(mutex_);
      wake_.wait_for(lock, stop, rest, [] { return false; });
      wake_.wait_for(lock, stop, period, [this] { return woken_; });
      woken_ = false;
    }
  });
}

void Repeater::Wake() {
  const std::scoped_lock lock(mutex_);
  if (!std::exchange(woken_, true)) wake_.notify_all();
}

}  // namespace kept

#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace kept {

// Threads for work that may block. They start as they are needed, up to `max_threads`.
class Workers {
 public:
  explicit Workers(std::size_t max_threads) : max_threads_(max_threads) {}
  ~Workers() { Join(); }

  // Finishes everything that was posted. Nothing may be posted afterwards.
  void Join();

  // From any thread. The task must not throw.
  void Post(std::function<void()> task);

  // Calls `visit` for 0 to count - 1 on the threads, and returns when all are done. If a call
  // throws, those not yet begun are skipped and the first exception is rethrown here.
  void ForEach(std::size_t count, const std::function<void(std::size_t)>& visit);

 private:
  void Serve();

  const std::size_t max_threads_;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<std::function<void()>> tasks_;
  std::vector<std::thread> threads_;
  std::size_t idle_ = 0;
  bool closing_ = false;
};

}  // namespace kept

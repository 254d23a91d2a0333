#include "core/workers.h"

#include <algorithm>
#include <atomic>

namespace kept {

void Workers::Join() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  wake_.notify_all();
  for (std::thread& thread : threads_) thread.join();
  threads_.clear();
}

void Workers::Post(std::function<void()> task) {
  const std::scoped_lock lock(mutex_);
  tasks_.push_back(std::move(task));
  if (tasks_.size() > idle_ && threads_.size() < max_threads_ && !closing_) {
    threads_.emplace_back([this] { Serve(); });
  }
  wake_.notify_one();
}

void Workers::ForEach(std::size_t count, const std::function<void(std::size_t)>& visit) {
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::condition_variable finished;
  std::exception_ptr first_error;
  const std::size_t lanes = std::min(count, max_threads_);
  std::size_t running = lanes;
  const auto lane = [&] {
    std::exception_ptr error;
    try {
      for (std::size_t i = next++; i < count; i = next++) visit(i);
    } catch (...) {
      error = std::current_exception();
      next = count;
    }
    const std::scoped_lock lock(mutex);
    if (!first_error) first_error = std::move(error);
    if (--running == 0) finished.notify_one();
  };
  for (std::size_t i = 0; i < lanes; ++i) Post(lane);
  std::unique_lock lock(mutex);
  finished.wait(lock, [&] { return running == 0; });
  if (first_error) std::rethrow_exception(first_error);
}

void Workers::Serve() {
  std::unique_lock lock(mutex_);
  while (true) {
    ++idle_;
    wake_.wait(lock, [this] { return closing_ || !tasks_.empty(); });
    --idle_;
    if (tasks_.empty()) return;
    std::function<void()> task = std::move(tasks_.front());
    tasks_.pop_front();
    lock.unlock();
    task();
    task = nullptr;
    lock.lock();
  }
}

}  // namespace kept

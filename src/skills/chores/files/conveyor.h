#pragma once

#include <future>

#include "chores/files/stager.h"
#include "core/limits.h"
#include "core/workers.h"

namespace kept::chores {

// Reports how far a run of copies has got. Safe to share between threads.
class Meter {
 public:
  Meter(const Work& work, std::string activity) : work_(work), activity_(std::move(activity)) {}

  void Expect(const Extent& total);
  // Of a large file that is still being written.
  void AddPiece(std::int64_t bytes);
  void AddDone(const Extent& done);

 private:
  const Work& work_;
  const std::string activity_;
  std::mutex mutex_;
  std::int64_t total_ = 0;
  std::int64_t done_ = 0;
  std::int64_t under_way_ = 0;
  std::int64_t reported_ = 0;
};

// As many as may be open at once.
std::size_t BatchFiles();

// Takes files through a Stager in batches, in memory that does not grow with their number. The
// calling thread stages one batch while others flush the one before, and read back the one before
// that. An Item has a Staged `staged`, and says its Bytes().
template <class Item>
class Conveyor {
 public:
  // `stage` and `place` are called for several items at once. A SystemError from either goes to
  // `fail`, and so does a failed flush. `record` gets each batch once, even after a stop.
  struct Steps {
    std::function<void(Item&)> stage;
    std::function<void(std::span<Item>)> before_flush;
    std::function<void(Item&)> place;  // of those that were staged
    std::function<void(Item&, const SystemError&)> fail;
    std::function<void(std::span<Item>)> record;
  };

  Conveyor(Stager& stager, Meter& meter, Steps steps)
      : stager_(stager), meter_(meter), steps_(std::move(steps)) {}
  Conveyor(const Conveyor&) = delete;
  Conveyor& operator=(const Conveyor&) = delete;
  ~Conveyor() {
    if (settling_.valid()) settling_.wait();
    if (earlier_.valid()) earlier_.wait();
  }

  void Add(Item item) {
    waiting_bytes_ += batch_.emplace_back(std::move(item)).Bytes();
    if (batch_.size() >= batch_files_ || waiting_bytes_ >= kBatchBytes) HandOver();
  }

  // Returns once every item has been recorded.
  void Drain() {
    HandOver();
    if (settling_.valid()) settling_.get();
  }

 private:
  static constexpr std::int64_t kBatchBytes = 128 * kMiB;

  void Try(Item& item, const std::function<void(Item&)>& step) {
    try {
      step(item);
    } catch (const SystemError& error) {
      stager_.Discard(item.staged);
      steps_.fail(item, error);
    }
  }

  void HandOver() {
    if (batch_.empty()) return;
    std::vector<Item> batch = std::exchange(batch_, {});
    stager_.MeasureRoom();
    writers_.ForEach(batch.size(), [&](std::size_t i) { Try(batch[i], steps_.stage); });
    meter_.AddDone({std::ssize(batch), std::exchange(waiting_bytes_, 0)});
    if (earlier_.valid()) earlier_.get();
    earlier_ = settling_;
    settling_ = std::async(std::launch::async,
                           [this, batch = std::move(batch), before = earlier_]() mutable {
                             Flush(batch);
                             if (before.valid()) std::exchange(before, {}).get();
                             Settle(std::move(batch));
                           });
  }

  void Flush(std::vector<Item>& batch) {
    if (std::ranges::none_of(batch, [](const Item& item) { return bool(item.staged); })) return;
    try {
      if (steps_.before_flush) steps_.before_flush(batch);
      stager_.Flush();
    } catch (const SystemError& error) {
      // There is no telling which write was lost, so none of them counts.
      for (Item& item : batch) {
        if (item.staged) Try(item, [&](Item&) { throw error; });
      }
    }
  }

  void Settle(std::vector<Item> batch) {
    try {
      readers_.ForEach(batch.size(), [&](std::size_t i) {
        if (batch[i].staged) Try(batch[i], steps_.place);
        stager_.Discard(batch[i].staged);
      });
    } catch (const Stopped&) {
      steps_.record(batch);
      throw;
    }
    steps_.record(batch);
  }

  Stager& stager_;
  Meter& meter_;
  const Steps steps_;
  const std::size_t batch_files_ = BatchFiles();
  std::vector<Item> batch_;
  std::int64_t waiting_bytes_ = 0;
  Workers writers_{4};
  Workers readers_{16};
  std::shared_future<void> earlier_;
  std::shared_future<void> settling_;
};

// The folder that the last path was in, kept open since the next is likely to be in it too.
class FolderCursor {
 public:
  explicit FolderCursor(int root, bool creates = false) : root_(root), creates_(creates) {}
  std::shared_ptr<const Fd> Of(std::string_view path);

 private:
  const int root_;
  const bool creates_;
  std::string path_;
  std::shared_ptr<const Fd> folder_;
};

}  // namespace kept::chores

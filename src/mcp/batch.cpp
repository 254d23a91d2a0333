#include "mcp/batch.h"

#include <fmt/format.h>

#include <mutex>
#include <vector>

namespace kept::mcp {
namespace {

class BatchReply final : public Reply {
 public:
  BatchReply(std::shared_ptr<Reply> whole, std::size_t count)
      : whole_(std::move(whole)), unfinished_(count) {}

  bool CanStream() const override { return whole_->CanStream(); }
  void Send(std::string message) override { whole_->Send(std::move(message)); }
  std::stop_token Closed() const override { return whole_->Closed(); }

  void Finish(Answer answer) override {
    const std::scoped_lock lock(mutex_);
    if (!answer.body.empty()) bodies_.push_back(std::move(answer.body));
    if (--unfinished_ > 0) return;
    whole_->Finish(bodies_.empty() ? Answer{.status = 202}
                                   : Answer{.body = fmt::format("[{}]", fmt::join(bodies_, ","))});
  }

 private:
  const std::shared_ptr<Reply> whole_;
  std::mutex mutex_;
  std::size_t unfinished_;
  std::vector<std::string> bodies_;
};

}  // namespace

std::shared_ptr<Reply> GatherBatch(std::shared_ptr<Reply> whole, std::size_t count) {
  return std::make_shared<BatchReply>(std::move(whole), count);
}

}  // namespace kept::mcp

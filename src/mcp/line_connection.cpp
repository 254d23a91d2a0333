#include "mcp/line_connection.h"

#include "core/text.h"

namespace kept::mcp {

struct LineConnection::Outlet {
  std::function<void(std::string)> write;
  std::stop_source closed;
  std::mutex mutex;
  std::condition_variable all_finished;
  int unfinished = 0;
};

class LineConnection::LineReply final : public Reply {
 public:
  explicit LineReply(std::shared_ptr<Outlet> outlet) : outlet_(std::move(outlet)) {
    const std::scoped_lock lock(outlet_->mutex);
    ++outlet_->unfinished;
  }

  bool CanStream() const override { return true; }
  std::stop_token Closed() const override { return outlet_->closed.get_token(); }

  void Send(std::string message) override {
    const std::scoped_lock lock(outlet_->mutex);
    if (!finished_ && !message.empty()) outlet_->write(std::move(message));
  }

  void Finish(Answer answer) override {
    Send(std::move(answer.body));
    const std::scoped_lock lock(outlet_->mutex);
    if (!std::exchange(finished_, true)) --outlet_->unfinished;
    outlet_->all_finished.notify_all();
  }

 private:
  const std::shared_ptr<Outlet> outlet_;
  bool finished_ = false;
};

LineConnection::LineConnection(Server& server, Caller caller,
                               std::function<void(std::string)> write)
    : server_(server),
      origin_{.caller = std::move(caller), .session = std::make_shared<Session>()},
      outlet_(std::make_shared<Outlet>()) {
  outlet_->write = std::move(write);
  server_.OpenStream(origin_, std::make_shared<LineReply>(outlet_));
}

LineConnection::~LineConnection() {
  outlet_->closed.request_stop();
  server_.EndSession(origin_);
  server_.subscriptions().EndClosedStreams();
  std::unique_lock lock(outlet_->mutex);
  outlet_->all_finished.wait(lock, [this] { return outlet_->unfinished == 0; });
}

void LineConnection::Receive(std::string line) {
  if (Trim(line).empty()) return;
  server_.Receive(origin_, std::move(line), std::make_shared<LineReply>(outlet_));
}

}  // namespace kept::mcp

#include "app/stdio_relay.h"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <unistd.h>

#include "app/control_client.h"
#include "app/control_server.h"
#include "core/limits.h"
#include "mcp/relay_memory.h"

namespace kept {
namespace {

using namespace std::chrono_literals;

// Long enough for the server that asked for the lock to take it.
constexpr std::chrono::milliseconds kHandOverPause = 250ms;

class Relay {
 public:
  Relay(std::filesystem::path data_folder, Request opening, std::stop_token stop)
      : data_folder_(std::move(data_folder)),
        opening_(std::move(opening)),
        stop_(std::move(stop)) {}

  void Run() {
    const std::stop_callback on_stop(stop_, [this] { Wake(); });
    while (!stop_.stop_requested() && !(input_.ended() && unsent_.empty())) {
      auto reached = ReachOrOwn(data_folder_, stop_);
      if (auto* link = std::get_if<OwnerLink>(&reached)) {
        Converse(*link);
      } else if (Own(std::get<DataFolderLock>(std::move(reached)))) {
        std::this_thread::sleep_for(kHandOverPause);
      }
    }
  }

 private:
  // True when a server asked for the folder.
  bool Own(DataFolderLock lock) {
    App app(std::move(lock));
    app.StartBackground(/*is_server=*/false);
    const std::stop_callback on_stop(stop_, [&app] { app.Stop(); });
    {
      const ControlServer control(app, [this] {
        handing_over_ = true;
        Wake();
      });
      if (auto link = OwnerLink::Connect(data_folder_)) Converse(*link);
    }
    app.ledger().runner().WaitUntilIdle(stop_);
    return handing_over_.exchange(false);
  }

  // Until the owner has said all that it will.
  void Converse(OwnerLink& link) {
    bool sending = link.Send(opening_);
    for (std::string& line : memory_.Replay()) SendLine(link.socket.get(), std::move(line));
    while (!link.lines.ended()) {
      sending =
          sending && Forward(link) && !input_.ended() && !handing_over_ && !stop_.stop_requested();
      if (!sending) shutdown(link.socket.get(), SHUT_WR);
      std::array<pollfd, 3> watched = {
          {{link.lines.fd(), POLLIN}, {sending ? input_.fd() : -1, POLLIN}, {wake_.get(), POLLIN}}};
      poll(watched.data(), watched.size(), -1);
      if (watched[0].revents != 0) ReadOwner(link);
      if (watched[1].revents != 0) ReadInput();
      if (eventfd_t count = 0; watched[2].revents != 0) eventfd_read(wake_.get(), &count);
    }
    for (std::string& line : memory_.AbandonRequests()) Print(std::move(line));
  }

  bool Forward(const OwnerLink& link) {
    for (; !unsent_.empty(); unsent_.pop_front()) {
      if (!SendLine(link.socket.get(), unsent_.front())) return false;
      memory_.NoteFromClient(unsent_.front());
    }
    return true;
  }

  void ReadOwner(OwnerLink& link) {
    link.lines.Fill();
    while (auto line = link.lines.Take()) {
      if (memory_.IsForClient(line->text)) Print(std::move(line->text));
    }
  }

  void ReadInput() {
    input_.Fill();
    while (auto line = input_.Take()) {
      if (line->too_long) {
        Print(
            mcp::ErrorText({}, {mcp::RpcCode::kInvalidRequest, "A message may be at most 4 MiB."}));
      } else {
        unsent_.push_back(std::move(line->text));
      }
    }
  }

  static void Print(std::string line) { SendLine(STDOUT_FILENO, std::move(line)); }
  void Wake() const { eventfd_write(wake_.get(), 1); }

  const std::filesystem::path data_folder_;
  const Request opening_;
  const std::stop_token stop_;
  const Fd wake_{CheckCall(eventfd(0, EFD_CLOEXEC), "start")};
  std::atomic<bool> handing_over_ = false;
  LineReader input_{STDIN_FILENO, kMaxMessageBytes};
  std::deque<std::string> unsent_;
  mcp::RelayMemory memory_;
};

}  // namespace

void RelayStdio(const std::filesystem::path& data_folder, Scopes scopes,
                const std::string& household, const std::stop_token& stop) {
  const Request opening{std::string(kMcpRequest), household, {{"scopes", scopes.ToText()}}};
  Relay(data_folder, opening, stop).Run();
}

}  // namespace kept

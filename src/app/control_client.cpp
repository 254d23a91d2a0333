#include "app/control_client.h"

#include <sys/socket.h>

#include <thread>

#include "app/app.h"
#include "core/binding.h"

namespace kept {
namespace {

using namespace std::chrono_literals;

constexpr std::chrono::milliseconds kRetryInterval = 10ms;
constexpr int kQuietTries = 200;

Json AwaitResult(OwnerLink& link, const Work& work) {
  const std::stop_callback on_stop(work.stop, [&] { shutdown(link.socket.get(), SHUT_WR); });
  while (const auto line = link.lines.Next()) {
    Json reply = Json::parse(line->text, nullptr, false);
    if (reply.contains("result")) return std::move(reply["result"]);
    if (reply.contains("progress")) work.report(FromJson<Progress>(reply["progress"]));
    if (reply.contains("error")) {
      throw Error(FromName<Fault>(TextMember(reply, "fault")).value_or(Fault::kFailed), "{}",
                  TextMember(reply, "error"))
          .Coded(TextMember(reply, "code"))
          .At(TextMember(reply, "place"));
    }
  }
  throw Error(Fault::kFailed,
              "The running Kept ended before it answered. See how far it got with: kept call "
              "list_receipts");
}

Json PerformHere(DataFolderLock lock, const Request& request, const Work& work) {
  App app(std::move(lock));
  // What a crash left in flight is settled first, so that the answer is final.
  app.ledger().runner().WaitUntilIdle(work.stop);
  work.ThrowIfStopped();
  Json result = Perform(app, request, work);
  app.ledger().runner().WaitUntilIdle(work.stop);
  return result;
}

}  // namespace

std::optional<OwnerLink> OwnerLink::Connect(const std::filesystem::path& data_folder) {
  Fd socket = ConnectForControl(data_folder);
  if (!socket) return std::nullopt;
  LineReader lines(socket.get());
  const auto greeting = lines.Next();
  if (!greeting) return std::nullopt;
  const auto kind = FromName<OwnerKind>(TextMember(ParseJson(greeting->text), "owner"));
  return OwnerLink{std::move(socket), std::move(lines), kind.value_or(OwnerKind::kServer)};
}

bool OwnerLink::Send(const Request& request) const {
  return SendLine(socket.get(), DumpJson(ToJson(request)));
}

std::variant<OwnerLink, DataFolderLock> ReachOrOwn(const std::filesystem::path& data_folder,
                                                   const std::stop_token& stop) {
  for (int tries = 0; !stop.stop_requested(); ++tries) {
    if (auto lock = DataFolderLock::TryTake(data_folder)) return std::move(*lock);
    if (auto link = OwnerLink::Connect(data_folder)) return std::move(*link);
    if (tries == kQuietTries) std::fputs("Waiting for another Kept to finish its work.\n", stderr);
    std::this_thread::sleep_for(kRetryInterval);
  }
  throw Stopped();
}

Json Submit(const std::filesystem::path& data_folder, const Request& request, const Work& work) {
  while (true) {
    auto reached = ReachOrOwn(data_folder, work.stop);
    auto* link = std::get_if<OwnerLink>(&reached);
    if (link == nullptr) {
      return PerformHere(std::get<DataFolderLock>(std::move(reached)), request, work);
    }
    if (link->Send(request)) return AwaitResult(*link, work);
  }
}

}  // namespace kept

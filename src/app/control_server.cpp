#include "app/control_server.h"

#include <sys/socket.h>

#include "core/binding.h"
#include "core/log.h"
#include "mcp/line_connection.h"

namespace kept {

using namespace std::chrono_literals;

ControlServer::ControlServer(App& app, std::function<void()> on_hand_over)
    : app_(app),
      on_hand_over_(std::move(on_hand_over)),
      listener_(ListenForControl(app.data_folder())),
      acceptor_([this] { Accept(); }) {}

ControlServer::~ControlServer() {
  RemoveControlSocket(app_.data_folder());
  shutdown(listener_.get(), SHUT_RDWR);
  acceptor_.join();
  for (const Peer& peer : peers_) {
    if (!peer.working) shutdown(peer.socket.get(), SHUT_RD);
  }
}

void ControlServer::Accept() {
  while (true) {
    Fd socket(accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC));
    if (!socket && errno == EINVAL) return;
    peers_.remove_if([](const Peer& peer) { return peer.done.load(); });
    if (!socket) {
      std::this_thread::sleep_for(50ms);  // out of descriptors, for now
      continue;
    }
    // A suspended command must not hold up the server's shutdown for ever.
    const timeval patience{.tv_sec = 10};
    setsockopt(socket.get(), SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof(patience));
    Peer& peer = peers_.emplace_back();
    peer.socket = std::move(socket);
    peer.thread = std::jthread([this, &peer] {
      try {
        Serve(peer);
      } catch (const std::exception& error) {
        Log(Severity::kError, "A command failed unexpectedly: {}", error.what());
      }
      shutdown(peer.socket.get(), SHUT_RDWR);
      peer.done = true;
    });
  }
}

void ControlServer::Serve(Peer& peer) {
  const int socket = peer.socket.get();
  const OwnerKind kind = on_hand_over_ ? OwnerKind::kStdio : OwnerKind::kServer;
  SendLine(socket, DumpJson({{"owner", NameOf(kind)}}));
  LineReader lines(socket);
  const auto line = lines.Next();
  if (!line) return;
  const auto request = FromJson<Request>(Json::parse(line->text));
  if (request.name == kMcpRequest) return ServeMcp(socket, lines, request);
  if (request.name == kHandOverRequest && on_hand_over_) return on_hand_over_();
  peer.working = true;
  ServeRequest(socket, lines, request);
}

void ControlServer::ServeRequest(int socket, LineReader& lines, const Request& request) {
  const std::stop_source stop;
  const std::jthread watcher([&] {
    lines.Next();
    stop.request_stop();
  });
  const Work work{.stop = stop.get_token(), .report = [socket](const Progress& progress) {
                    SendLine(socket, DumpJson({{"progress", ToJson(progress)}}));
                  }};
  Json reply;
  try {
    reply["result"] = Perform(app_, request, work);
  } catch (const Error& error) {
    reply = DetailsOf(error);
    reply.update({{"error", error.what()}, {"fault", NameOf(error.fault())}});
  } catch (const std::exception& error) {
    reply = {{"error", error.what()}, {"fault", NameOf(Fault::kFailed)}};
  }
  SendLine(socket, DumpJson(reply));
  shutdown(socket, SHUT_RD);
}

void ControlServer::ServeMcp(int socket, LineReader& lines, const Request& request) {
  Caller caller = OwnersShell(app_.households().Get(request.household));
  caller.channel = Channel::kAssistant;
  caller.credential_id = kStdioCredential;
  caller.credential_name = "kept stdio";
  caller.scopes = Scopes::Parse(TextMember(request.body, "scopes"));

  Workers writer(1);
  mcp::LineConnection connection(app_.mcp(), std::move(caller), [&](std::string line) {
    writer.Post([socket, line = std::move(line)] {
      if (!SendLine(socket, line)) shutdown(socket, SHUT_RDWR);
    });
  });
  while (auto line = lines.Next()) connection.Receive(std::move(line->text));
}

}  // namespace kept

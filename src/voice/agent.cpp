#include "voice/agent.h"

#include <arpa/inet.h>
#include <netdb.h>

#include "core/log.h"
#include "core/text.h"
#include "voice/channel.h"

namespace kept::voice {
namespace {

constexpr int kMaxConnections = 8;

using Addresses = std::unique_ptr<addrinfo, decltype(&freeaddrinfo)>;

// Null for what is no IP address.
Addresses Numeric(const std::string& address, int port) {
  const addrinfo wanted{.ai_flags = AI_NUMERICHOST, .ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (getaddrinfo(address.c_str(), std::to_string(port).c_str(), &wanted, &found) != 0)
    found = nullptr;
  return {found, freeaddrinfo};
}

std::string Written(const sockaddr* address, socklen_t size) {
  std::array<char, NI_MAXHOST> text{};
  getnameinfo(address, size, text.data(), text.size(), nullptr, 0, NI_NUMERICHOST);
  return text.data();
}

// On loopback alone, where that is all that the peer needs.
Fd ListenFor(const std::string& peer, int port) {
  const bool is_six = peer.find(':') != std::string::npos;
  const bool is_local = peer == "::1" || peer.starts_with("127.");
  const Addresses own =
      Numeric(is_six ? (is_local ? "::1" : "::") : (is_local ? "127.0.0.1" : "0.0.0.0"), port);
  try {
    Fd listener(CheckCall(socket(own->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0), "listen"));
    const int on = 1;
    setsockopt(listener.get(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof(on));
    CheckCall(bind(listener.get(), own->ai_addr, own->ai_addrlen), "listen");
    CheckCall(listen(listener.get(), kMaxConnections), "listen");
    return listener;
  } catch (const SystemError& error) {
    throw Error(Fault::kInvalid, "Port {} cannot be used. {}", port, error.what())
        .At("agent_port")
        .Plain();
  }
}

Event Description() {
  Json kept = {
      {"name", "Kept"}, {"attribution", {{"name", "Kept"}, {"url", ""}}}, {"installed", true}};
  Json model = kept;
  model["languages"] = {"en"};
  kept["models"] = Json::array({model});
  return {"info", {{"handle", Json::array({kept})}}};
}

}  // namespace

std::string PlainAddress(const std::string& typed) {
  const Addresses found = Numeric(typed, 0);
  std::string plain = found ? Written(found->ai_addr, found->ai_addrlen) : "";
  const bool is_whole = typed.find(':') != std::string::npos || std::ranges::count(typed, '.') == 3;
  if (!is_whole || plain.empty() || plain == "0.0.0.0" || plain == "::")
    throw Error(Fault::kInvalid,
                "Give Home Assistant's IP address, such as 192.168.1.20. A name could be taken by "
                "another computer.")
        .At("agent_for")
        .Plain();
  return plain;
}

Agent::Agent(const std::string& peer, int port, Respond respond)
    : peer_(PlainAddress(peer)),
      respond_(std::move(respond)),
      listener_(ListenFor(peer_, port)),
      workers_(kMaxConnections),
      acceptor_(std::bind_front(&Agent::Accept, this)) {}

Agent::~Agent() {
  acceptor_.request_stop();
  shutdown(listener_.get(), SHUT_RDWR);
}

void Agent::Accept(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    sockaddr_storage from{};
    socklen_t size = sizeof(from);
    auto* address = reinterpret_cast<sockaddr*>(&from);
    const auto socket = std::make_shared<Fd>(
        accept4(listener_.get(), address, &size, SOCK_CLOEXEC | SOCK_NONBLOCK));
    if (!*socket) {
      std::this_thread::sleep_for(std::chrono::milliseconds(50));  // closing, or out of descriptors
    } else if (Written(address, size) == peer_ && open_ < kMaxConnections) {
      ++open_;
      workers_.Post([this, socket, stop] {
        Serve(std::move(*socket), stop);
        --open_;
      });
    }
  }
}

void Agent::Serve(Fd socket, const std::stop_token& stop) const {
  try {
    Channel channel(std::move(socket), std::chrono::seconds(60), stop);
    while (const auto event = channel.Next()) {
      if (event->type == "describe") channel.Send(Description());
      if (event->type != "transcript") continue;
      const Json& context = Member(event->data, "context");
      const std::string satellite = TextMember(context, "satellite_id");
      const Answer answer =
          respond_(Shorten(satellite.empty() ? TextMember(context, "device_id") : satellite, 100),
                   std::string(Trim(TextMember(event->data, "text"))), stop);
      // After "not-handled", Home Assistant would not listen for an answer.
      channel.Send({"handled", {{"text", answer.speech}, {"continue_conversation", answer.asks}}});
    }
  } catch (const std::exception& error) {
    if (!stop.stop_requested())
      Log(Severity::kWarning, "A call from Home Assistant was dropped. {}", error.what());
  }
}

}  // namespace kept::voice

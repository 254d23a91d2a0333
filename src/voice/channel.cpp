#include "voice/channel.h"

#include <netdb.h>
#include <poll.h>
#include <sys/socket.h>

#include <array>

namespace kept::voice {

Channel::Channel(Fd socket, std::chrono::seconds patience, std::stop_token stop)
    : socket_(std::move(socket)),
      deadline_(std::chrono::steady_clock::now() + patience),
      stop_(std::move(stop)) {}

Channel Channel::To(const std::string& address, std::chrono::seconds patience,
                    const std::stop_token& stop) {
  const std::size_t colon = address.rfind(':');
  std::string host = address.substr(0, colon);
  std::erase_if(host, [](char sign) { return sign == '[' || sign == ']'; });
  const addrinfo wanted{.ai_socktype = SOCK_STREAM};
  addrinfo* first = nullptr;
  if (getaddrinfo(host.c_str(), address.substr(colon + 1).c_str(), &wanted, &first) != 0)
    throw Error(Fault::kFailed, "There is no computer called {}.", host);
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> all(first, freeaddrinfo);
  int failure = 0;
  for (const addrinfo* one = first; one != nullptr; one = one->ai_next) {
    Channel channel(
        Fd(CheckCall(socket(one->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0),
                     "connect")),
        std::chrono::seconds(5), stop);
    failure = connect(channel.socket_.get(), one->ai_addr, one->ai_addrlen) == 0 ? 0 : errno;
    if (failure == EINPROGRESS) {
      channel.Await(POLLOUT);
      socklen_t size = sizeof(failure);
      getsockopt(channel.socket_.get(), SOL_SOCKET, SO_ERROR, &failure, &size);
    }
    if (failure == 0) return {std::move(channel.socket_), patience, stop};
  }
  throw SystemError("connect", failure);
}

void Channel::Await(short events) const {
  pollfd wanted{socket_.get(), events};
  do {
    if (stop_.stop_requested() || std::chrono::steady_clock::now() > deadline_)
      throw Error(Fault::kFailed, "It did not answer in time.");
  } while (poll(&wanted, 1, 200) <= 0);
}

void Channel::Send(const Event& event) {
  const std::string bytes = Encode(event);
  for (std::string_view left = bytes; !left.empty();) {
    Await(POLLOUT);
    left.remove_prefix(
        CheckCall(send(socket_.get(), left.data(), left.size(), MSG_NOSIGNAL), "send"));
  }
}

std::optional<Event> Channel::Next() {
  std::array<char, 16 * kKiB> piece{};
  while (true) {
    if (auto event = TakeEvent(received_)) return event;
    Await(POLLIN);
    const ssize_t count = CheckCall(recv(socket_.get(), piece.data(), piece.size(), 0), "receive");
    if (count == 0) return std::nullopt;
    received_.append(piece.data(), count);
  }
}

}  // namespace kept::voice

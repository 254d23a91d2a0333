#include "app/control_socket.h"

#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

namespace kept {
namespace {

constexpr const char* kSocketName = "control.sock";

// An address holds 107 bytes of path, so the folder is named by its descriptor.
class SocketAddress {
 public:
  explicit SocketAddress(const std::filesystem::path& data_folder)
      : folder_(OpenFolder(data_folder)) {
    fmt::format("/proc/self/fd/{}/{}", folder_.get(), kSocketName)
        .copy(address_.sun_path, sizeof(address_.sun_path) - 1);
  }

  const sockaddr* get() const { return reinterpret_cast<const sockaddr*>(&address_); }

 private:
  Fd folder_;
  sockaddr_un address_{.sun_family = AF_UNIX};
};

Fd NewSocket() {
  return Fd(CheckCall(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0), "make the control socket"));
}

}  // namespace

Fd ListenForControl(const std::filesystem::path& data_folder) {
  const std::string doing = "listen on " + (data_folder / kSocketName).string();
  RemoveControlSocket(data_folder);
  Fd listener = NewSocket();
  // The file takes the socket's mode, so it is never open to others.
  CheckCall(fchmod(listener.get(), 0600), doing);
  CheckCall(bind(listener.get(), SocketAddress(data_folder).get(), sizeof(sockaddr_un)), doing);
  CheckCall(listen(listener.get(), SOMAXCONN), doing);
  return listener;
}

void RemoveControlSocket(const std::filesystem::path& data_folder) {
  unlink((data_folder / kSocketName).c_str());
}

Fd ConnectForControl(const std::filesystem::path& data_folder) {
  const SocketAddress address(data_folder);
  Fd connection = NewSocket();
  if (connect(connection.get(), address.get(), sizeof(sockaddr_un)) == 0) return connection;
  if (errno == ENOENT || errno == ECONNREFUSED) return {};
  throw SystemError("reach the Kept that owns the data folder");
}

bool SendLine(int socket, std::string line) {
  line += '\n';
  try {
    WriteAll(socket, line);
    return true;
  } catch (const SystemError&) {
    return false;
  }
}

}  // namespace kept

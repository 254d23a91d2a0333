#include <fcntl.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <list>

#include "jam/listening/instrument.h"

namespace kept::jam {
namespace {

// Nothing announces that a path has come or gone.
constexpr int kLookEveryMs = 1000;

class RawPort {
 public:
  RawPort(std::string the_path, const Ear& ear) : path(std::move(the_path)), ear_(ear) {}

  int fd() const { return file_.get(); }

  // Opens what is now at its path, unless that is open already.
  void Follow() {
    struct stat there {};
    const bool is_there = stat(path.c_str(), &there) == 0;
    if (is_there && file_ && there.st_ino == opened_.st_ino && there.st_dev == opened_.st_dev)
      return;
    Close();
    if (!is_there) return;
    if (!S_ISCHR(there.st_mode) && !S_ISFIFO(there.st_mode))
      throw Error(Fault::kInvalid, "{} is not a MIDI device or a named pipe.", path);
    opened_ = there;
    if (const int error = Open(); error != 0 && error != ENOENT && error != ENODEV)
      throw SystemError("open " + path, error);
  }

  void Read() {
    std::array<char, 4096> bytes{};
    const ssize_t count = read(file_.get(), bytes.data(), bytes.size());
    if (count > 0) return instrument_->Play(std::string_view(bytes.data(), count));
    if (count < 0 && (errno == EAGAIN || errno == EINTR)) return;
    // A pipe whose writer has left stays readable until it is opened afresh.
    if (!S_ISFIFO(opened_.st_mode) || Open() != 0) Close();
  }

  const std::string path;

 private:
  // Gives the error, or 0.
  int Open() {
    Fd file(open(path.c_str(), O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC));
    const int error = errno;
    Close();
    if (!file) return error;
    // A serial line would otherwise hold its bytes back, and alter some.
    if (termios line{}; tcgetattr(file.get(), &line) == 0) {
      cfmakeraw(&line);
      tcsetattr(file.get(), TCSANOW, &line);
    }
    file_ = std::move(file);
    instrument_.emplace(ear_);
    return 0;
  }

  void Close() {
    instrument_.reset();
    file_ = Fd();
  }

  const Ear& ear_;
  Fd file_;
  struct stat opened_ {};
  std::optional<Instrument> instrument_;
};

// One that fails must not silence the others.
void LookAt(std::list<RawPort>& ports, const Ear& ear) {
  Texts names;
  std::string problem;
  for (RawPort& port : ports) {
    try {
      port.Follow();
    } catch (const Error& error) {
      problem = error.what();
    }
    if (port.fd() >= 0) names.push_back(std::filesystem::path(port.path).filename());
  }
  ear.see_plugged_in(std::move(names), problem);
}

void ListenToPaths(const Texts& paths, const Ear& ear, const std::stop_token& stop) {
  std::list<RawPort> ports;
  for (const std::string& path : paths) ports.emplace_back(path, ear);
  Vigil vigil(stop);
  for (std::chrono::steady_clock::time_point next_look;;) {
    if (const auto now = std::chrono::steady_clock::now(); now >= next_look) {
      next_look = now + std::chrono::milliseconds(kLookEveryMs);
      LookAt(ports, ear);
    }
    std::vector<pollfd> watched;
    for (const RawPort& port : ports) watched.push_back({port.fd(), POLLIN, 0});
    if (!vigil.Wait(watched, kLookEveryMs)) return;
    auto news = watched.begin();
    for (RawPort& port : ports) {
      if ((news++)->revents != 0) port.Read();
    }
  }
}

}  // namespace

Ports RawPorts(Texts paths) { return std::bind_front(ListenToPaths, std::move(paths)); }

}  // namespace kept::jam

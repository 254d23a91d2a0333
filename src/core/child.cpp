#include "core/child.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <condition_variable>
#include <csignal>

#include "core/limits.h"

namespace kept {
namespace {

// To let go of what it holds, such as a lock on another computer.
constexpr std::chrono::seconds kTimeToEnd{3};

std::vector<char*> PointersTo(Texts& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

pid_t Spawn(Command command, int output, int complaints) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (command.input < 0) {
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  } else {
    posix_spawn_file_actions_adddup2(&actions, command.input, STDIN_FILENO);
  }
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, complaints, STDERR_FILENO);
  if (command.folder >= 0) posix_spawn_file_actions_addfchdir_np(&actions, command.folder);

  // It gets none of Kept's blocked or ignored signals, and no terminal to ask questions on.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSID);
  pid_t pid = 0;
  const std::vector<char*> environment = PointersTo(command.environment);
  const int failure = posix_spawnp(&pid, command.words.front().c_str(), &actions, &attributes,
                                   PointersTo(command.words).data(),
                                   command.environment.empty() ? environ : environment.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) throw SystemError("start " + command.words.front(), failure);
  return pid;
}

}  // namespace

Child::Child(const Command& command)
    : complaints_(CheckCall(memfd_create("complaints", MFD_CLOEXEC), "start a program")) {
  std::array<int, 2> ends{};
  CheckCall(pipe2(ends.data(), O_CLOEXEC), "start a program");
  output_ = Fd(ends[0]);
  pid_ = Spawn(command, Fd(ends[1]).get(), complaints_.get());
  watchdog_ = std::jthread(
      [this, limit = command.time_limit](const std::stop_token& over) { Watch(over, limit); });
  on_stop_.emplace(command.stop, [this] { watchdog_.request_stop(); });
}

Child::~Child() {
  on_stop_.reset();
  output_ = Fd();
  watchdog_ = {};
  waitpid(pid_, nullptr, 0);
}

void Child::Watch(const std::stop_token& over, std::chrono::seconds time_limit) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, over, time_limit, [] { return false; });
  ran_out_ = !over.stop_requested();
  kill(pid_, SIGINT);
  if (!EndsWithin(kTimeToEnd)) kill(pid_, SIGKILL);
  // Whatever it started goes too.
  kill(-pid_, SIGKILL);
}

// It is reaped only when this object goes, so until then its number is nobody else's.
bool Child::EndsWithin(std::chrono::milliseconds time) const {
  const auto deadline = std::chrono::steady_clock::now() + time;
  siginfo_t info{};
  while (waitid(P_PID, static_cast<id_t>(pid_), &info, WEXITED | WNOWAIT | WNOHANG) == 0 &&
         info.si_pid == 0) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return true;
}

int Child::Wait() const {
  siginfo_t info{};
  TEMP_FAILURE_RETRY(waitid(P_PID, static_cast<id_t>(pid_), &info, WEXITED | WNOWAIT));
  return info.si_code == CLD_EXITED ? info.si_status : -1;
}

std::string Child::Complaints() const {
  std::string text(4 * kKiB, '\0');
  const off_t from = std::max<off_t>(0, lseek(complaints_.get(), 0, SEEK_CUR) - std::ssize(text));
  const ssize_t got = pread(complaints_.get(), text.data(), text.size(), from);
  text.resize(static_cast<std::size_t>(std::max<ssize_t>(got, 0)));
  return text;
}

}  // namespace kept

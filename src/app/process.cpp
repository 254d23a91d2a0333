#include "app/process.h"

#include <fcntl.h>
#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <condition_variable>
#include <csignal>
#include <thread>

namespace kept {
namespace {

constexpr rlim_t kWantedDescriptors = 65'536;

// A backup holds a batch of files open, and a server its connections.
void RaiseDescriptorLimit() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = std::max(limit.rlim_cur, std::min(limit.rlim_max, kWantedDescriptors));
  setrlimit(RLIMIT_NOFILE, &limit);
}

// Otherwise the next file to be opened would take a closed stream's place, and its output.
void FillClosedStreams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);
  }
}

sigset_t StopSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  // Under nohup it is ignored, and must stay so.
  struct sigaction on_hangup {};
  sigaction(SIGHUP, nullptr, &on_hangup);
  if (on_hangup.sa_handler != SIG_IGN) sigaddset(&signals, SIGHUP);
  return signals;
}

}  // namespace

std::stop_token PrepareProcess() {
  FillClosedStreams();
  RaiseDescriptorLimit();
  // Each arena keeps its own freed memory, and the default is eight for each core.
  mallopt(M_ARENA_MAX, 4);  // NOLINT(concurrency-mt-unsafe): there is one thread yet
  // A call frees hundreds of small JSON nodes, which its next large buffer would stop to merge.
  mallopt(M_MXFAST, 0);  // NOLINT(concurrency-mt-unsafe)
  // These come back as errors from the write that caused them.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);

  const sigset_t signals = StopSignals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  const std::stop_source stop;
  std::thread([signals, stop] {
    int received = 0;
    sigwait(&signals, &received);
    stop.request_stop();
    sigwait(&signals, &received);
    std::_Exit(128 + received);
  }).detach();
  return stop.get_token();
}

void WaitFor(const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait(lock, stop, [] { return false; });
}

}  // namespace kept

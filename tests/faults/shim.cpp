// Preloaded into Kept by tests, to kill it at an exact step or to make its disk seem nearly full.
//   KEPT_TEST_KILL_AT  the number of the call, among those that make a name or a write durable
//   KEPT_TEST_FREE     the bytes that every disk says are free

#include <dlfcn.h>
#include <sys/statvfs.h>

#include <atomic>
#include <csignal>
#include <cstdint>
#include <cstdlib>

namespace {

std::int64_t Setting(const char* name) {
  const char* text = secure_getenv(name);
  return text == nullptr ? -1 : std::strtoll(text, nullptr, 10);
}

template <class... Arguments>
int Real(const char* name, Arguments... arguments) {
  return reinterpret_cast<int (*)(Arguments...)>(dlsym(RTLD_NEXT, name))(arguments...);
}

void Count() {
  static std::atomic<std::int64_t> calls = 0;
  if (++calls == Setting("KEPT_TEST_KILL_AT")) std::raise(SIGKILL);
}

template <class... Arguments>
int Counted(const char* name, Arguments... arguments) {
  Count();
  return Real(name, arguments...);
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
extern "C" {

int renameat2(int from_folder, const char* from, int to_folder, const char* to, unsigned flags) {
  return Counted("renameat2", from_folder, from, to_folder, to, flags);
}

int renameat(int from_folder, const char* from, int to_folder, const char* to) {
  return Counted("renameat", from_folder, from, to_folder, to);
}

int linkat(int from_folder, const char* from, int to_folder, const char* to, int flags) noexcept {
  return Counted("linkat", from_folder, from, to_folder, to, flags);
}

int syncfs(int file) noexcept { return Counted("syncfs", file); }
int fsync(int file) { return Counted("fsync", file); }

int fstatvfs(int file, struct statvfs* info) noexcept {
  const int result = Real("fstatvfs64", file, info);
  const std::int64_t free = Setting("KEPT_TEST_FREE");
  if (result == 0 && free >= 0) info->f_bavail = static_cast<fsblkcnt_t>(free) / info->f_frsize;
  return result;
}
}
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)

#include "core/posix.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <system_error>

#include "core/limits.h"

namespace kept {

Fd::~Fd() {
  if (fd_ >= 0) close(fd_);
}

void Fd::Close() { CheckCall(close(std::exchange(fd_, -1)), "finish writing the file"); }

SystemError::SystemError(std::string_view doing, int code)
    : Error(Fault::kFailed, "Could not {}: {}.", doing, std::generic_category().message(code)),
      code_(code) {}

void WriteAll(int fd, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = TEMP_FAILURE_RETRY(write(fd, bytes.data(), bytes.size()));
    bytes.remove_prefix(static_cast<std::size_t>(CheckCall(written, "write")));
  }
}

std::string ReadAll(int fd, std::size_t limit) {
  std::string bytes;
  std::array<char, 16 * kKiB> buffer{};
  while (bytes.size() <= limit) {
    const ssize_t got = TEMP_FAILURE_RETRY(read(fd, buffer.data(), buffer.size()));
    if (CheckCall(got, "read") == 0) break;
    bytes.append(buffer.data(), static_cast<std::size_t>(got));
  }
  return bytes;
}

std::string ReadFile(const std::filesystem::path& path, std::size_t limit) {
  const std::string doing = "open " + path.string();
  const Fd file(CheckCall(open(path.c_str(), O_RDONLY | O_CLOEXEC), doing));
  return ReadAll(file.get(), limit);
}

Fd OpenFolder(const std::filesystem::path& path) {
  const std::string doing = "open " + path.string();
  return Fd(CheckCall(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC), doing));
}

void CreatePrivateFolder(const std::filesystem::path& path) {
  std::error_code error;
  if (std::filesystem::create_directories(path, error)) {
    std::filesystem::permissions(path, std::filesystem::perms::owner_all, error);
  }
  if (error) throw SystemError("create " + path.string(), error.value());
}

void SaveFile(int folder, const std::string& name, std::string_view bytes) {
  const std::string doing = "save " + name;
  const std::string temporary = name + ".new";
  // Whatever a crash left under the temporary name may be a link to something else.
  unlinkat(folder, temporary.c_str(), 0);
  Fd file(CheckCall(
      openat(folder, temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600), doing));
  WriteAll(file.get(), bytes);
  CheckCall(fsync(file.get()), doing);
  file.Close();
  CheckCall(renameat(folder, temporary.c_str(), folder, name.c_str()), doing);
  CheckCall(fsync(folder), doing);
}

bool IsWithin(std::string_view inner, std::string_view outer) {
  return inner.starts_with(outer) &&
         (inner.size() == outer.size() || outer.ends_with('/') || inner[outer.size()] == '/');
}

}  // namespace kept

#pragma once

#include <cerrno>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

#include "core/error.h"

namespace kept {

// Owns a file descriptor.
class Fd {
 public:
  Fd() = default;
  explicit Fd(int fd) : fd_(fd) {}
  Fd(Fd&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  Fd& operator=(Fd&& other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~Fd();

  int get() const { return fd_; }
  explicit operator bool() const { return fd_ >= 0; }

  // For a file that was written: a full disk may show only now.
  void Close();

 private:
  int fd_ = -1;
};

// A failed system call: "Could not read the file: Input/output error."
class SystemError : public Error {
 public:
  // `doing` must not be built with calls that may set errno, unless `code` is passed too.
  explicit SystemError(std::string_view doing, int code = errno);
  int code() const { return code_; }

 private:
  int code_;
};

// Returns `result`, or throws SystemError when it is negative.
template <class T>
T CheckCall(T result, std::string_view doing) {
  if (result < 0) throw SystemError(doing);
  return result;
}

void WriteAll(int fd, std::string_view bytes);
// Stops at the end of the file, or once it holds more than `limit` bytes.
std::string ReadAll(int fd, std::size_t limit);
std::string ReadFile(const std::filesystem::path& path, std::size_t limit);

Fd OpenFolder(const std::filesystem::path& path);
void CreatePrivateFolder(const std::filesystem::path& path);

// Replaces `name` all at once and durably, readable by its owner only.
void SaveFile(int folder, const std::string& name, std::string_view bytes);

// True when `inner` is `outer` or lies below it. Both are normalised absolute paths.
bool IsWithin(std::string_view inner, std::string_view outer);

}  // namespace kept

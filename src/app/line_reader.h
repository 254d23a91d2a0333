#pragma once

#include <limits>
#include <optional>
#include <string>

namespace kept {

// Cuts what a descriptor delivers into lines. It does not own the descriptor.
class LineReader {
 public:
  struct Line {
    std::string text;  // without its end; empty when it is too long
    bool too_long = false;
  };

  explicit LineReader(int fd, std::size_t max_bytes = std::numeric_limits<std::size_t>::max())
      : fd_(fd), max_bytes_(max_bytes) {}

  int fd() const { return fd_; }
  bool ended() const { return ended_; }

  // Reads once, waiting if there is nothing yet. An error counts as the end.
  void Fill();
  // A line that has already been read. After the end, a last one needs no line break.
  std::optional<Line> Take();
  // Waits for a line; nothing at the end.
  std::optional<Line> Next();

 private:
  int fd_;
  std::size_t max_bytes_;
  std::string buffer_;
  std::size_t searched_ = 0;
  bool skipping_ = false;
  bool ended_ = false;
};

}  // namespace kept

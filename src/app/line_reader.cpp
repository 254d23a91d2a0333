#include "app/line_reader.h"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <utility>

#include "core/limits.h"

namespace kept {

void LineReader::Fill() {
  std::array<char, 64 * kKiB> piece;
  const ssize_t got = TEMP_FAILURE_RETRY(read(fd_, piece.data(), piece.size()));
  if (got > 0) {
    buffer_.append(piece.data(), static_cast<std::size_t>(got));
  } else if (got == 0 || errno != EAGAIN) {
    ended_ = true;
  }
}

std::optional<LineReader::Line> LineReader::Take() {
  const std::size_t end = std::min(buffer_.find('\n', searched_), buffer_.size());
  skipping_ |= end > max_bytes_;
  const bool complete = end < buffer_.size() || (ended_ && (skipping_ || end > 0));
  if (!complete) {
    if (skipping_) buffer_.clear();
    searched_ = buffer_.size();
    return std::nullopt;
  }
  Line line{.text = skipping_ ? "" : buffer_.substr(0, end), .too_long = skipping_};
  buffer_.erase(0, end + 1);
  searched_ = 0;
  skipping_ = false;
  return line;
}

std::optional<LineReader::Line> LineReader::Next() {
  while (true) {
    if (auto line = Take(); line || ended_) return line;
    Fill();
  }
}

}  // namespace kept

#pragma once

// A matrix profile: for each 2.5 s window, its best match from 8 s to 5 minutes away. The reach is
// bounded so that the cost grows with the length, and not with its square.

#include <vector>

namespace kept::jam {

inline constexpr int kHalfWindow = 12;
inline constexpr int kApart = 80;
inline constexpr int kReach = 3000;

struct Matches {
  std::vector<float> best;  // a cosine
  std::vector<int> best_at;
  std::vector<float> earlier;  // of what came before it alone
};

// It remembers its work, so that a jam that has only grown costs only its last minute.
class Profiler {
 public:
  explicit Profiler(int width) : width_(width) {}

  // `rows` holds `width` values for each frame.
  Matches Match(std::vector<float> rows);

  // What a run of rows found: among what came before them, and for what came before them.
  struct Block {
    std::vector<float> earlier, earlier_at;
    std::vector<float> later, later_at;  // from kReach before its first row
  };

 private:
  int width_;
  std::vector<float> rows_;
  std::vector<Block> blocks_;
};

}  // namespace kept::jam

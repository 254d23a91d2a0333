#pragma once

#include <span>
#include <vector>

namespace kept::jam {

// Averages channels into one. A channel that is wired backwards would cancel the first, so it is
// turned over. What is not a finite number counts as silence.
class Mixer {
 public:
  explicit Mixer(int channels) : channels_(channels) {}

  std::vector<float> Mix(std::span<const float> samples);

 private:
  struct Channel {
    double energy = 0;
    double with_first = 0;
    float weight = 0;
  };

  void Weigh(std::span<const float> samples);

  std::vector<Channel> channels_;
};

}  // namespace kept::jam

#pragma once

#include <cstdint>

#include "language/lexicon.h"

namespace kept::language {

// xorshift32, so that every machine trains on the same sentences.
class Dice {
 public:
  explicit Dice(std::uint32_t seed = 1) : state_(seed) {}

  std::size_t Below(std::size_t limit) {
    state_ ^= state_ << 13;
    state_ ^= state_ >> 17;
    state_ ^= state_ << 5;
    return state_ % limit;
  }

 private:
  std::uint32_t state_;
};

// One sentence that a template stands for: see phrases/README.md. Throws Error(kInvalid).
std::string Expand(std::string_view pattern, const std::map<std::string, Texts>& lists, Dice& dice);

}  // namespace kept::language

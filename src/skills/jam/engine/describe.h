#pragma once

// Says what was measured in a near-miss, in a musician's words.

#include <string>
#include <vector>

#include "core/binding.h"
#include "jam/engine/scorer.h"

namespace kept::jam {

struct Change {
  Field<std::string, "harmony, register, rhythm or line."> aspect;
  Field<std::string, "In the loop."> was;
  Field<std::string, "In the near-miss."> became;
};
BOOST_DESCRIBE_STRUCT(Change, (), (aspect, was, became))

struct Description {
  std::vector<Change> changes;
  std::string went_back_to;
  std::string speech;  // two sentences
  std::string text;
};

Description Describe(const Frames& frames, const NearMiss& miss);

// "1:05".
std::string Stamp(double seconds);
// "1 minute 5 seconds".
std::string SpokenSeconds(double seconds);

}  // namespace kept::jam

#pragma once

// Recognising and speaking through Wyoming servers. Each call waits, and throws Error(kFailed) with
// words for the family.

#include <stop_token>

#include "core/text.h"

namespace kept::voice {

// Sound is 16-bit, little-endian samples.
inline constexpr int kHeardRate = 16'000;

struct Sound {
  int rate = 0;
  int channels = 1;
  std::string samples;
};

// Of one channel at kHeardRate. Empty when nothing was said.
std::string Recognise(const std::string& server, std::string_view samples,
                      const std::stop_token& stop);
Sound Speak(const std::string& server, const std::string& voice, const std::string& text,
            const std::stop_token& stop);

void TryRecogniser(const std::string& server, const std::stop_token& stop);
// Gives the names of its English voices.
Texts TrySpeaker(const std::string& server, const std::stop_token& stop);

}  // namespace kept::voice

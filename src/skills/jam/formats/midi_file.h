#pragma once

#include <string>
#include <string_view>

#include "jam/engine/performance.h"

// Standard MIDI Files, bare or in a RIFF wrapper.
namespace kept::jam {

inline constexpr std::size_t kMaxMidiBytes = 32'000'000;

struct MidiFile {
  Performance performance;
  bool is_damaged = false;  // only part of it could be read
};

// Throws Error(kInvalid) when nothing can be read, or the file is past a limit.
MidiFile ReadMidi(std::string_view bytes);

// Format 0, which every music program opens.
std::string WriteMidi(const Performance& performance, std::string_view title = {});

}  // namespace kept::jam

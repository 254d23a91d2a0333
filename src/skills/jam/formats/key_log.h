#pragma once

// What a keyboard sent, as it was heard. Each record is a time in milliseconds (four bytes, the low
// one first) and a message (three), so a file that is cut short anywhere still reads.

#include <string>
#include <string_view>

#include "jam/engine/scribe.h"

namespace kept::jam {

inline constexpr const char* kKeyLogFile = "keys.log";
inline constexpr std::size_t kKeyRecordBytes = 7;
// Only the time has moved on, with keys still held.
inline constexpr MidiMessage kStillHeld{0xFE};
// Listening was broken off, so whatever was held ends at the record before.
inline constexpr MidiMessage kListeningResumed{0xFF};

std::string KeyRecord(double at, const MidiMessage& message);
Performance ReadKeyLog(std::string_view bytes);

}  // namespace kept::jam

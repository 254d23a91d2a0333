// libFuzzer's way into the MIDI reader, and into what is then done with its notes. See
// scripts/fuzz.

#include <cstdlib>

#include "core/error.h"
#include "jam/engine/note_frames.h"
#include "jam/formats/midi_file.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace kept::jam;
  Performance read;
  try {
    read = ReadMidi({reinterpret_cast<const char*>(data), size}).performance;
  } catch (const kept::Error&) {
    return 0;
  }
  if (read.duration < 60) FramesOf(read);
  if (ReadMidi(WriteMidi(Excerpt(read, 0.5, 10))).is_damaged) std::abort();
  return 0;
}

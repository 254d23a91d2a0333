#pragma once

#include <filesystem>
#include <stop_token>

#include "jam/engine/frames.h"
#include "jam/engine/performance.h"

namespace kept::jam {

// A music file, as the scorer takes it.
struct Recording {
  Frames frames;
  std::optional<Performance> performance;  // of a MIDI file
  double duration = 0;
  std::string warning;
};

// Throws Error(kInvalid), which calls the file `name`.
Recording ReadRecording(const std::filesystem::path& path, std::string_view name,
                        const std::stop_token& stop = {});

}  // namespace kept::jam

#pragma once

#include <stop_token>
#include <string>
#include <vector>

namespace kept {

struct ScanFlags {
  std::string file;
  std::vector<double> markers;
};

// `kept jam scan`: prints a file's near-misses, and stores nothing. Throws Error.
void ScanJam(const ScanFlags& flags, bool json, const std::stop_token& stop);

}  // namespace kept

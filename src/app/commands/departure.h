#pragma once

#include <stop_token>
#include <string>

namespace kept {

struct SolveFlags {
  std::string file;
  double limit_seconds = 1;
};

// `kept departure solve`: prints a result for each morning in the file. Nothing is solved unless
// all of them are valid. Throws Error.
void SolveFile(const SolveFlags& flags, bool json, const std::stop_token& stop);

}  // namespace kept

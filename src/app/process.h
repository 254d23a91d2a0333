#pragma once

#include <stop_token>

namespace kept {

// Sets up signals and limits. Call it first, before any thread starts. The token is requested by
// SIGINT, SIGTERM or SIGHUP; a second of those ends the process at once.
std::stop_token PrepareProcess();

void WaitFor(const std::stop_token& stop);

}  // namespace kept

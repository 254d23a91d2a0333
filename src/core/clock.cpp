#include "core/clock.h"

#include <fmt/chrono.h>

namespace kept {
namespace {

std::time_t ToSeconds(Instant instant) {
  return std::chrono::floor<std::chrono::seconds>(instant).time_since_epoch().count();
}

}  // namespace

Instant Clock::Now() const {
  return std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
}

std::string FormatInstant(Instant instant) {
  return fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(ToSeconds(instant)));
}

}  // namespace kept

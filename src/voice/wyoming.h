#pragma once

// The Wyoming protocol's events, as bytes. Pure.

#include <optional>

#include "core/json.h"
#include "core/limits.h"

namespace kept::voice {

// Of a header, its data or its payload. Piper describes its voices in about 90 kB.
inline constexpr std::size_t kMaxPartBytes = kMiB;

struct Event {
  std::string type;
  Json data = Json::object();
  std::string payload;
};

std::string Encode(const Event& event);

// Takes the first whole event off the front of `bytes`; nothing while there is none yet. Throws
// Error(kInvalid) for what is no Wyoming, or is too large.
std::optional<Event> TakeEvent(std::string& bytes);

}  // namespace kept::voice

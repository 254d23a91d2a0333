#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace kept {

struct HostName {
  std::string name;  // in lower case; an IPv6 address keeps its brackets
  bool is_address = false;
};

// From "host" or "host:port", as in a Host header.
std::optional<HostName> ParseAuthority(std::string_view authority);

// The host in whatever a person typed or pasted: a name, an address or a whole URL.
// Throws Error(kInvalid).
std::string HostAsTyped(std::string_view typed);

}  // namespace kept

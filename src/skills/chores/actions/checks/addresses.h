#pragma once

#include <string>

namespace kept::chores {

// Whether an IPv4 or IPv6 address, as text, is on the public internet. Text that is no address is
// not. An IPv6 address that wraps an IPv4 one is judged by what it wraps.
bool IsPublicAddress(const std::string& address);

}  // namespace kept::chores

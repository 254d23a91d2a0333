#include "chores/actions/checks/addresses.h"

#include <arpa/inet.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

namespace kept::chores {
namespace {

using Bytes = std::span<const std::uint8_t>;

struct Range {
  const char* start;
  std::size_t bits;
};

// From IANA's registries of special-purpose addresses.
constexpr std::array<Range, 14> kSpecialV4 = {{{"0.0.0.0", 8},
                                               {"10.0.0.0", 8},
                                               {"100.64.0.0", 10},
                                               {"127.0.0.0", 8},
                                               {"169.254.0.0", 16},
                                               {"172.16.0.0", 12},
                                               {"192.0.0.0", 24},
                                               {"192.0.2.0", 24},
                                               {"192.88.99.0", 24},
                                               {"192.168.0.0", 16},
                                               {"198.18.0.0", 15},
                                               {"198.51.100.0", 24},
                                               {"203.0.113.0", 24},
                                               {"224.0.0.0", 3}}};
constexpr Range kGlobalV6 = {"2000::", 3};
constexpr std::array<Range, 3> kSpecialV6 = {{{"2001::", 23}, {"2001:db8::", 32}, {"3fff::", 20}}};
// Mapped, NAT64 and 6to4: the IPv4 address comes straight after the prefix.
constexpr std::array<Range, 3> kWrappingV4 = {
    {{"::ffff:0:0", 96}, {"64:ff9b::", 96}, {"2002::", 16}}};

bool IsIn(Bytes address, const Range& range) {
  std::array<std::uint8_t, 16> start{};
  inet_pton(address.size() == 4 ? AF_INET : AF_INET6, range.start, start.data());
  for (std::size_t bit = 0; bit < range.bits; ++bit) {
    const unsigned differing = address[bit / 8] ^ start.at(bit / 8);
    if ((differing & (0x80U >> (bit % 8))) != 0) return false;
  }
  return true;
}

bool IsInAny(Bytes address, std::span<const Range> ranges) {
  return std::ranges::any_of(ranges, [&](const Range& range) { return IsIn(address, range); });
}

}  // namespace

bool IsPublicAddress(const std::string& address) {
  std::array<std::uint8_t, 16> parsed{};
  const Bytes bytes = parsed;
  if (inet_pton(AF_INET, address.c_str(), parsed.data()) == 1) {
    return !IsInAny(bytes.first(4), kSpecialV4);
  }
  if (inet_pton(AF_INET6, address.c_str(), parsed.data()) != 1) return false;
  for (const Range& wrapping : kWrappingV4) {
    if (IsIn(bytes, wrapping)) return !IsInAny(bytes.subspan(wrapping.bits / 8, 4), kSpecialV4);
  }
  return IsIn(bytes, kGlobalV6) && !IsInAny(bytes, kSpecialV6);
}

}  // namespace kept::chores

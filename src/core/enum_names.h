#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace kept {

// An enum gets its wire and storage names from an overload beside it, in declaration order:
//   constexpr auto NamesOf(Role) { return Names("adult", "child", "screen"); }
template <class... Text>
constexpr std::array<std::string_view, sizeof...(Text)> Names(Text... names) {
  return {names...};
}

template <class Enum>
constexpr std::string_view NameOf(Enum value) {
  return NamesOf(value)[static_cast<std::size_t>(value)];
}

template <class Enum>
constexpr std::optional<Enum> FromName(std::string_view name) {
  const auto names = NamesOf(Enum{});
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == name) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

}  // namespace kept

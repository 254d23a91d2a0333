#pragma once

#include <algorithm>
#include <array>
#include <boost/describe/class.hpp>
#include <concepts>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kept {

template <std::size_t N>
struct Literal {
  constexpr Literal(const char (&source)[N]) { std::copy_n(source, N, text.begin()); }
  constexpr std::string_view view() const { return {text.data(), N - 1}; }
  std::array<char, N> text{};
};

// Bounds a number's value, a string's characters or a list's length.
struct Bounds {
  static constexpr std::int64_t kLowest = std::numeric_limits<std::int64_t>::min();
  static constexpr std::int64_t kHighest = std::numeric_limits<std::int64_t>::max();
  std::int64_t min = kLowest;
  std::int64_t max = kHighest;
};

// A member of a tool's arguments or result, with what its schema says about it. See binding.h.
template <class T, Literal Description, std::int64_t Min = Bounds::kLowest,
          std::int64_t Max = Bounds::kHighest>
class Field {
 public:
  using Value = T;
  static constexpr std::string_view kDescription = Description.view();
  static constexpr Bounds kBounds{Min, Max};
  static constexpr bool kMayBeLeftOut = false;

  Field() = default;
  template <class U>
    requires(!std::same_as<std::remove_cvref_t<U>, Field> && std::constructible_from<T, U> &&
             !requires { std::remove_cvref_t<U>::kDescription; })
  Field(U&& value)  // NOLINT(bugprone-forwarding-reference-overload): the constraint rules it out
      : value_(std::forward<U>(value)) {}

  T& operator*() { return value_; }
  const T& operator*() const { return value_; }
  T* operator->() { return &value_; }
  const T* operator->() const { return &value_; }

 private:
  T value_{};
};

// A field that may be left out, and is then empty, false or zero.
template <class T, Literal Description, std::int64_t Min = Bounds::kLowest,
          std::int64_t Max = Bounds::kHighest>
struct Defaulted : Field<T, Description, Min, Max> {
  using Field<T, Description, Min, Max>::Field;
  static constexpr bool kMayBeLeftOut = true;
};

// A result member whose fields, when it is present, stand directly in the enclosing object.
template <class T>
struct Merged : std::optional<T> {
  using std::optional<T>::optional;
  using std::optional<T>::operator=;
};

}  // namespace kept

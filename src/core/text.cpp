#include "core/text.h"

#include <algorithm>
#include <array>
#include <boost/locale/utf.hpp>
#include <boost/url/decode_view.hpp>
#include <boost/url/encode.hpp>
#include <boost/url/pct_string_view.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>
#include <charconv>
#include <clocale>
#include <cmath>
#include <cwctype>
#include <span>

#include "core/error.h"

namespace kept {
namespace {

namespace utf = boost::locale::utf;
using Utf8 = utf::utf_traits<char>;

bool IsContinuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

}  // namespace

bool IsUtf8(std::string_view bytes) {
  for (const auto* at = bytes.begin(); at != bytes.end();) {
    if (!utf::is_valid_codepoint(Utf8::decode(at, bytes.end()))) return false;
  }
  return true;
}

std::int64_t CountCharacters(std::string_view utf8) {
  return std::ssize(utf8) - std::ranges::count_if(utf8, IsContinuation);
}

std::string FoldCase(std::string_view text) {
  static auto* const kUnicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  std::string folded;
  folded.reserve(text.size());
  for (const auto* at = text.begin(); at != text.end();) {
    // Titles and headers are folded by the thousand, and nearly all of them are ASCII.
    if (static_cast<unsigned char>(*at) < 0x80) {
      folded += *at >= 'A' && *at <= 'Z' ? static_cast<char>(*at - 'A' + 'a') : *at;
      ++at;
      continue;
    }
    const auto* start = at;
    const utf::code_point character = Utf8::decode(at, text.end());
    if (utf::is_valid_codepoint(character)) {
      Utf8::encode(towlower_l(character, kUnicode), std::back_inserter(folded));
    } else {
      folded += *start;
      at = start + 1;
    }
  }
  return folded;
}

std::string_view Trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  const std::size_t first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kSpace) - first + 1);
}

std::vector<std::string> Split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    if (end > start) parts.emplace_back(text.substr(start, end - start));
    start = end + 1;
  }
  return parts;
}

std::string Shorten(std::string_view text, std::size_t max_bytes) {
  if (text.size() <= max_bytes) return std::string(text);
  while (max_bytes > 0 && IsContinuation(text[max_bytes])) --max_bytes;
  return fmt::format("{}…", text.substr(0, max_bytes));
}

bool Contains(const std::vector<std::string>& texts, std::string_view text) {
  return std::ranges::find(texts, text) != texts.end();
}

std::string JoinWords(const std::vector<std::string>& words, std::size_t most) {
  if (words.size() < 2) return words.empty() ? "" : words.front();
  const std::size_t leading = std::min(words.size(), most) - 1;
  const std::size_t rest = words.size() - leading;
  return fmt::format("{} and {}", fmt::join(std::span(words).first(leading), ", "),
                     rest == 1 ? words.back() : fmt::format("{} more", rest));
}

std::string Capitalized(std::string text) {
  if (text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text;
}

std::string Printable(std::string_view text) {
  std::string safe;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < 0x20 || byte == 0x7F) {
      safe += fmt::format("\\x{:02x}", byte);
    } else {
      safe += c;
    }
  }
  return safe;
}

double ParseNumber(std::string_view text, std::string_view place) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end() || !std::isfinite(number))
    throw Error(Fault::kInvalid, "\"{}\" must be a number.", place);
  return number;
}

std::string Count(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string HumanBytes(std::int64_t bytes) {
  if (bytes < 1000) return Count(bytes, "byte");
  constexpr std::array kUnits = {"kB", "MB", "GB", "TB", "PB"};
  double amount = static_cast<double>(bytes) / 1000;
  std::size_t unit = 0;
  for (; amount >= 999.5 && unit + 1 < kUnits.size(); ++unit) amount /= 1000;
  return fmt::format("{:.{}f} {}", amount, amount < 99.95 ? 1 : 0, kUnits.at(unit));
}

std::string EncodePercent(std::string_view bytes) {
  return boost::urls::encode(bytes, boost::urls::unreserved_chars);
}

std::string DecodePercent(std::string_view text) {
  const auto encoded = boost::urls::make_pct_string_view(text);
  if (!encoded) throw Error(Fault::kInvalid, "A % in the address is not followed by two digits.");
  return encoded->decode();
}

}  // namespace kept

#include "core/words.h"

#include <algorithm>
#include <cctype>

#include "core/text.h"

namespace kept {

Words::Words(std::string_view text) : padded_(" ") {
  const std::string folded = FoldCase(text);
  for (std::size_t i = 0; i < folded.size(); ++i) {
    const auto byte = static_cast<unsigned char>(folded[i]);
    // Curly quotes and dashes start with E2, and emoji with F0.
    const bool is_symbol = byte == 0xE2 || byte == 0xF0;
    if (is_symbol) i += byte == 0xE2 ? 2 : 3;
    if (!is_symbol && (byte >= 0x80 || std::isalnum(byte) != 0)) {
      padded_ += static_cast<char>(byte);
    } else if (padded_.back() != ' ') {
      padded_ += ' ';
    }
  }
  if (padded_.back() != ' ') padded_ += ' ';
}

bool Words::Has(const Words& phrase) const {
  return phrase.padded_.size() > 1 && padded_.find(phrase.padded_) != std::string::npos;
}

bool Words::HasAny(std::initializer_list<std::string_view> phrases) const {
  return std::ranges::any_of(phrases, [this](std::string_view phrase) {
    // Most phrases are absent, and a plain first word shows that without reading the phrase.
    const std::string_view first = phrase.substr(0, phrase.find(' '));
    const bool is_plain = std::ranges::all_of(first, [](char c) { return c >= 'a' && c <= 'z'; });
    return (!is_plain || padded_.find(first) != std::string::npos) && Has(phrase);
  });
}

std::string_view Words::text() const { return Trim(padded_); }

}  // namespace kept

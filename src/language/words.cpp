#include "language/words.h"

#include <algorithm>

#include "core/text.h"
#include "language/tokeniser.h"
#include "unicode/normalizer2.h"
#include "unicode/uchar.h"

namespace kept {

Words::Words(std::string_view text) : padded_(" ") {
  const std::string folded = FoldCase(Composed(text));
  const char* last_end = nullptr;
  for (const std::string_view part : language::PartsOf(folded)) {
    if (part.data() == last_end) padded_.pop_back();  // "BA117" is one word
    padded_.append(part) += ' ';
    last_end = part.data() + part.size();
  }
}

bool Words::Has(const Words& phrase) const {
  return phrase.padded_.size() > 1 && padded_.find(phrase.padded_) != std::string::npos;
}

bool Words::HasEach(std::string_view words) const {
  const std::vector<std::string> each = Split(Words(words).text(), ' ');
  return !each.empty() && std::ranges::all_of(each, [&](const std::string& word) {
    return Has(word) || (each.size() > 1 && word == "s") ||
           (word.size() > 3 && word.ends_with('s') && Has(word.substr(0, word.size() - 1)));
  });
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

std::string NamesOfEmoji(std::string_view text) {
  const auto all = icu::UnicodeString::fromUTF8(text);
  std::string names;
  for (int at = 0; at < all.length(); at = all.moveIndex32(at, 1)) {
    if (u_hasBinaryProperty(all.char32At(at), UCHAR_EXTENDED_PICTOGRAPHIC) == 0) continue;
    std::array<char, 100> name{};
    UErrorCode status = U_ZERO_ERROR;
    u_charName(all.char32At(at), U_UNICODE_CHAR_NAME, name.data(), name.size() - 1, &status);
    names.append(" ").append(name.data());
  }
  return names;
}

std::string WithoutAccents(std::string_view text) {
  if (std::ranges::all_of(text, [](char each) { return static_cast<unsigned char>(each) < 0x80; }))
    return std::string(text);
  UErrorCode status = U_ZERO_ERROR;
  icu::UnicodeString letters = icu::Normalizer2::getNFDInstance(status)->normalize(
      icu::UnicodeString::fromUTF8(text), status);
  for (int at = letters.length() - 1; at >= 0; --at) {
    if (ublock_getCode(letters[at]) == UBLOCK_COMBINING_DIACRITICAL_MARKS) letters.remove(at, 1);
  }
  std::string bare;
  return letters.toUTF8String(bare);
}

std::string Composed(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  std::string composed;
  icu::StringByteSink sink(&composed);
  icu::Normalizer2::getNFCInstance(status)->normalizeUTF8(0, text, sink, nullptr, status);
  return composed;
}

}  // namespace kept

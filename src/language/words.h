#pragma once

#include <string>
#include <string_view>

namespace kept {

// A text as its words alone, so that case and punctuation make no difference to a search.
class Words {
 public:
  explicit Words(std::string_view text);

  // Whether the phrase's words stand here, whole and in a row. An empty phrase is nowhere.
  bool Has(std::string_view phrase) const { return Has(Words(phrase)); }
  bool Has(const Words& phrase) const;
  bool HasAny(std::initializer_list<std::string_view> phrases) const;

  // In any order, and with or without an "s": "Maya's rehearsal" in "Maya recital rehearsal".
  bool HasEach(std::string_view words) const;

  // In lower case, with one space between words.
  std::string_view text() const;

 private:
  std::string padded_;
};

// With each accent joined to its letter (NFC), so that texts that look the same are.
std::string Composed(std::string_view text);
// The names of its pictures: "PERSON CLIMBING" for one.
std::string NamesOfEmoji(std::string_view text);
// "Oisín" as it is often typed: "Oisin".
std::string WithoutAccents(std::string_view text);

}  // namespace kept

#include "language/spelling.h"

#include <algorithm>

#include "language/patterns.h"

namespace kept::language {
namespace {

// A rare word is no likelier than the one that was typed.
constexpr int kCommonEnough = 4;

bool IsVowel(char letter) { return std::string_view("aeiouy").find(letter) != std::string::npos; }

bool AreNeighbours(char a, char b) {
  constexpr std::string_view kKeys = " qwertyuiop asdfghjkl zxcvbnm ";
  const std::size_t at = kKeys.find(a);
  return at != kKeys.npos && (kKeys[at - 1] == b || kKeys[at + 1] == b);
}

// Its consonants, each once: "tommorow" and "tomorrow" have the same.
std::string Skeleton(std::string_view word) {
  std::string bones(1, word.front());
  for (const char letter : word.substr(1)) {
    if (!IsVowel(letter) && letter != bones.back()) bones += letter;
  }
  return bones;
}

bool DiffersByASlip(std::string_view typed, std::string_view meant) {
  const auto at = static_cast<std::size_t>(std::ranges::mismatch(typed, meant).in1 - typed.begin());
  if (typed.size() + 1 == meant.size())
    return at < typed.size() && typed.substr(at) == meant.substr(at + 1);
  if (typed.size() == meant.size() + 1) {
    return typed.substr(at + 1) == meant.substr(at) &&
           (typed[at] == typed[at - 1] || (meant.size() > 4 && IsVowel(typed[at])));
  }
  if (typed.size() != meant.size() || at == typed.size()) return false;
  if (typed.substr(at + 1) == meant.substr(at + 1))
    return meant.size() > 5 && AreNeighbours(typed[at], meant[at]);
  return typed[at] == meant[at + 1] && typed[at + 1] == meant[at] &&
         typed.substr(at + 2) == meant.substr(at + 2);
}

bool IsKnown(const std::string& word, const Spellings& spellings, const Texts& own_words) {
  const auto is_listed = [&](const std::string& form) {
    return spellings.contains(form) || TheLexicon().words.contains(form) ||
           Contains(own_words, form);
  };
  return is_listed(word) || !TheLexicon().ClassOf(word).empty() ||
         (word.ends_with('s') && is_listed(word.substr(0, word.size() - 1)));
}

}  // namespace

bool IsSlipFor(std::string_view typed, std::string_view meant) {
  if (typed.size() < 3 || meant.size() < 3 || typed.front() != meant.front()) return false;
  const auto gap = std::abs(std::ssize(typed) - std::ssize(meant));
  if (gap <= 1 && DiffersByASlip(typed, meant)) return true;
  return gap <= 2 && typed.size() > 5 && meant.size() > 6 && Skeleton(typed) == Skeleton(meant);
}

std::string SoundOf(std::string_view name) {
  constexpr auto kAlike =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"ph", "f"},
                                                                    {"eigh", "i"},
                                                                    {"ck", "k"},
                                                                    {"ce", "se"},
                                                                    {"ci", "si"},
                                                                    {"c", "k"},
                                                                    {"ge", "je"},
                                                                    {"z", "s"},
                                                                    {"ee", "i"},
                                                                    {"ie", "i"},
                                                                    {"ey", "i"},
                                                                    {"y", "i"}});
  std::string sound;
  const auto add = [&](std::string_view letters) {
    for (const char letter : letters) {
      if (sound.empty() || (letter != sound.back() && letter != 'h')) sound += letter;
    }
  };
  while (!name.empty()) {
    const auto* alike = std::ranges::find_if(
        kAlike, [&](const auto& pair) { return name.starts_with(pair.first); });
    add(alike == kAlike.end() ? name.substr(0, 1) : alike->second);
    name.remove_prefix(alike == kAlike.end() ? 1 : alike->first.size());
  }
  if (sound.size() > 3 && sound.ends_with('e')) sound.pop_back();
  return sound;
}

void MendSpelling(std::vector<Token>& words, const Spellings& spellings, const Texts& own_words) {
  for (Token& token : words) {
    const std::string typed = token.word;
    if (typed.size() < 3 || token.IsMark() || typed.front() <= '9' ||
        IsKnown(typed, spellings, own_words))
      continue;
    const auto own = std::ranges::find_if(
        own_words, [&](const std::string& word) { return IsSlipFor(typed, word); });
    if (own != own_words.end()) {
      token.word = *own;
      continue;
    }
    std::pair<int, std::string> best{kCommonEnough, ""};
    for (const auto& [word, count] : spellings) {
      if (count >= best.first && IsSlipFor(typed, word) && Stem(word) != Stem(typed) &&
          TheLexicon().ClassOf(word) != "@stranger")
        best = std::max(best, {count, word});
    }
    // A long word of the lists is unlike any other, however seldom the phrases have it.
    for (const std::string& word : TheLexicon().words) {
      if (best.second.empty() && word.size() > 7 && IsSlipFor(typed, word) &&
          IsOneOf(TheLexicon().ClassOf(word), "@activity|@sick") && Stem(word) != Stem(typed))
        best.second = word;
    }
    if (!best.second.empty()) token.word = best.second;
  }
}

}  // namespace kept::language

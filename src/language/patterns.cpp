#include "language/patterns.h"

#include <algorithm>
#include <array>

#include "core/text.h"

namespace kept::language {
namespace {

bool Takes(std::string_view element, const Word& word) {
  const std::vector<std::string> choices = Split(element, '|');
  return !word.quoted && std::ranges::find(choices, word.folded) != choices.end();
}

bool MatchFrom(std::span<const std::string> pattern, Phrase words, std::vector<Phrase>& captures) {
  if (pattern.empty()) return words.empty();
  std::string_view element = pattern.front();
  const auto rest = pattern.subspan(1);
  if (element == "*") {
    for (std::size_t taken = 1; taken <= words.size(); ++taken) {
      captures.push_back(words.first(taken));
      if (MatchFrom(rest, words.subspan(taken), captures)) return true;
      captures.pop_back();
    }
    return false;
  }
  const bool optional = element.ends_with('?');
  if (optional) element.remove_suffix(1);
  if (!words.empty() && Takes(element, words.front()) &&
      MatchFrom(rest, words.subspan(1), captures)) {
    return true;
  }
  return optional && MatchFrom(rest, words, captures);
}

Phrase Drop(Phrase words, std::span<const std::string_view> phrases, bool leading) {
  for (const std::string_view phrase : phrases) {
    const auto length = static_cast<std::size_t>(std::ranges::count(phrase, ' ')) + 1;
    if (length <= words.size() &&
        Match(phrase, leading ? words.first(length) : words.last(length))) {
      return Drop(leading ? words.subspan(length) : words.first(words.size() - length), phrases,
                  leading);
    }
  }
  return words;
}

}  // namespace

std::string TextOf(Phrase words) {
  std::string text;
  for (const Word& word : words) {
    if (!text.empty() && word.folded != ",") text += ' ';
    text += word.text;
  }
  return text;
}

std::optional<std::vector<Phrase>> Match(std::string_view pattern, Phrase words) {
  std::vector<Phrase> captures;
  if (!MatchFrom(Split(pattern, ' '), words, captures)) return std::nullopt;
  return captures;
}

Phrase DropLeading(Phrase words, std::span<const std::string_view> phrases) {
  return Drop(words, phrases, true);
}

Phrase DropTrailing(Phrase words, std::span<const std::string_view> phrases) {
  return Drop(words, phrases, false);
}

bool IsConnective(const Word& word) { return Takes("and|then|,", word); }

}  // namespace kept::language

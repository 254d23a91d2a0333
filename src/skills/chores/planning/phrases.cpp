#include "chores/planning/phrases.h"

#include <algorithm>
#include <array>

#include "core/text.h"

namespace kept::chores {
namespace {

constexpr std::string_view kSpace = " \t\r\n";
constexpr std::array<std::pair<std::string_view, std::string_view>, 4> kQuotes = {
    {{"\"", "\""}, {"“", "”"}, {"'", "'"}, {"‘", "’"}}};

std::string Replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string Folded(std::string_view text) {
  return Replaced(Replaced(FoldCase(text), "’", ""), "'", "");
}

bool TakeQuoted(std::string_view& rest, std::vector<Word>& words) {
  for (const auto& [open, close] : kQuotes) {
    const std::size_t end = rest.starts_with(open) ? rest.find(close, open.size()) : rest.npos;
    if (end == std::string_view::npos) continue;
    const std::string_view inside = rest.substr(open.size(), end - open.size());
    words.push_back({std::string(inside), Folded(inside), true});
    rest.remove_prefix(end + close.size());
    return true;
  }
  return false;
}

bool Takes(std::string_view element, const Word& word) {
  const std::vector<std::string> choices = Split(element, '|');
  return !word.quoted && std::ranges::find(choices, word.folded) != choices.end();
}

bool MatchFrom(std::span<const std::string> pattern, Words words, std::vector<Words>& captures) {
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

Words Drop(Words words, std::span<const std::string_view> phrases, bool leading) {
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

std::vector<Word> Tokenize(std::string_view text) {
  const std::string plain = Replaced(std::string(text), "\u00A0", " ");
  std::vector<Word> words;
  for (std::string_view rest = Trim(plain); !rest.empty(); rest = Trim(rest)) {
    if (TakeQuoted(rest, words)) continue;
    const std::string_view chunk = rest.substr(0, rest.find_first_of(kSpace));
    rest.remove_prefix(chunk.size());
    // The dots of a final "/.." belong to the path.
    const bool dots_matter = chunk.ends_with("/..") || chunk.ends_with("/.");
    const std::string_view word =
        dots_matter ? chunk : chunk.substr(0, chunk.find_last_not_of(",;.!?") + 1);
    if (!word.empty()) words.push_back({std::string(word), word == "&" ? "and" : Folded(word)});
    if (word.size() < chunk.size() || rest.starts_with('\n') || rest.starts_with('\r')) {
      words.push_back({std::string(chunk.substr(word.size())), ","});
    }
  }
  return words;
}

std::string TextOf(Words words) {
  std::string text;
  for (const Word& word : words) {
    if (!text.empty() && word.folded != ",") text += ' ';
    text += word.text;
  }
  return text;
}

std::optional<std::vector<Words>> Match(std::string_view pattern, Words words) {
  std::vector<Words> captures;
  if (!MatchFrom(Split(pattern, ' '), words, captures)) return std::nullopt;
  return captures;
}

Words DropLeading(Words words, std::span<const std::string_view> phrases) {
  return Drop(words, phrases, true);
}

Words DropTrailing(Words words, std::span<const std::string_view> phrases) {
  return Drop(words, phrases, false);
}

bool IsConnective(const Word& word) { return Takes("and|then|,", word); }

}  // namespace kept::chores

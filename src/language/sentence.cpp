#include "language/sentence.h"

#include <algorithm>

#include "language/patterns.h"
#include "language/quantities.h"
#include "language/tokeniser.h"

namespace kept::language {
namespace {

bool StartsWithDigit(std::string_view text) { return text.front() >= '0' && text.front() <= '9'; }

std::string_view AddressKind(const std::string& chunk) {
  if (chunk.find("://") != chunk.npos) return "#url";
  if (chunk.size() > 1 && (chunk.starts_with('/') || chunk.starts_with("~/"))) return "#path";
  const std::size_t dot = chunk.rfind('.');
  if (dot == chunk.npos || dot == 0) return "";
  if (chunk.find('/') == chunk.npos && TheLexicon().endings.contains(chunk.substr(dot + 1)))
    return "#file";
  const auto is_letter = [&](std::size_t at) {
    return (chunk[at] >= 'a' && chunk[at] <= 'z') || (chunk[at] & 0x80) != 0;
  };
  const bool is_host = dot >= 2 && dot + 2 < chunk.size() && is_letter(dot - 1) &&
                       is_letter(dot + 1) && is_letter(dot + 2);
  return is_host ? "#url" : "";
}

// Of a range, as in "Wed 27th - Fri 29th".
bool IsAnEnd(std::string_view word) {
  return !word.empty() &&
         (StartsWithDigit(word) ||
          IsOneOf(word, "st|nd|rd|th|am|pm|mon|tue|tues|wed|thu|thur|thurs|fri|sat|sun") ||
          (word.ends_with("day") && word.size() > 5));
}

// The sign in "9-11", "Mon-Wed" and "4/22". Elsewhere it only joins words.
std::string_view SignBetween(std::string_view left, std::string_view right) {
  const std::string_view gap(left.data() + left.size(), right.data());
  const bool are_days = std::ranges::all_of(std::array{left, right}, [](std::string_view word) {
    return IsOneOf(word.substr(0, 3), "mon|tue|wed|thu|fri|sat|sun");
  });
  const bool ends_number = StartsWithDigit(left) || IsOneOf(left, "st|nd|rd|th|am|pm");
  if (!are_days && (!ends_number || !StartsWithDigit(right))) return "";
  if (gap == "/") return are_days ? "and" : "#slash";
  return gap == "-" || gap == "–" ? "#dash" : "";
}

// Without their apostrophes, "I'll", "we're" and "we'd" would be other words.
std::optional<std::pair<std::string, std::string>> Contraction(const Word& word) {
  const std::string typed = FoldCase(word.text);
  for (const auto& [ending, meaning] :
       {std::pair{"ll", "will"}, {"re", "are"}, {"ve", "have"}, {"d", "would"}}) {
    if (typed.ends_with(fmt::format("'{}", ending)) || typed.ends_with(fmt::format("’{}", ending)))
      return {{word.folded.substr(0, word.folded.size() - std::strlen(ending)), meaning}};
  }
  return std::nullopt;
}

Texts PartsOfWord(const Word& word) {
  if (word.text == "_") return {"_"};
  if (word.text == "@") return {"at"};
  Texts parts;
  if (word.text.starts_with('$') || word.text.starts_with("£") || word.text.starts_with("€"))
    parts.emplace_back(kMoneySign);
  const auto contraction = Contraction(word);
  const std::vector<std::string_view> cut = PartsOf(contraction ? contraction->first : word.folded);
  for (std::size_t i = 0; i < cut.size(); ++i) {
    if (i > 0 && !SignBetween(cut[i - 1], cut[i]).empty())
      parts.emplace_back(SignBetween(cut[i - 1], cut[i]));
    parts.emplace_back(cut[i]);
  }
  if (contraction) parts.push_back(contraction->second);
  return parts;
}

// "example dot co dot uk", as a recogniser writes it, and a path with spaces in it.
Word WholeWordAt(const std::vector<Word>& words, std::size_t& at) {
  Word word = words[at];
  const auto join = [&](std::string_view joint, const Word& next) {
    word.text.append(joint).append(next.text);
    word.folded.append(joint).append(next.folded);
    word.to = next.to;
  };
  for (; at + 2 < words.size() && words[at + 1].text == "dot" && word.text != "the"; at += 2)
    join(".", words[at + 2]);
  const bool is_path = !word.quoted && AddressKind(word.folded) == "#path";
  while (is_path && at + 1 < words.size() && !words[at + 1].IsPause() &&
         (words[at + 1].text != words[at + 1].folded ||
          words[at + 1].text.find('/') != std::string::npos) &&
         AddressKind(words[at + 1].folded) != "#path")
    join(" ", words[++at]);
  return word;
}

// "twenty five" becomes "25", and "oh five" "05".
class Numerals {
 public:
  explicit Numerals(Tokens words) : words_(words) {}

  std::vector<Token> Written() const {
    std::vector<Token> written;
    for (std::size_t at = 0; at < words_.size(); ++at) {
      const std::size_t first = at;
      std::string numeral = NumeralAt(at);
      if (!numeral.empty()) {
        written.push_back(Merged(words_.subspan(first, at + 1 - first), std::move(numeral)));
      } else if (words_[at].word != "oh") {
        written.push_back(words_[at]);
      }
    }
    return written;
  }

 private:
  int ValueAt(std::size_t at) const {
    const auto& numbers = TheLexicon().numbers;
    const auto found = at < words_.size() ? numbers.find(words_[at].word) : numbers.end();
    return found == numbers.end() ? -1 : found->second;
  }
  bool IsUnit(std::size_t at) const { return ValueAt(at) > 0 && ValueAt(at) < 10; }

  // Leaves `at` on its last word.
  std::string NumeralAt(std::size_t& at) const {
    int value = ValueAt(at);
    if (value == 0 || MatchAt(words_, at, "oh|o") > 0) {
      if (IsUnit(at + 1)) return "0" + std::to_string(ValueAt(++at));
      if (MatchAt(words_, at + 1, "1|2|3|4|5|6|7|8|9") > 0) return "0" + words_[++at].word;
    }
    if (value < 0) return "";
    int hundreds = 0;
    if (const std::size_t length = MatchAt(words_, at + 1, "hundred and?")) {
      hundreds = value * 100;
      value = std::max(0, ValueAt(at + 1 + length));
      at += value > 0 ? length + 1 : 1;
    }
    if (value >= 20 && IsUnit(at + 1) && !words_[at + 1].follows_pause) value += ValueAt(++at);
    return std::to_string(hundreds + value);
  }

  const Tokens words_;
};

}  // namespace

std::vector<Token> PlainWords(std::string_view text) {
  std::vector<Word> words = Tokenise(text);
  std::vector<Token> plain;
  bool has_paused = false;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const Word word = WholeWordAt(words, at);
    const auto add = [&](std::string_view spelling) {
      plain.push_back({.word = std::string(spelling),
                       .from = word.from,
                       .to = word.to,
                       .follows_pause = std::exchange(has_paused, false)});
    };
    const std::string_view kind = AddressKind(word.folded);
    const bool is_dash = !word.quoted && IsOneOf(word.text, "-|–|—|--");
    if (is_dash && !plain.empty() && at + 1 < words.size() && IsAnEnd(plain.back().word) &&
        IsAnEnd(words[at + 1].folded)) {
      add("#dash");
    } else if (word.IsPause() || is_dash) {
      // The full stop of "p. m." or "Dr." ends nothing.
      has_paused = plain.empty() || !IsOneOf(plain.back().word, "a|p|dr|mr|mrs|st");
    } else if (!kind.empty() || word.quoted) {
      add(kind.empty() ? "#quote" : kind);
      plain.back().address = word.text;
    } else {
      std::ranges::for_each(PartsOfWord(word), add);
    }
  }
  return plain;
}

std::vector<Token> Normalised(std::vector<Token> words) {
  // A rewrite may depend on the end.
  words.push_back({.word = "."});
  // Twice, since one rewrite may complete another's phrase.
  words = Rewritten(Rewritten(words, TheLexicon().rewrites), TheLexicon().rewrites);
  if (!words.empty() && words.back().word == ".") words.pop_back();
  return Numerals(words).Written();
}

std::vector<Token> ReadSentence(std::string_view text) {
  return ReadQuantities(Normalised(PlainWords(text)));
}

Texts SpellingsOf(Tokens tokens) {
  Texts words;
  words.reserve(tokens.size());
  for (const Token& token : tokens) words.push_back(token.word);
  return words;
}

Token Merged(Tokens tokens, std::string word) {
  return {.word = std::move(word),
          .from = tokens.front().from,
          .to = std::ranges::max_element(tokens, {}, &Token::to)->to,
          .follows_pause = tokens.front().follows_pause};
}

std::vector<Token> Rewritten(const std::vector<Token>& tokens, const PhraseTable& table) {
  const Texts words = SpellingsOf(tokens);
  std::vector<Token> rewritten;
  rewritten.reserve(tokens.size());
  bool has_paused = false;
  const auto add = [&](Token token) {
    token.follows_pause = std::exchange(has_paused, false);
    rewritten.push_back(std::move(token));
  };
  for (std::size_t i = 0; i < words.size();) {
    has_paused |= tokens[i].follows_pause;
    const auto [length, meaning] = table.Match(std::span(words).subspan(i));
    if (length == 0) {
      add(tokens[i++]);
      continue;
    }
    const Tokens phrase = Tokens(tokens).subspan(i, length);
    for (const std::string& word : *meaning) {
      // A word that stays keeps its own place in the text.
      const auto same = std::ranges::find(phrase, word, &Token::word);
      add(same == phrase.end() ? Merged(phrase, word) : *same);
    }
    i += length;
  }
  return rewritten;
}

}  // namespace kept::language

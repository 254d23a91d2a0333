#include "language/sentence.h"

#include <algorithm>

#include "language/quantities.h"
#include "language/tokeniser.h"

namespace kept::language {
namespace {

std::string_view AddressKind(const std::string& chunk) {
  if (chunk.find("://") != chunk.npos) return "#url";
  if (chunk.size() > 1 && (chunk.starts_with('/') || chunk.starts_with("~/"))) return "#path";
  const auto is_letter = [&](std::size_t at) {
    return (chunk[at] >= 'a' && chunk[at] <= 'z') || (chunk[at] & 0x80) != 0;
  };
  const std::size_t dot = chunk.rfind('.');
  const bool is_host = dot != chunk.npos && dot >= 2 && dot + 2 < chunk.size() &&
                       is_letter(dot - 1) && is_letter(dot + 1) && is_letter(dot + 2);
  return is_host ? "#url" : "";
}

std::vector<Token> PlainWords(const std::vector<Word>& words) {
  std::vector<Token> plain;
  for (std::size_t i = 0; i < words.size(); ++i) {
    Word word = words[i];
    // "example dot co dot uk", as a recogniser writes it.
    for (; i + 2 < words.size() && words[i + 1].text == "dot" && word.text != "the"; i += 2)
      word = {word.text + "." + words[i + 2].text, word.folded + "." + words[i + 2].folded, false,
              word.from, words[i + 2].to};
    const auto add = [&](std::string_view text) {
      plain.push_back({.word = std::string(text), .from = word.from, .to = word.to});
    };
    if (word.IsPause()) {
      if (!word.text.empty() && word.text.back() != ',') add(".");
    } else if (const std::string_view kind = AddressKind(word.folded); !kind.empty()) {
      add(kind);
      plain.back().address = word.text;
    } else if (word.text == "_") {
      add("_");
    } else {
      if (word.text.starts_with('$') || word.text.starts_with("£") || word.text.starts_with("€"))
        add(kMoneySign);
      std::ranges::for_each(PartsOf(word.folded), add);
    }
  }
  return plain;
}

Texts SpellingsOf(Tokens tokens) {
  Texts words;
  for (const Token& token : tokens) words.push_back(token.word);
  return words;
}

std::vector<Token> Rewritten(const std::vector<Token>& tokens) {
  const Texts words = SpellingsOf(tokens);
  std::vector<Token> rewritten;
  for (std::size_t i = 0; i < words.size();) {
    const auto [length, meaning] = TheLexicon().rewrites.Match(std::span(words).subspan(i));
    if (length == 0) {
      rewritten.push_back(tokens[i++]);
      continue;
    }
    for (const std::string& word : *meaning)
      rewritten.push_back({.word = word, .from = tokens[i].from, .to = tokens[i + length - 1].to});
    i += length;
  }
  return rewritten;
}

// "twenty five" becomes "25", and "oh five" "05".
std::vector<Token> WithNumerals(const std::vector<Token>& tokens) {
  const auto& numbers = TheLexicon().numbers;
  const auto value_at = [&](std::size_t at) {
    const auto found = at < tokens.size() ? numbers.find(tokens[at].word) : numbers.end();
    return found == numbers.end() ? -1 : found->second;
  };
  const auto is_unit = [&](std::size_t at) { return value_at(at) > 0 && value_at(at) < 10; };
  const auto is = [&](std::size_t at, std::string_view word) {
    return at < tokens.size() && tokens[at].word == word;
  };
  std::vector<Token> joined;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const std::size_t from = tokens[i].from;
    const auto add = [&](std::string numeral) {
      joined.push_back({.word = std::move(numeral), .from = from, .to = tokens[i].to});
    };
    int value = value_at(i);
    if ((is(i, "oh") || value == 0) && is_unit(i + 1)) {
      add("0" + std::to_string(value_at(++i)));
      continue;
    }
    if (value < 0 && !is(i, "oh")) joined.push_back(tokens[i]);
    if (value < 0) continue;
    int hundreds = 0;
    if (is(i + 1, "hundred")) {
      hundreds = value * 100;
      const std::size_t rest = i + 2 + static_cast<std::size_t>(is(i + 2, "and"));
      value = std::max(0, value_at(rest));
      i = value > 0 ? rest : i + 1;
    }
    if (value >= 20 && is_unit(i + 1)) value += value_at(++i);
    add(std::to_string(hundreds + value));
  }
  return joined;
}

}  // namespace

std::vector<Token> ReadSentence(std::string_view text) {
  std::vector<Token> tokens = PlainWords(Tokenise(text));
  // Recognisers leave it off, and a rewrite may depend on it.
  if (tokens.empty() || tokens.back().word != ".")
    tokens.push_back({.word = ".", .from = text.size(), .to = text.size()});
  // Twice, since one rewrite may complete another's phrase.
  tokens = Rewritten(Rewritten(tokens));
  if (!tokens.empty() && tokens.back().word == ".") tokens.pop_back();
  return ReadQuantities(WithNumerals(tokens));
}

Texts CoreWords(Tokens tokens) {
  Texts words = SpellingsOf(tokens);
  std::erase_if(words, [](const std::string& word) { return word == "." || word == "#fix"; });
  while (true) {
    const std::size_t opener = TheLexicon().openers.Match(words).length;
    if (opener == 0 || opener == words.size()) return words;
    words.erase(words.begin(), words.begin() + static_cast<std::ptrdiff_t>(opener));
  }
}

}  // namespace kept::language

#include "reading/tokens.h"

#include <algorithm>

#include "core/text.h"

namespace kept::speech {
namespace {

bool IsDigit(char sign) { return sign >= '0' && sign <= '9'; }
bool IsLetter(char sign) { return (sign >= 'a' && sign <= 'z') || (sign & 0x80) != 0; }

std::string_view AddressKind(const std::string& chunk) {
  if (chunk.find("://") != chunk.npos) return "#url";
  if (chunk.size() > 1 && (chunk.starts_with('/') || chunk.starts_with("~/"))) return "#path";
  const std::size_t dot = chunk.rfind('.');
  const bool is_host = dot != chunk.npos && dot >= 2 && dot + 2 < chunk.size() &&
                       IsLetter(chunk[dot - 1]) && IsLetter(chunk[dot + 1]) &&
                       IsLetter(chunk[dot + 2]);
  return is_host ? "#url" : "";
}

std::string Plain(const std::string& chunk) {
  const bool is_ascii = std::ranges::none_of(chunk, [](char sign) { return (sign & 0x80) != 0; });
  std::string plain = is_ascii ? chunk : FoldCase(chunk);
  for (char& sign : plain) sign = sign >= 'A' && sign <= 'Z' ? static_cast<char>(sign + 32) : sign;
  for (const std::string_view mark : {"’", "‘", "“", "”", "…", "—", "–"}) {
    for (std::size_t at = 0; !is_ascii && (at = plain.find(mark, at)) != plain.npos;)
      plain.replace(at, mark.size(), mark == "’" ? "" : ",");
  }
  std::erase(plain, '\'');
  return plain;
}

void AddWordsOf(const std::string& chunk, Texts& words) {
  for (std::size_t from = 0, to = 1; from < chunk.size(); from = to++) {
    if (IsDigit(chunk[from])) {
      while (IsDigit(chunk[to]) ||
             ((chunk[to] == ':' || chunk[to] == '.') && IsDigit(chunk[to + 1])))
        ++to;
    } else if (IsLetter(chunk[from])) {
      while (IsLetter(chunk[to])) ++to;
    } else if (chunk[from] != '_') {
      if (to == chunk.size() && std::string_view(".?!;").find(chunk[from]) != chunk.npos)
        words.emplace_back(".");
      continue;
    }
    words.push_back(chunk.substr(from, to - from));
  }
}

Texts Scan(std::string text, Texts& addresses) {
  std::ranges::replace_if(
      text, [](char sign) { return static_cast<unsigned char>(sign) < ' '; }, ' ');
  // Phones put no-break spaces into what they transcribe, most of all before "AM".
  for (const std::string_view space : {"\u00A0", "\u202F"}) {
    for (std::size_t at = 0; (at = text.find(space, at)) != text.npos;)
      text.replace(at, space.size(), " ");
  }
  Texts words;
  const Texts chunks = Split(text, ' ');
  for (std::size_t i = 0; i < chunks.size(); ++i) {
    std::string chunk = chunks[i];
    // "example dot co dot uk", as a recogniser writes it.
    for (; i + 2 < chunks.size() && chunks[i + 1] == "dot" && chunk != "the"; i += 2)
      chunk += "." + chunks[i + 2];
    const std::string plain = Plain(chunk);
    if (const std::string_view kind = AddressKind(plain); !kind.empty()) {
      words.emplace_back(kind);
      addresses.push_back(chunk.substr(0, chunk.find_last_not_of(".,?!") + 1));
    } else {
      AddWordsOf(plain, words);
    }
  }
  return words;
}

Texts Rewritten(const Lexicon& lexicon, const Texts& words) {
  Texts rewritten;
  for (std::size_t i = 0; i < words.size();) {
    const auto [length, meaning] = lexicon.rewrites.Match(std::span(words).subspan(i));
    if (length == 0) rewritten.push_back(words[i++]);
    if (length > 0) rewritten.insert(rewritten.end(), meaning->begin(), meaning->end());
    i += length;
  }
  return rewritten;
}

// "twenty five" becomes "25", and "oh five" "05".
Texts WithNumerals(const Lexicon& lexicon, const Texts& words) {
  const auto value_at = [&](std::size_t at) {
    const auto found = at < words.size() ? lexicon.numbers.find(words[at]) : lexicon.numbers.end();
    return found == lexicon.numbers.end() ? -1 : found->second;
  };
  const auto is_unit = [&](std::size_t at) { return value_at(at) > 0 && value_at(at) < 10; };
  const auto is = [&](std::size_t at, std::string_view word) {
    return at < words.size() && words[at] == word;
  };
  Texts joined;
  for (std::size_t i = 0; i < words.size(); ++i) {
    int value = value_at(i);
    if ((is(i, "oh") || value == 0) && is_unit(i + 1)) {
      joined.push_back("0" + std::to_string(value_at(++i)));
      continue;
    }
    if (value < 0 && !is(i, "oh")) joined.push_back(words[i]);
    if (value < 0) continue;
    int hundreds = 0;
    if (is(i + 1, "hundred")) {
      hundreds = value * 100;
      const std::size_t rest = i + 2 + static_cast<std::size_t>(is(i + 2, "and"));
      value = std::max(0, value_at(rest));
      i = value > 0 ? rest : i + 1;
    }
    if (value >= 20 && is_unit(i + 1)) value += value_at(++i);
    joined.push_back(std::to_string(hundreds + value));
  }
  return joined;
}

}  // namespace

std::vector<Token> Tokenise(const Lexicon& lexicon, std::string_view text) {
  Texts addresses;
  Texts words = Scan(std::string(text), addresses);
  // Recognisers leave it off, and a rewrite may depend on it.
  if (words.empty() || words.back() != ".") words.emplace_back(".");
  // Twice, since one rewrite may complete another's phrase.
  words = Rewritten(lexicon, Rewritten(lexicon, words));
  if (!words.empty() && words.back() == ".") words.pop_back();
  std::vector<Token> tokens = ReadQuantities(WithNumerals(lexicon, words));
  auto address = addresses.begin();
  for (Token& token : tokens) {
    if ((token.word == "#url" || token.word == "#path") && address != addresses.end())
      token.address = *address++;
  }
  return tokens;
}

Texts CoreWords(const Lexicon& lexicon, Tokens tokens) {
  Texts words;
  for (const Token& token : tokens) {
    if (token.word != "." && token.word != "#fix") words.push_back(token.word);
  }
  while (true) {
    const std::size_t opener = lexicon.openers.Match(words).length;
    if (opener == 0 || opener == words.size()) return words;
    words.erase(words.begin(), words.begin() + static_cast<std::ptrdiff_t>(opener));
  }
}

}  // namespace kept::speech

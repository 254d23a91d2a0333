#include "language/tokeniser.h"

#include <array>

#include "core/text.h"
#include "unicode/uchar.h"
#include "unicode/utf8.h"

namespace kept::language {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 4> kQuotes = {
    {{"\"", "\""}, {"“", "”"}, {"'", "'"}, {"‘", "’"}}};

// The position after the characters from `at` that `belongs` takes.
template <class Test>
std::size_t EndOfRun(std::string_view text, std::size_t at, const Test& belongs) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  while (at < text.size()) {
    std::size_t next = at;
    UChar32 character = 0;
    U8_NEXT_OR_FFFD(bytes, next, text.size(), character);
    if (!belongs(character)) break;
    at = next;
  }
  return at;
}

bool IsSpace(UChar32 character) { return u_isUWhiteSpace(character) != 0 || character < ' '; }
bool IsNumeral(UChar32 character) { return character >= '0' && character <= '9'; }
bool IsLetter(UChar32 character) { return (U_GET_GC_MASK(character) & U_GC_L_MASK) != 0; }
bool IsLetterOrMark(UChar32 character) {
  return (U_GET_GC_MASK(character) & (U_GC_L_MASK | U_GC_M_MASK)) != 0;
}

std::string Folded(std::string_view text) {
  std::string folded = FoldCase(text);
  std::erase(folded, '\'');
  constexpr std::string_view kCurly = "’";
  for (std::size_t at = 0; (at = folded.find(kCurly, at)) != folded.npos;)
    folded.erase(at, kCurly.size());
  return folded;
}

bool TakeQuoted(std::string_view text, std::size_t& at, std::vector<Word>& words) {
  for (const auto& [open, close] : kQuotes) {
    if (!text.substr(at).starts_with(open)) continue;
    std::size_t end = text.find(close, at + open.size());
    // One within a word is an apostrophe.
    while (end != text.npos && EndOfRun(text, end + close.size(), IsLetter) > end + close.size())
      end = text.find(close, end + close.size());
    if (end == text.npos) continue;
    const std::string_view inside = text.substr(at + open.size(), end - at - open.size());
    words.push_back({std::string(inside), Folded(inside), true, at, end + close.size()});
    at = words.back().to;
    return true;
  }
  return false;
}

}  // namespace

std::vector<Word> Tokenise(std::string_view text) {
  std::vector<Word> words;
  for (std::size_t at = 0; (at = EndOfRun(text, at, IsSpace)) < text.size();) {
    if (TakeQuoted(text, at, words)) continue;
    const std::size_t end = EndOfRun(text, at, std::not_fn(IsSpace));
    const std::string_view chunk = text.substr(at, end - at);
    // The dots of a final "/.." belong to the path.
    const bool dots_matter = chunk.ends_with("/..") || chunk.ends_with("/.");
    const std::string_view word =
        dots_matter ? chunk : chunk.substr(0, chunk.find_last_not_of(",;.!?") + 1);
    if (!word.empty())
      words.push_back(
          {std::string(word), word == "&" ? "and" : Folded(word), false, at, at + word.size()});
    const bool ends_line = end < text.size() && (text[end] == '\n' || text[end] == '\r');
    if (word.size() < chunk.size() || (ends_line && EndOfRun(text, end, IsSpace) < text.size()))
      words.push_back({std::string(chunk.substr(word.size())), ",", false, at + word.size(), end});
    at = end;
  }
  return words;
}

std::vector<std::string_view> PartsOf(std::string_view text) {
  std::vector<std::string_view> parts;
  const auto is_between = [](UChar32 character) {
    return !IsNumeral(character) && !IsLetter(character);
  };
  for (std::size_t at = 0; (at = EndOfRun(text, at, is_between)) < text.size();) {
    const bool is_number = IsNumeral(text[at]);
    std::size_t end = EndOfRun(text, at, is_number ? IsNumeral : IsLetterOrMark);
    while (is_number && end + 1 < text.size() && (text[end] == ':' || text[end] == '.') &&
           IsNumeral(text[end + 1]))
      end = EndOfRun(text, end + 1, IsNumeral);
    parts.push_back(text.substr(at, end - at));
    at = end;
  }
  return parts;
}

}  // namespace kept::language

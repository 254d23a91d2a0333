#include "language/patterns.h"

namespace kept::language {

bool IsOneOf(std::string_view word, std::string_view choices) {
  if (word.empty()) return false;
  for (std::size_t at = 0; (at = choices.find(word, at)) != choices.npos; ++at) {
    const std::size_t end = at + word.size();
    if ((at == 0 || choices[at - 1] == '|') && (end == choices.size() || choices[end] == '|'))
      return true;
  }
  return false;
}

bool IsOneOf(const Token& token, std::string_view choices) {
  return IsOneOf(token.word, choices) || IsOneOf(token.group, choices);
}

std::size_t MatchAt(Tokens tokens, std::size_t at, std::string_view pattern) {
  if (at >= tokens.size()) return 0;
  std::size_t next = at;
  while (!pattern.empty()) {
    std::string_view choices = pattern.substr(0, pattern.find(' '));
    pattern.remove_prefix(std::min(choices.size() + 1, pattern.size()));
    const bool is_optional = choices.ends_with('?');
    if (is_optional) choices.remove_suffix(1);
    if (next < tokens.size() && IsOneOf(tokens[next], choices)) {
      ++next;
    } else if (!is_optional) {
      return 0;
    }
  }
  return next - at;
}

std::size_t MatchAt(Tokens tokens, std::size_t at,
                    std::initializer_list<std::string_view> patterns) {
  for (const std::string_view pattern : patterns) {
    if (const std::size_t length = MatchAt(tokens, at, pattern)) return length;
  }
  return 0;
}

}  // namespace kept::language

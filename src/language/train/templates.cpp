#include "templates.h"

#include "core/error.h"

namespace kept::language {
namespace {

bool Opens(char sign) { return sign == '(' || sign == '[' || sign == '{'; }

// Leaves `at` on the closing bracket.
Texts ChoicesAt(std::string_view pattern, std::size_t& at) {
  Texts choices(1);
  for (int depth = 1; ++at < pattern.size();) {
    const char sign = pattern[at];
    if (Opens(sign)) ++depth;
    if ((sign == ')' || sign == ']' || sign == '}') && --depth == 0) return choices;
    if (sign == '|' && depth == 1) {
      choices.emplace_back();
    } else {
      choices.back() += sign;
    }
  }
  throw Error(Fault::kInvalid, "A bracket is not closed: {}", pattern);
}

}  // namespace

std::string Expand(std::string_view pattern, const std::map<std::string, Texts>& lists,
                   Dice& dice) {
  std::string sentence;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    const char open = pattern[at];
    if (!Opens(open)) {
      sentence += open;
      continue;
    }
    const Texts written = ChoicesAt(pattern, at);
    if (open == '{' && !lists.contains(written.front()))
      throw Error(Fault::kInvalid, "There is no list {}: {}", written.front(), pattern);
    const Texts& choices = open == '{' ? lists.at(written.front()) : written;
    if (open != '[' || dice.Below(2) == 0)
      sentence += Expand(choices[dice.Below(choices.size())], lists, dice);
  }
  return sentence;
}

}  // namespace kept::language

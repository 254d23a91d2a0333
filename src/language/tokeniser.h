#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kept::language {

// The one place where text is cut into words.

// What stands between spaces, without the punctuation that ends it; or that punctuation, which is a
// pause; or all that stands in quotes, which is never a keyword.
struct Word {
  std::string text;    // as typed
  std::string folded;  // lower case, without apostrophes; "," for a pause
  bool quoted = false;
  std::size_t from = 0;  // its bytes in the text, quotes included
  std::size_t to = 0;

  bool IsPause() const { return folded == "," && !quoted; }
};

std::vector<Word> Tokenise(std::string_view text);

// The runs of letters, of any script, and the numbers: "7:45" and "1.5" are one each.
std::vector<std::string_view> PartsOf(std::string_view text);

}  // namespace kept::language

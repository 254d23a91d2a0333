#pragma once

#include <set>

#include "language/setting.h"
#include "language/spelling.h"

namespace kept::language {

// From text to tokens, with one household's names, dates and own wordings read.
class Parser {
 public:
  // Both must outlive it.
  Parser(const Setting& setting, const Spellings& spellings);

  // `titles` are the words of its coming events, which are no misspellings.
  std::vector<Token> Parse(std::string_view text, const std::set<std::string>& titles = {}) const;
  // Whether the word is particular enough that a title which has it says something.
  bool CouldNameAnEvent(const Token& token) const;

 private:
  std::vector<Token> WithFolders(const std::vector<Token>& words, std::string_view text) const;
  void Classify(Token& token, const std::set<std::string>& titles) const;

  const Setting& setting_;
  const Spellings& spellings_;
  PhraseTable wordings_;
  Texts own_words_;
  Texts task_concepts_;
  Texts thing_words_;
};

}  // namespace kept::language

#pragma once

// The word lists of phrases/words, ready for use.

#include <map>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "core/text.h"

namespace kept::language {

// Phrases of up to six words, each with what it stands for.
class PhraseTable {
 public:
  struct Found {
    std::size_t length = 0;
    const Texts* meaning = nullptr;
  };

  void Set(const Texts& phrase, Texts meaning = {});
  // The longest that `words` start with.
  Found Match(std::span<const std::string> words) const;

 private:
  std::unordered_map<std::string, Texts> meanings_;
  std::unordered_map<std::string, std::size_t> longest_;  // by first word
};

struct Intent {
  std::string name;
  Texts slots;
  Texts negation_cues;
  PhraseTable opening_vetoes, vetoes;
};

struct Lexicon {
  // The text of each file, by its name without ".txt".
  explicit Lexicon(const std::map<std::string, std::string>& files);

  // "@backup"; empty for a word in no class.
  std::string ClassOf(const std::string& word) const;

  std::vector<Intent> intents;  // the first is "none"
  PhraseTable rewrites, openers, prohibitions, retractions, details;
  std::unordered_set<std::string> negations, joiners, slot_cues;
  std::unordered_map<std::string, int> numbers;
  std::unordered_map<std::string, std::string> classes;
};

// Read on first use.
const Lexicon& TheLexicon();

// Without blank lines and comments.
Texts LinesOf(std::string_view text);
std::string Stem(std::string word);

}  // namespace kept::language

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

// Phrases, each with what it stands for.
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

// phrases/words/intents.txt says what each trait means.
struct Intent {
  std::string name;
  bool is_question = false;
  bool is_order = false;
  bool is_answer = false;
  bool carries_words = false;
  bool is_slight = false;
  PhraseTable opening_vetoes, vetoes;
  std::string needs;  // "a|b": words or classes, without one of which Kept is never sure of it
};

struct Lexicon {
  // The text of each file, by its name without ".txt".
  explicit Lexicon(const std::map<std::string, std::string>& files);

  // "@backup"; empty for a word in no class.
  std::string ClassOf(const std::string& word) const;
  // What stands for all the words that name the same task or event. Otherwise the word's stem.
  std::string ConceptOf(const std::string& word) const;
  const Intent& IntentNamed(std::string_view name) const;

  std::vector<Intent> intents;  // the first is "none"
  PhraseTable rewrites, openers, prohibitions, retractions, cues, kin;
  std::unordered_set<std::string> endings;  // of files' names
  std::unordered_set<std::string> words;    // all that the lists hold
  std::unordered_map<std::string, int> numbers, ordinals;
  std::unordered_map<std::string, std::string> classes, concepts;
};

// Read on first use.
const Lexicon& TheLexicon();

// Without blank lines and comments.
Texts LinesOf(std::string_view text);
std::string Stem(std::string word);

}  // namespace kept::language

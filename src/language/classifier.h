#pragma once

// A softmax over hashed words, pairs and word classes.

#include <cstdint>

#include "language/lexicon.h"

namespace kept::language {

inline constexpr std::size_t kBuckets = 45'000;
inline constexpr float kWeightScale = 24;  // a stored weight is a byte, in 24ths

// A word that no phrase holds is known only by its class, or as "_".
struct Term {
  std::string word = "_";
  std::string stem = "_";
  std::string group = "_";

  bool HasClass() const { return group.front() == '@' || group.front() == '#'; }
};

// The household's own names: a stem, and its class.
using NameClasses = std::unordered_map<std::string, std::string>;

struct Classifier {
  // From what kept_train wrote, which must outlive it.
  static Classifier Load(std::string_view model);

  std::vector<Term> TermsOf(const Texts& words, const NameClasses& names = {}) const;
  // One probability for each of the lexicon's intents.
  std::vector<float> Classify(const std::vector<Term>& terms) const;

  const Lexicon& lexicon = TheLexicon();
  std::unordered_set<std::string> vocabulary;
  std::unordered_map<std::string, std::uint64_t> used_by;  // a group, and a bit for each intent
  std::string_view weights;                                // a row of intents for each bucket
};

std::vector<std::uint32_t> BucketsOf(const std::vector<Term>& terms);
void Softmax(std::vector<float>& scores);

}  // namespace kept::language

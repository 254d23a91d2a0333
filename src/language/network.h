#pragma once

// A small convolutional network: from a run of tokens to how likely each intent is.

#include <array>
#include <cstdint>

#include "language/spelling.h"

namespace kept::language {

inline constexpr std::size_t kWidth = 48;  // of what a token is known by
inline constexpr std::size_t kWindow = 3;  // tokens that a filter sees at once
inline constexpr std::size_t kFilters = 192;
inline constexpr std::size_t kHidden = 96;
inline constexpr std::size_t kMaxClasses = 80;
inline constexpr std::size_t kMaxFeatures = 6000;
inline constexpr std::size_t kNetworks = 4;  // trained apart, and averaged

// After the lexicon's intents, one class is for words that hold several requests.
std::size_t CountOfClasses();

// A token's stem, class, ending, and whether a task or a title has it: each a row of
// Network::features, or 0.
using Term = std::array<std::uint16_t, 5>;
inline constexpr std::uint16_t kUnknownWord = 1;
inline constexpr std::uint16_t kEdge = 2;

// Their names, in the order of a Term; empty for one that it lacks.
std::array<std::string, 5> FeaturesOf(const Token& token);
// Without "okay so" and "can you", unless nothing else is left.
Tokens WithoutOpeners(Tokens tokens);

template <std::size_t kIn, std::size_t kOut>
struct Layer {
  std::array<std::array<float, kIn>, kOut> weights;
  std::array<float, kOut> bias;
};

// What a network worked out, which training goes back through.
struct Activity {
  std::vector<float> input;  // kWidth for each term, with an edge at either end
  std::array<float, kFilters> pooled;
  std::array<std::size_t, kFilters> strongest;  // where each filter fired most
  std::array<float, kHidden> hidden;
  std::array<float, kMaxClasses> chances;
};

struct Network {
  // In two steps, as training drops some of what was pooled.
  void Pool(std::span<const Term> terms, Activity& activity) const;
  void Conclude(Activity& activity) const;

  std::array<std::array<float, kWidth>, kMaxFeatures> features;
  Layer<kWindow * kWidth, kFilters> filters;
  Layer<kFilters, kHidden> hidden;
  Layer<kHidden, kMaxClasses> output;
};

// What the phrases taught, beside the weights.
struct Vocabulary {
  Term TermOf(const Token& token) const;

  Spellings spellings;
  std::unordered_map<std::string, std::uint16_t> rows;  // by the feature's name
  std::unordered_set<std::string> idioms;               // see IdiomAt
};

bool IsNegation(const Token& token);
// The negation at `at`, with its intent and the word that it bears on. It belongs to that intent if
// the phrases use it so: "not well" says sick, and "not sick" does not.
std::string IdiomAt(std::string_view intent, Tokens tokens, std::size_t at);

}  // namespace kept::language

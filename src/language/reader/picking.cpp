// Answers to "which one?" and "what's the PIN?".

#include <numeric>

#include "language/patterns.h"
#include "language/reader/reader.h"
#include "language/tokeniser.h"

namespace kept::language {
namespace {

constexpr std::string_view kPickingWords =
    "the|my|this|that|one|of|them|do|send|only|message|note|about|to|and|with|for|go|lets|take|"
    "option|"
    "number|i|we|will|would|like|want|mean|meant|choose|pick|it|is|s|yes|yeah|okay|sure|thanks";

Texts ConceptsIn(std::string_view text) {
  Texts concepts;
  for (const Token& token : ReadSentence(text)) {
    concepts.push_back(token.value >= 0 && token.word != "one"
                           ? std::to_string(token.value)
                           : TheLexicon().ConceptOf(token.word));
  }
  return concepts;
}

// From 1, where that is all that is said; 0 otherwise.
std::size_t PlaceIn(Tokens tokens, std::size_t count) {
  std::size_t place = 0;
  for (const Token& token : tokens) {
    const auto ordinal = TheLexicon().ordinals.find(token.word);
    if (ordinal != TheLexicon().ordinals.end()) {
      place = static_cast<std::size_t>(ordinal->second);
    } else if (IsOneOf(token, "last|latter|final")) {
      place = count;
    } else if (IsOneOf(token, "other|next|former|top")) {
      place = IsOneOf(token, "other|next") ? 2 : 1;
    } else if (token.word == "#num" ||
               (token.word == "one" && MatchAt(tokens, 0, "number|option? one") > 0)) {
      place = static_cast<std::size_t>(std::max(token.value, 0));
    } else if (!IsOneOf(token, kPickingWords) && !IsOneOf(token, "st|nd|rd|th")) {
      return 0;
    }
  }
  return place;
}

}  // namespace

std::optional<std::vector<std::size_t>> Pick(std::string_view text, const Texts& labels,
                                             std::size_t spoken) {
  const std::vector<Token> tokens = ReadSentence(text);
  const auto says = [&](std::string_view words) {
    return std::ranges::any_of(tokens, [&](const Token& token) { return IsOneOf(token, words); });
  };
  std::vector<std::size_t> picked;
  if (const std::size_t place = PlaceIn(tokens, std::min(spoken, labels.size()));
      place > 0 && place <= labels.size())
    return {{place - 1}};
  if (MatchAt(tokens, 0, "yes|okay? do|send? both|all|everything") > 0 && tokens.size() <= 5 &&
      !says("but|except|not")) {
    picked.resize(labels.size());
    std::iota(picked.begin(), picked.end(), 0);
    return picked;
  }
  // Every word must be the label's own, as "wait a second" and "dinner smells nice" pick nothing.
  Texts said;
  const Texts concepts = ConceptsIn(text);
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (!IsOneOf(tokens[at], kPickingWords)) said.push_back(concepts[at]);
  }
  std::size_t shortest = std::string::npos;
  for (std::size_t i = 0; i < labels.size() && !said.empty(); ++i) {
    const Texts words = ConceptsIn(labels[i]);
    if (!std::ranges::all_of(said, [&](const std::string& word) { return Contains(words, word); }))
      continue;
    // "The quick wash" is that alone, and not the one that has it among other changes.
    if (words.size() * 3 < shortest * 2 || picked.empty()) picked.clear();
    if (picked.empty() || words.size() * 2 < shortest * 3) picked.push_back(i);
    shortest = std::min(shortest, words.size());
  }
  if (picked.size() == 1) return picked;
  // A longer sentence with a "not" in it is about something else.
  const bool refuses = says("neither|none|not|no|never|except|but") && tokens.size() <= 5;
  return refuses ? std::optional(std::vector<std::size_t>()) : std::nullopt;
}

std::optional<std::string> Amended(std::string_view said, std::string_view correction) {
  const std::vector<Token> words = Normalised(PlainWords(correction));
  const std::size_t marker =
      MatchAt(words, 0, {"no|nope|nah", "#fix|#sorry", "make it|that", "i said"});
  const bool adds_something = std::ranges::any_of(words, [](const Token& word) {
    return !IsOneOf(word, "no|nope|nah|#fix|#sorry|thanks|do|not|it|that|wait|nevermind");
  });
  if (marker == 0 || !adds_something) return std::nullopt;
  // Left in, "no, Documents" could be read as "no documents".
  const std::size_t from = words.front().word == "no" ? words[1].from : 0;
  return fmt::format("{}, I mean, {}", said.substr(0, said.find_last_not_of(" .?!") + 1),
                     correction.substr(from));
}

std::string DigitsIn(std::string_view text) {
  const std::string folded = FoldCase(text);
  std::string digits;
  for (const std::string_view part : PartsOf(folded)) {
    const auto number = TheLexicon().numbers.find(std::string(part));
    if (part.find_first_not_of("0123456789") == part.npos) digits += part;
    if (number != TheLexicon().numbers.end()) digits += std::to_string(number->second);
    if (part == "oh") digits += '0';
  }
  return digits;
}

bool MayHoldAPin(std::string_view text) {
  std::size_t digits = 0;
  for (const std::string_view part : PartsOf(text)) {
    const std::size_t more = DigitsIn(part).size();
    digits = more > 0 ? digits + more : 0;
    if (digits >= 4) return true;
  }
  return false;
}

std::optional<std::string> WordsBeforeAPin(std::string_view text) {
  std::vector<std::string_view> parts = PartsOf(text);
  std::size_t start = text.size();
  for (; !parts.empty() && !DigitsIn(parts.back()).empty(); parts.pop_back())
    start = static_cast<std::size_t>(parts.back().data() - text.data());
  if (!MayHoldAPin(text.substr(start))) return std::nullopt;
  return std::string(text.substr(0, start));
}

}  // namespace kept::language

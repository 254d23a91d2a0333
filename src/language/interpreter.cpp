#include "language/interpreter.h"

#include "core/text.h"

namespace kept::language {
namespace {

constexpr float kSure = 0.65F;
// A part of a sentence must be clearer than a whole one.
constexpr float kSureOfAPart = 0.8F;
// Anything longer is no request, and cutting it short could lose a negation.
constexpr std::size_t kMaxBytes = 1000;
constexpr std::size_t kMaxTokens = 48;

bool IsAnswer(const std::string& intent) { return intent == "approve" || intent == "decline"; }
bool IsSure(const Reading& part) { return part.intent != kNone && part.confidence >= kSureOfAPart; }

bool IsNegated(const Lexicon& lexicon, const Texts& cues, const Texts& words,
               const std::vector<Term>& terms) {
  if (cues.empty()) return false;
  if (lexicon.prohibitions.Match(words).length > 0) return true;
  const std::size_t reach = cues.front() == "near" ? 2 : 6;
  const auto is_cue = [&](const Term& term) {
    return Contains(cues, term.group) || Contains(cues, term.word);
  };
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0 && lexicon.retractions.Match(std::span(words).subspan(i)).length == words.size() - i)
      return true;
    const bool negates = lexicon.negations.contains(words[i]);
    if (cues.front() == "*" && (negates || Contains(cues, words[i]))) return true;
    const auto following = std::span(terms).subspan(i + 1, std::min(reach, terms.size() - i - 1));
    if (negates && std::ranges::any_of(following, is_cue)) return true;
  }
  return false;
}

bool IsVetoed(const Intent& intent, std::span<const std::string> words) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (intent.vetoes.Match(words.subspan(i)).length > 0) return true;
  }
  return intent.opening_vetoes.Match(words).length > 0;
}

}  // namespace

std::string Reading::Detail(const std::string& name) const {
  return details.contains(name) ? details.at(name) : "";
}

bool Reading::Says(std::initializer_list<std::string_view> words) const {
  return std::ranges::find_first_of(tokens, words, {}, &Token::word) != tokens.end();
}

std::vector<Mention> Reading::Mentioned(std::string_view kind) const {
  std::vector<Mention> some = mentions;
  std::erase_if(some, [&](const Mention& mention) { return mention.kind != kind; });
  return some;
}

Interpreter::Interpreter(const Classifier& classifier, const std::vector<Name>& names)
    : classifier_(classifier) {
  for (const Name& name : names) {
    Mention& known = names_.emplace_back(Mention{name});
    for (const Token& token : ReadSentence(name.name)) {
      name_classes_[Stem(token.word)] = "@" + name.kind;
      const bool tells = name.kind == "person" ||
                         (lexicon_.ClassOf(token.word) != "@small" && token.word.size() > 2);
      if (tells) known.stems.push_back(Stem(token.word));
    }
  }
}

std::vector<Reading> Interpreter::Read(std::string_view text) const {
  std::vector<Token> tokens = ReadSentence(text.size() <= kMaxBytes ? text : "");
  if (tokens.size() > kMaxTokens) tokens.clear();
  std::vector<Reading> readings = ReadParts(tokens);
  for (Reading& reading : readings) {
    reading.mentions = MentionsIn(reading.tokens);
    const bool is_whole = readings.size() == 1 || reading.tokens.empty();
    const std::size_t from = is_whole ? 0 : reading.tokens.front().from;
    reading.text = text.substr(from, is_whole ? text.size() : reading.tokens.back().to - from);
  }
  return readings;
}

Reading Interpreter::ReadAs(const std::string& intent, std::string_view text,
                            std::string_view answer) const {
  const Texts& wanted = std::ranges::find(lexicon_.intents, intent, &Intent::name)->slots;
  std::vector<Token> tokens = ReadSentence(text);
  Slots slots;
  FillSlots(wanted, tokens, false, slots);
  const std::vector<Token> added = ReadSentence(answer);
  FillSlots(wanted, added, true, slots);
  tokens.insert(tokens.end(), added.begin(), added.end());
  Reading reading = ReadOne(tokens);
  reading.intent = intent;
  reading.slots = slots;
  reading.text = Trim(fmt::format("{} {}", text, answer));
  reading.mentions = MentionsIn(tokens);
  return reading;
}

Reading Interpreter::ReadOne(Tokens tokens) const {
  const Texts words = CoreWords(tokens);
  const std::vector<Term> terms = classifier_.TermsOf(words, name_classes_);
  const std::vector<float> chances = classifier_.Classify(terms);
  const auto best = std::max_element(chances.begin() + 1, chances.end());
  const Intent& intent = lexicon_.intents[best - chances.begin()];
  Reading reading{.guess = intent.name,
                  .confidence = words.empty() || IsVetoed(intent, words) ? 0 : *best,
                  .is_negated = IsNegated(lexicon_, intent.negation_cues, words, terms),
                  .has_unknown_words = std::ranges::count(terms, "_", &Term::group) > 0,
                  .tokens = {tokens.begin(), tokens.end()}};
  if (reading.confidence >= kSure && !reading.is_negated) {
    reading.intent = intent.name;
    FillSlots(intent.slots, tokens, false, reading.slots);
  }
  for (std::size_t i = 0; i < words.size();) {
    const auto [length, detail] = lexicon_.details.Match(std::span(words).subspan(i));
    if (length > 0) reading.details[detail->at(0)] = detail->at(1);
    i += std::max<std::size_t>(length, 1);
  }
  return reading;
}

// "Back up photos, no wait, don't".
Reading Interpreter::ReadCorrected(Tokens tokens) const {
  Reading whole = ReadOne(tokens);
  const auto after = static_cast<std::size_t>(
      tokens.rend() - std::find_if(tokens.rbegin(), tokens.rend(),
                                   [](const Token& token) { return token.word == "#fix"; }));
  if (after < 2 || after == tokens.size()) return whole;
  const Reading first = ReadOne(tokens.first(after - 1));
  Reading second = ReadOne(tokens.subspan(after));
  if (first.intent == kNone) return whole;
  if (second.is_negated || (second.intent == "decline" && !IsAnswer(first.intent)))
    return {.guess = first.guess, .is_negated = true, .tokens = whole.tokens};
  return IsSure(second) && second.intent != first.intent ? second : whole;
}

std::vector<Reading> Interpreter::ReadParts(Tokens tokens) const {
  for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
    if (!lexicon_.joiners.contains(tokens[i].word)) continue;
    const Reading first = ReadCorrected(tokens.first(i));
    // "Okay so …" approves nothing.
    const bool may_be_chatter =
        tokens[i].word != "and" ||
        lexicon_.openers.Match(Texts{tokens[i - 1].word, tokens[i].word}).length > 0;
    if (!IsSure(first) || (IsAnswer(first.intent) && may_be_chatter)) continue;
    std::vector<Reading> rest = ReadParts(tokens.subspan(i + 1));
    const Reading& second = rest.front();
    // "My flight is late so I'll be late" is one thing.
    const bool goes_on =
        second.intent == first.intent ||
        (first.intent.starts_with("disruption.") && second.intent == "disruption.commute");
    if (IsSure(second) && !goes_on && !IsAnswer(second.intent)) {
      rest.insert(rest.begin(), first);
      return rest;
    }
    if (rest.size() == 1 || !goes_on) break;
    rest.front() = ReadCorrected(tokens.first(i + 1 + second.tokens.size()));
    return rest;
  }
  return {ReadCorrected(tokens)};
}

std::vector<Mention> Interpreter::MentionsIn(Tokens tokens) const {
  Texts said;
  for (const Token& token : tokens) said.push_back(Stem(token.word));
  const auto negation = std::ranges::find_if(
      tokens, [&](const Token& token) { return lexicon_.negations.contains(token.word); });
  std::vector<Mention> mentions;
  for (Mention name : names_) {
    std::erase_if(name.stems, [&](const std::string& stem) { return !Contains(said, stem); });
    if (name.stems.empty()) continue;
    name.follows_negation =
        std::ranges::find(said, name.stems.front()) - said.begin() > negation - tokens.begin();
    mentions.push_back(std::move(name));
  }
  std::ranges::stable_sort(mentions, std::greater(),
                           [](const Mention& mention) { return mention.stems.size(); });
  return mentions;
}

}  // namespace kept::language

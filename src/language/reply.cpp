#include "language/reply.h"

#include "language/dates.h"
#include "language/names.h"
#include "language/network.h"
#include "language/patterns.h"
#include "language/quantities.h"
#include "language/times.h"

namespace kept::language {
namespace {

constexpr std::size_t kMaxLines = 40;

// Any other word beside a yes may be the catch.
constexpr std::string_view kHarmless =
    "@small|@yes|y|a|of|course|will|do|on|way|happy|glad|to|i|we|am|are|it|s|is|that|can|be|there|"
    "get|"
    "collect|fetch|pick|pickup|take|up|him|her|them|kids|hi|hello|hey|dear|thanks|you|cheers|love|"
    "regards|best|kind|wishes|x|xx|xxx|fine|good|great|grand|lovely|perfect|thing|help|at|all|see|"
    "soon|"
    "then|leave|leaving|me|now|from|school|would|pleasure|later";

enum class Says { kNothing, kYes, kNo, kUnclear };

class Line {
 public:
  Line(std::string_view text, const Asked& asked, const Texts& known)
      : text_(text),
        asked_(asked),
        known_(known),
        tokens_(ReadQuantities(ReadDates(Normalised(PlainWords(text)), asked.today, true))) {
    for (Token& token : tokens_) token.group = TheLexicon().ClassOf(token.word);
  }

  Says Read() const {
    const bool agrees = Has({"@yes|y", "of course", "will do|get|collect|pickup|pick|fetch|take",
                             "will be there", "on my way", "happy|glad to help|do|get?",
                             "can do|get|collect|pickup|pick|fetch|take|help", "leaving now"}) ||
                        (tokens_.size() == 2 && Has({"i can"}));
    const bool refuses = Has({"no|nope|unable", "can|will|could not",
                              "not able|today|possible|around|free|available", "afraid not"});
    if (text_.find('?') != std::string_view::npos ||
        Has({"maybe|might|probably|perhaps|if|unless|try|yet|hope|think", "not sure",
             "let you know"}))
      return Says::kUnclear;
    const bool has_terms =
        Has({"but|until|before|only"}) || (Has({"after"}) && !Has({"after all"}));
    if (refuses) return agrees || has_terms ? Says::kUnclear : Says::kNo;
    // "Milo can get the bus" is no yes of their own.
    for (std::size_t at = 1; at < tokens_.size(); ++at) {
      const bool is_anothers = !tokens_[at].follows_pause && Contains(known_, tokens_[at - 1].word);
      if (IsOneOf(tokens_[at], "will|can") && (is_anothers || IsOneOf(tokens_[at - 1], "you")))
        return Says::kUnclear;
    }
    if (std::ranges::all_of(tokens_, std::bind_front(&Line::IsAccountedFor, this)))
      return agrees && (!Has({"glad to see"}) || Has({"@yes|will"})) ? Says::kYes : Says::kNothing;
    return !agrees && IsASignature() ? Says::kNothing : Says::kUnclear;
  }

 private:
  bool Has(std::initializer_list<std::string_view> patterns) const {
    for (std::size_t at = 0; at < tokens_.size(); ++at) {
      if (MatchAt(tokens_, at, patterns) > 0) return true;
    }
    return false;
  }

  bool IsAccountedFor(const Token& token) const {
    if (token.word == "#date")
      return token.days.IsOne() && token.days.From(asked_.today).first == asked_.date;
    if (const auto time = IsOneOf(token, "#time|#num") ? AsClockTime(token) : std::nullopt)
      return asked_.time && time->NearTo(*asked_.time) == *asked_.time;
    const auto at = static_cast<std::size_t>(&token - tokens_.data());
    const bool is_greeted = std::ranges::count(asked_.greeted, token.word, FoldCase) > 0 &&
                            MatchAt(tokens_, at + 1, "will|can|is|would|to") == 0 &&
                            (MatchAt(tokens_, at - 1, "hi|hello|hey|dear|thanks|@yes") > 0 ||
                             at == 0 || token.follows_pause);
    if (is_greeted) return true;
    if (token.word == "after") return Has({"after all"});
    if (token.word == "by") return Has({"by #time|#num"});
    if (token.word == "later") return Has({"see you later"});
    return IsOneOf(token, kHarmless) || Contains(known_, token.word) ||
           Contains(known_, token.word.substr(0, token.word.size() - 1));
  }

  // A full name, a telephone number or an address. Words that Kept knows are more than that.
  bool IsASignature() const {
    const auto digits =
        std::ranges::count_if(text_, [](char sign) { return sign >= '0' && sign <= '9'; });
    const std::vector<Token> words = PlainWords(text_);
    const bool is_a_number = digits >= 7 && text_.find('/') == std::string_view::npos;
    if (words.size() == 1 && words.front().word == "#url") return true;
    return (is_a_number ||
            std::ranges::any_of(
                words, [this](const Token& word) { return Contains(known_, word.word); })) &&
           std::ranges::all_of(words, [this](const Token& word) {
             if (word.IsMark() || word.word.front() <= '9' ||
                 IsOneOf(word, "tel|mob|mobile|phone|cell|m|t"))
               return true;
             const bool is_a_word = TheLexicon().words.contains(word.word) &&
                                    TheLexicon().ClassOf(word.word) != "@stranger";
             return IsAccountedFor(word) ||
                    (std::islower(text_[word.from] & 0xFF) == 0 && !is_a_word);
           });
  }

  const std::string_view text_;
  const Asked& asked_;
  const Texts& known_;
  std::vector<Token> tokens_;
};

}  // namespace

std::optional<bool> ReadReply(std::string_view text, const Asked& asked) {
  Texts known;
  for (const std::string& words : asked.words) {
    for (const Token& token : Normalised(PlainWords(words))) {
      if (!IsNegation(token)) known.push_back(token.word);
    }
  }
  const Texts lines = Split(text, '\n');
  if (lines.size() > kMaxLines || text.size() > 200 * kMaxLines) return std::nullopt;
  std::vector<Says> said;
  for (const std::string& line : lines) said.push_back(Line(line, asked, known).Read());
  // A no below a yes takes it back. A reason may follow a no, but nothing may follow a yes.
  const auto last = std::find_if(said.rbegin(), said.rend(),
                                 [](Says one) { return one == Says::kYes || one == Says::kNo; });
  if (last == said.rend()) return std::nullopt;
  if (*last == Says::kNo) return false;
  const bool is_whole = std::ranges::all_of(
      said, [](Says one) { return one == Says::kYes || one == Says::kNothing; });
  return is_whole ? std::optional(true) : std::nullopt;
}

}  // namespace kept::language

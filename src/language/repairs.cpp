#include "language/repairs.h"

#include "language/patterns.h"
#include "language/times.h"

namespace kept::language {
namespace {

// What may take the place of another of its kind.
enum class Sort { kOther, kPerson, kDate, kNumber, kRepeat, kThing };

constexpr std::string_view kPrepositions = "at|on|for|to|until|by|from|in";

Sort SortOf(const Token& token) {
  if (token.refers == Refers::kNamed || token.refers == Refers::kKids) return Sort::kPerson;
  if (IsOneOf(token, "#date|#past|#days")) return Sort::kDate;
  if (token.value >= 0) return Sort::kNumber;
  if (token.word == "#repeat") return Sort::kRepeat;
  return IsOneOf(token, "@activity|@chore|@folder|@resource") ? Sort::kThing : Sort::kOther;
}

class Repairer {
 public:
  explicit Repairer(std::vector<Token> tokens) : tokens_(std::move(tokens)) {}

  std::vector<Token> Repaired() {
    for (std::size_t at = 0; at < tokens_.size(); ++at) {
      if (Is(at, "#fix|#sorry|no")) {
        Correct(at);
      } else {
        RuleOut(at);
      }
    }
    return std::move(tokens_);
  }

 private:
  bool Is(std::size_t at, std::string_view pattern) const {
    return MatchAt(tokens_, at, pattern) > 0;
  }
  Sort SortAt(std::size_t at) const {
    return at < tokens_.size() ? SortOf(tokens_[at]) : Sort::kOther;
  }
  void Erase(std::size_t from, std::size_t to) {
    tokens_.erase(tokens_.begin() + static_cast<std::ptrdiff_t>(from),
                  tokens_.begin() + static_cast<std::ptrdiff_t>(to));
  }

  // The last token before `end` whose place the one at `at` could take.
  std::optional<std::size_t> Counterpart(std::size_t at, std::size_t end) const {
    const bool is_speaker = Is(at, "i|me");
    const Sort sort = is_speaker ? Sort::kPerson : SortAt(at);
    // One range takes the place of another from its start.
    const bool is_a_range = sort != Sort::kOther && Is(at + 1, "to|until|through");
    for (std::size_t before = end; is_a_range && before-- > 0;) {
      if (SortAt(before) == sort && Is(before + 1, "to|until|through") &&
          SortAt(before + 2) == sort)
        return before;
    }
    for (std::size_t before = end; sort != Sort::kOther && before-- > 0;) {
      if (sort == Sort::kThing ? tokens_[before].group == tokens_[at].group
                               : SortAt(before) == sort)
        return before;
    }
    for (std::size_t before = end; sort == Sort::kPerson && !is_speaker && before-- > 0;) {
      if (Is(before, "i")) return before;
    }
    return std::nullopt;
  }

  bool Echoes(std::size_t at, std::size_t end) const {
    return Is(at, "is|has|did|was|s|am|have|will|@small|instead|even|rather|minutes|#fix|#sorry") ||
           Is(at, kPrepositions) ||
           (!tokens_[at].people.empty() && tokens_[at].people == tokens_[at - 1].people) ||
           ((SortAt(at) == Sort::kOther || SortAt(at) == Sort::kThing) &&
            std::ranges::count(Tokens(tokens_).first(end), tokens_[at].word, &Token::word) > 0);
  }

  // Leaves `at` before what is to be looked at next.
  void Correct(std::size_t& at) {
    std::size_t end = at;
    bool is_firm = false;
    bool is_a_bare_no = true;
    for (; Is(end, "#fix|#sorry|no"); ++end) {
      is_firm |= Is(end, "#fix") || end > at;
      is_a_bare_no &= Is(end, "no");
    }
    // "Sorry, no school" keeps its no.
    const bool ends_in_no = Is(end - 1, "no");
    std::size_t next = end + MatchAt(tokens_, end, {"make it|that", "it|that is|was", "i said"});
    next += MatchAt(tokens_, next, "about|more? like?");
    // "Sorry, not Mia, Leo".
    if (Is(next, "not") && SortAt(next + 1) != Sort::kOther && SortAt(next + 1) == SortAt(next + 2))
      next += 2;
    const bool has_preposition = Is(next, kPrepositions);
    next += static_cast<std::size_t>(has_preposition);
    next += MatchAt(tokens_, next, "the|my|his|her");
    const auto old = Counterpart(next, at);
    const bool may_correct = old &&
                             (!is_a_bare_no || *old + 3 >= at || next + 2 >= tokens_.size()) &&
                             (!ends_in_no || SortAt(next) != Sort::kThing);
    if (may_correct && Replace(*old, at, next, has_preposition, is_firm)) {
      at = *old;
      return;
    }
    if (is_a_bare_no) return;
    end -= static_cast<std::size_t>(ends_in_no);
    if (is_firm && at > 0 && end < tokens_.size() && !Restart(at, end)) {
      tokens_[at].word = "#fix";
      return Erase(at + 1, end);
    }
    // "Yes, no wait, no" ends in its answer.
    if (!Is(at, "#fix|#sorry|no") || end == at) return;
    if (end < tokens_.size()) tokens_[end].follows_pause = true;
    Erase(at--, end);
  }

  // "Mia is in the, I mean in the bath" takes up again at a word that was said.
  bool Restart(std::size_t& at, std::size_t end) {
    if (end + 1 >= tokens_.size() || Is(end, "no|not|do")) return false;
    for (std::size_t before = at; before-- > 0;) {
      if (tokens_[before].word != tokens_[end].word || tokens_[before].IsMark()) continue;
      Erase(before, end);
      at = before;
      return true;
    }
    return false;
  }

  bool Replace(std::size_t old, std::size_t marker, std::size_t next, bool has_preposition,
               bool is_firm) {
    // "For ten minutes, no, until eight" changes the kind of number too.
    const bool is_recast = has_preposition && Is(old - 1, kPrepositions);
    if (old + 1 < marker && SortAt(next) == Sort::kPerson && !EndsInEchoes(next + 1, marker))
      return false;
    if (old + 1 < marker && !is_firm && SortAt(next) != Sort::kNumber &&
        !EndsInEchoes(next + 1, marker))
      return false;
    if (is_recast)
      tokens_[old - 1].word = tokens_[next - 1 - MatchAt(tokens_, next - 1, "@small")].word;
    const bool keeps_unit = tokens_[old].word == "#minutes" && !is_recast && !Is(next, "#time");
    const bool follows_pause = tokens_[old].follows_pause;
    // In "7 pm, no, 7:30" the half of the day stands.
    if (const auto time = AsClockTime(tokens_[next]);
        time && tokens_[old].is_exact && !time->is_exact) {
      tokens_[next].value = time->NearTo(tokens_[old].value);
      tokens_[next].word = "#time";
      tokens_[next].is_exact = true;
    }
    // "Quarter to nine, no, ten to" keeps its hour.
    if (tokens_[old].word == "#time" && Is(next, "#num to|past") && next + 2 == tokens_.size()) {
      const int hour = (tokens_[old].value + 29) / 60 * 60;
      tokens_[next].value = hour + (Is(next + 1, "to") ? -1 : 1) * tokens_[next].value;
      tokens_[next].word = "#time";
      tokens_.pop_back();
    }
    tokens_[old] = tokens_[next];
    tokens_[old].follows_pause = follows_pause;
    if (keeps_unit) tokens_[old].word = "#minutes";
    std::size_t end = next + 1;
    // "Tuesday at three, no, Wednesday at four".
    for (std::size_t more = end; old + 1 < marker && more < tokens_.size(); ++more) {
      const auto other = Counterpart(more, marker);
      if (other && *other > old && SortAt(more) != Sort::kPerson) {
        tokens_[*other] = tokens_[more];
      } else if (!Echoes(more, marker)) {
        break;
      }
      if (!Is(more, kPrepositions) && !Is(more, "@small")) end = more + 1;
    }
    Erase(marker, end);
    return true;
  }

  bool EndsInEchoes(std::size_t at, std::size_t marker) const {
    while (at < tokens_.size() && (Echoes(at, marker) || SortAt(at) == Sort::kNumber)) ++at;
    return at == tokens_.size() || Is(at, "not|and");
  }

  void RuleOut(std::size_t at) {
    const std::size_t length =
        MatchAt(tokens_, at, {"instead of", "rather than", "in place of", "not"});
    std::size_t next = at + length;
    next += MatchAt(tokens_, next, "at|on|by|until? the?");
    if (length == 0 || (SortAt(next) == Sort::kOther && !Is(next, "me"))) return;
    if (Is(at, "not")) {
      // After a verb it denies the sentence, as in "it is not Leo".
      const bool follows_verb = Is(at - 1, "is|are|am|s|was|do|does|did|has|have|can|will");
      if (follows_verb || !Counterpart(next, at) || SortAt(next) == Sort::kThing) return;
      tokens_[at].word = "instead";
    }
    tokens_[next].is_ruled_out = true;
  }

  std::vector<Token> tokens_;
};

}  // namespace

std::vector<Token> Repaired(std::vector<Token> tokens) {
  return Repairer(std::move(tokens)).Repaired();
}

std::vector<Token> WithoutNeither(std::vector<Token> words) {
  constexpr std::ptrdiff_t kLongestSubject = 7;
  const auto is_a_verb = [](const Token& word) {
    return IsOneOf(word, "is|are|am|has|have|can|will|did|does|do");
  };
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (MatchAt(words, at, {"neither", "none of"}) == 0) continue;
    const auto first = words.begin() + static_cast<std::ptrdiff_t>(at);
    const auto end = first + std::min(kLongestSubject, words.end() - first);
    const auto verb = std::find_if(first, end, is_a_verb);
    if (verb == end || verb == first + 1) continue;
    const auto link = std::ranges::find(first, verb, "nor", &Token::word);
    if (link != verb) link->word = "and";
    first->word = first->word == "none" ? "all" : "both";
    const Token denial{.word = "not", .from = first->from, .to = first->to};
    words.insert(verb + 1, denial);
  }
  return words;
}

}  // namespace kept::language

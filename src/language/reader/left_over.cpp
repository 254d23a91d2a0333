// The words that no reading may pass over: names, dates, numbers, negations and hedges.

#include "language/reader/frames.h"
#include "language/reader/model.h"

namespace kept::language {
namespace {

bool IsHedge(const Clause& clause, int at) {
  if (clause.Is(at, "maybe|perhaps|possibly") > 0)
    return clause.Is(at + 1, "a|another|about|by|until? #minutes|#num|#time") == 0;
  // "Last trip we sat there for hours" is a story.
  if (at == 0 && clause.Is(0, "last") > 0)
    return clause.size() == 2 || clause.Is(2, "i|we|@member|the|my|it|they") > 0;
  if (clause.Is(at, "if|whether") > 0)
    return clause.blank.intent != "run.ask" &&
           clause.Is(at + 1, "you|possible|that|need|needed") == 0;
  return clause.Is(
             at, {"might|whichever|unless|wish|suppose|supposing|imagine|pretend|longago|except",
                  "hope|hoping|hopefully|wonder|wondering", "may|could be|have|get|need|not",
                  "thinking of|about", "should be a|no", "in case", "not sure", "apart from"}) > 0;
}

// "Is Leo ill" reports nothing, with or without its question mark.
bool IsAskedAbout(const Clause& clause) {
  return clause.Is(0, {"have #kids|we|you|they|i",
                       "is|are|was|has|did|does|will|should|am "
                       "@member|i|we|he|she|they|the|my|our|it|there|you|school",
                       "who|when|where|why|what|how is|are|was|has|did|does|will|do"}) > 0;
}

bool IsAccountedDate(const Clause& clause, int at, const Readings& readings) {
  const Days& said = clause[at].days;
  // Nothing is dropped in the past, so there it can only be a reason.
  if (clause[at].word == "#past")
    return clause.Follows(at, "since|from|after") || clause.blank.intent == "departure.drop";
  return std::ranges::any_of(readings, [&](const Reading& reading) {
    const Date today = clause.setting.Today();
    const Days meant = reading.days.value_or(Days{today, today});
    return meant.first <= said.first && said.last <= meant.last;
  });
}

bool IsWeighty(const Clause& clause, int at) {
  const Token& token = clause[at];
  if (token.is_ruled_out) return false;
  if (token.word == "#minutes") return clause.Is(at + 1, "ago") == 0;
  // In "Mia and Lea are eating", Lea may be a name that was misheard.
  const bool is_listed = clause.Is(at - 2, "#child|#adult and") > 0 &&
                         clause.Is(at + 1, "are|have") > 0 && token.refers == Refers::kNobody;
  if (is_listed || IsNoDate(clause, at)) return true;
  if (IsOneOf(token, "#num|one"))
    return clause.Is(at - 1, "at|by|until|from|to") > 0 && AsClockTime(token).has_value();
  return IsOneOf(token, "@member|#date|#past|#days|#time|#repeat|#fix");
}

// Whatever the phrases make of that "not" elsewhere, here it is of the act itself.
bool Forbids(const Clause& clause, int at, const Intent& intent) {
  if (intent.name == "departure.deadline")
    return clause.Is(at, "not need|have|got? to? @leave") > 0 && !clause.Has("until|before|but|so");
  const std::string_view act = intent.name == "event.cancel"     ? "@cancel|@delete|@skip"
                               : intent.name == "event.move"     ? "@change"
                               : intent.name == "departure.drop" ? "@skip|@cut"
                                                                 : "";
  return !act.empty() && clause[at].word != "no" &&
         clause.Is(at + 1 + clause.Is(at + 1, "go|be|been|being|getting|you|want to?"), act) > 0;
}

// "And Leo too" must show in the reading, whatever else his name was taken for.
int AnotherPerson(const Clause& clause, const Readings& readings) {
  const int at = std::max(clause.Find("and @member too|also"), clause.Find("and @member as well"));
  if (at < 0 || !readings.front().words.empty()) return -1;
  Texts meant;
  for (const Reading& reading : readings) AddOnce(meant, reading.who);
  return Common(clause[at + 1].people, meant).empty() ? at + 1 : -1;
}

// "No, Mia hasn't", and "no pottery today".
bool OpensWithItsOwnNo(const Clause& clause, const Intent& intent) {
  return clause.Is(0, "no @member|i|we s|is|am|are|has|have") > 0 ||
         (clause.Is(0, "no") > 0 && clause.IsTaken(1) && !clause[1].follows_pause &&
          IsOneOf(intent.name, "event.cancel|departure.drop"));
}

}  // namespace

bool IsNoDate(const Clause& clause, int at) {
  constexpr std::string_view kMonths =
      "january|february|april|june|july|august|september|october|november|december|jan|feb|apr|"
      "jun|aug|sep|sept|oct|nov|dec";
  const int after = at + 1 + clause.Is(at + 1, "st|nd|rd|th? of?");
  return clause[at].word == "#num" &&
         (clause.Is(after, kMonths) > 0 || clause.Follows(at, kMonths) ||
          clause.Is(at - 1, "for #num days|weeks|months") > 0);
}

int LeftOver(const Clause& clause, const Readings& readings) {
  const Intent& intent = TheLexicon().IntentNamed(readings.front().intent);
  if (!intent.is_order && !intent.is_answer && !intent.name.starts_with("jam.") &&
      IsAskedAbout(clause))
    return 0;
  if (intent.name == "event.add" && clause.Is(0, "can|could|should|may i") > 0) return 0;
  if (const int other = AnotherPerson(clause, readings); other >= 0) return other;
  int negations = 0;
  for (int at = 0; at < clause.size(); ++at) {
    if (clause.IsTaken(at) || (at == 0 && OpensWithItsOwnNo(clause, intent))) continue;
    if (IsNegation(clause[at]) && intent.name != "decline") {
      const std::string idiom = IdiomAt(intent.name, clause.tokens(), static_cast<std::size_t>(at));
      // Two in one breath may cancel out.
      const bool doubles =
          ++negations > 1 && clause.Find("not|no|never", at - 4) < at && !clause[at].follows_pause;
      if (doubles || Forbids(clause, at, intent) || !TheVocabulary().idioms.contains(idiom))
        return at;
    }
    if (clause.Is(at, "#date|#past") > 0 && IsAccountedDate(clause, at, readings)) continue;
    if (IsWeighty(clause, at) || IsHedge(clause, at)) return at;
  }
  return -1;
}

int LeftOverInAside(const Clause& aside) {
  const int first = aside.Is(0, "and|but|so|because|then|also");
  const bool is_elliptic = aside.Has("too|also|either|same") || aside.Has("as well") ||
                           aside.Is(first, "not|only|except|no|never") > 0 ||
                           aside.Is(0, "so|neither|nor is|has|are") > 0;
  const bool ends_a_list = aside.Is(0, "and") > 0 &&
                           !aside.Has("i|we|he|she|they|it|there|is|are|s|has|have|was|will|can");
  const bool is_a_clause = aside.size() - first >= 3 && !is_elliptic && !ends_a_list &&
                           aside.Is(first, "on|at|for|until|from|by|in|with|#date") == 0;
  for (int at = 0; at < aside.size(); ++at) {
    const bool denies =
        IsNegation(aside[at]) &&
        (!is_a_clause || aside.Is(at + 1, "it|that|yet|true|@yes") > 0 || at + 1 == aside.size());
    const bool is_bygone = aside.Is(at, "#past|longago") > 0 && is_a_clause;
    const bool is_another_day = aside.Is(at - 2, "and on #date") > 0 && at + 1 == aside.size();
    if (denies || is_another_day || (IsHedge(aside, at) && !is_bygone) ||
        (IsWeighty(aside, at) && !is_a_clause))
      return at;
  }
  return -1;
}

}  // namespace kept::language

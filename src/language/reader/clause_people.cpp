// Whom a clause speaks of.

#include <ranges>

#include "language/reader/clause.h"
#include "language/reader/model.h"

namespace kept::language {

// Whom "he" or "they" stands for: the last who were named, if they are as many.
Texts Clause::NamedBefore(int at, bool is_one) const {
  std::vector<Token> said(before_.begin(), before_.end());
  said.insert(said.end(), tokens_.begin(), tokens_.begin() + at);
  Texts named;
  for (const Token& token : said | std::views::reverse) {
    const bool is_name = token.refers == Refers::kNamed || token.refers == Refers::kKids;
    if (is_name && !token.is_ruled_out) AddOnce(named, token.people);
    if (!named.empty() && !is_name && token.word != "and") break;
    if (named.empty() && IsOneOf(token, "@outsider|@stranger") && token.word != "nurse") break;
  }
  return (named.size() == 1) == is_one ? named : Texts();
}

Party Clause::PartyAt(int at) const {
  const Clause& clause = *this;
  Party party{at, at + 1, clause[at].refers, clause[at].people};
  if (party.refers == Refers::kOneBefore || party.refers == Refers::kThoseBefore)
    party.people = NamedBefore(at, party.refers == Refers::kOneBefore);
  const auto joins = [&](int next) {
    return !clause[next].is_ruled_out && clause.Is(next, "@member|i|me|myself") > 0;
  };
  bool is_vague = party.people.empty() || clause.Is(at - 2, "one|some|#num of") > 0;
  while (joins(party.end - 1)) {
    const int link = clause.Is(party.end, {"s? and|or|nor|plus|#slash also?", "as well as"});
    const int next = party.end + link;
    // "Mia Leo and Tom" may have lost its comma, but "tell Tom Leo is ill" is no list.
    const bool is_listed = link > 0 || (clause.Is(next, "#child|#adult and @member|i|me") > 0 &&
                                        clause[next].word == clause[next - 1].word);
    // In "I dressed Mia and Leo is eating", Leo begins another clause.
    const bool begins_another =
        clause.Is(next + 1, "is|has|am|will|can") > 0 && at > 0 &&
        clause.Is(at - 1, "both|neither|that|so|and|but|because|think|said|says|whether|if") == 0 &&
        !clause[at].follows_pause;
    if (!is_listed || !joins(next) || begins_another) break;
    is_vague |= clause[next].people.empty();
    AddOnce(party.people, clause[next].people);
    party.refers = Refers::kNamed;
    party.end = next + 1;
  }
  if (is_vague) party.people.clear();
  return party;
}

std::vector<Party> Clause::Parties() const {
  std::vector<Party> parties;
  for (int at = 0; at < size(); ++at) {
    const Token& token = (*this)[at];
    if (token.refers == Refers::kNobody || token.is_ruled_out) continue;
    const Party party = PartyAt(at);
    const bool owns = Is(party.end, "s") > 0 || Is(at, "my|our|his|her|their|#kids") > 0;
    const int owned = party.end + Is(party.end, "s");
    if (!owns || Is(owned, "best|little|big|new? @outsider|@parent") == 0) parties.push_back(party);
    at = party.end - 1;
  }
  return parties;
}

Texts Clause::ToldWho() const {
  Texts told;
  const int from = std::max(AnswerTo(Lack::kWho), AnswerTo(Lack::kWhose));
  for (int at = from; from >= 0 && at < size(); ++at) AddOnce(told, (*this)[at].people);
  return told;
}

bool Clause::IsOfAStranger() const {
  int at = Is(0, {"@member s", "the|my|our|his|her|their|a"});
  at += Is(at, "best|little|big|new");
  const Token& token = (*this)[at];
  if (token.refers != Refers::kNobody || token.IsMark() || token.word.empty()) return false;
  const bool is_unknown = token.group.empty() && !TheVocabulary().spellings.contains(token.word);
  const bool reports = Is(at + 1, "has? called|rang|said|says|phoned|texted|emailed|sent|told") > 0;
  if (IsOneOf(token, "@outsider|@stranger|@parent")) return !reports && token.word != "someone";

  return is_unknown && at == 0 && !reports &&
         (Is(1, "is|has|was|will|and") > 0 || EndsInApostropheS(0));
}

Texts Clause::Understood() const {
  int verb = Find("is|has|are|was|s");
  for (int at = 0; at < 3 && verb < 0; ++at) verb = EndsInApostropheS(at) ? at + 1 : -1;
  const bool is_of_a_thing = Is(verb - 1, "it|@trip|@meeting|@flight|@transit|car|#date") > 0;
  if (IsOfAStranger() || (verb > 0 && !is_of_a_thing)) return {};
  if (!earlier.empty() && earlier.back().intent.starts_with("person.")) return earlier.back().who;
  return setting.speaker.empty() ? Texts() : Texts{setting.speaker};
}

}  // namespace kept::language

#include "language/reader/cuts.h"

#include "language/network.h"
#include "language/patterns.h"

namespace kept::language {

bool IsTakenBack(Tokens tokens) {
  // "Not really" has lost its filler.
  if (tokens.size() > 1 && tokens.back().word == "not" && tokens.back().follows_pause) return true;
  const Texts words = SpellingsOf(tokens);
  for (std::size_t at = 1; at < words.size(); ++at) {
    const bool is_apart =
        tokens[at].follows_pause || !IsOneOf(tokens[at - 1], "i|we|they|you|is|are|has|have|s|but");
    if (is_apart &&
        TheLexicon().retractions.Match(std::span(words).subspan(at)).length == words.size() - at)
      return true;
  }
  return false;
}

bool IsForbidding(Tokens tokens) {
  return TheLexicon().prohibitions.Match(SpellingsOf(WithoutOpeners(tokens))).length > 0;
}

std::optional<float> CostOfCut(Tokens tokens, std::size_t at) {
  const auto is = [&](std::size_t place, std::string_view pattern) {
    return MatchAt(tokens, place, pattern) > 0;
  };
  constexpr std::string_view kJoiners = "and|but|so|then|also|plus|because|since|while|as|though";
  if (is(at - 1, kJoiners) || tokens[at].is_ruled_out) return std::nullopt;
  if ((is(at, "as") && !is(at + 1, "i|we|he|she|they|it|there|the|my|@member")) ||
      is(at - 1, "go|gone|went|try|come and"))
    return std::nullopt;
  // Neither "and so does Leo" nor the end of "shoes and coat" stands by itself.
  if (is(at, "and? so|neither|nor is|has|are|does|do|did|am|have @member|i")) return std::nullopt;
  if (const std::size_t next = at + 1 + MatchAt(tokens, at + 1, "his|her|their|my");
      is(at, "and") && tokens[at - 1].is_of_a_task && is(next, "@chore") &&
      tokens[next].is_of_a_task && (next + 2 >= tokens.size() && !is(next + 1, "@done")))
    return std::nullopt;
  // "Mia and Leo" are one party.
  if (is(at - 1, "@member|i|me and @member|i|me") && !is(at + 2, "is|has|s|am|will|can|did|needs"))
    return std::nullopt;
  if (is(at - 1, "@member|i|me and @member|i|me") && (at < 2 || is(at - 2, kJoiners)))
    return std::nullopt;
  if (is(at, kJoiners) || tokens[at].follows_pause) return kJoinerCost;
  if (is(at - 1,
         "@small|a|to|of|at|that|if|whether|tell|ask|is|has|can|will|not|said|says|think|hope|wish|"
         "know"))
    return std::nullopt;
  const bool begins_clause =
      is(at, "i|we|he|she|they|there") || is(at, "it is") || is(at, "can|could you|@member") ||
      is(at, "@member s|is|has|will|can|did|needs|are|have|and|left|got|had|says") ||
      is(at, "cancel|tell|text|remind|ask|skip|move|let|add|put|backup|tidy|what|who|when|how") ||
      is(at, "no @school|@activity|@chore|@resource") ||
      is(at,
         "the|my? @chore|@resource|@pet|@transit|@school|@activity|@flight|@meeting "
         "is|are|has|done");
  return begins_clause ? std::optional(kRunOnCost) : std::nullopt;
}

bool GoesOn(const Reading& first, const Reading& second, const Token& link) {
  const Intent& intent = TheLexicon().IntentNamed(second.intent);
  if (TheLexicon().IntentNamed(first.intent).carries_words)
    return !intent.is_order || !IsOneOf(link, "and|then|also");
  // "Okay, so ..." approves nothing.
  if (intent.is_answer || (TheLexicon().IntentNamed(first.intent).is_answer && link.word != "and"))
    return true;
  const bool is_of_the_same = second.who.empty() || first.who == second.who;
  if (first.intent == "pickup.answer" && second.intent.starts_with("run.")) return is_of_the_same;
  if (first.intent.starts_with("disruption.") && second.intent.starts_with("disruption."))
    return is_of_the_same &&
           (second.intent == "disruption.commute" || first.intent == "disruption.commute" ||
            first.intent == second.intent);
  const bool follows_from_it =
      (IsOneOf(first.intent, "person.sick|departure.skip") &&
       IsOneOf(second.intent, "person.sick|person.away|departure.skip")) ||
      (first.intent == "person.away" && IsOneOf(second.intent, "person.back|departure.left"));
  if (follows_from_it)
    return is_of_the_same || (first.who.empty() && second.intent != "person.away") ||
           second.intent == "departure.left";
  const bool is_another = first.task != second.task ||
                          first.folders.size() + second.folders.size() > 1 ||
                          (first.event && second.event && first.event->id != second.event->id) ||
                          (first.days && second.days && !first.doubt && !second.doubt &&
                           first.days->first != second.days->first &&
                           first.intent != "person.away" && first.intent != "person.back");
  return first.intent == second.intent && is_of_the_same &&
         (!is_another || second.doubt || first.doubt);
}

}  // namespace kept::language

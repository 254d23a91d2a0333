// Listing, explaining and replaying what was walked past.

#include "jam/tools/near_miss_tools.h"

#include "core/crypto.h"
#include "core/text.h"
#include "jam/tools/views.h"
#include "jam/wording.h"

namespace kept::jam {
namespace {

struct Picked {
  Jam jam;
  Idea idea;
  NearMissView view;
  Character character;
  Description description;
};

// After a search, "the other one" is its next result.
void MoveToNextFound(Focus& focus) {
  const std::vector<IdeaIn>& found = *focus.found;
  if (found.size() == 1)
    throw Error(Fault::kNotFound, "The search found no other.").Spoken("There's no other one.");
  const auto place =
      std::ranges::find(found, IdeaIn{focus.jam_id, focus.near_miss_id}) - found.begin();
  const IdeaIn& next = found[(place + 1) % found.size()];
  focus.jam_id = next.jam_id;
  focus.near_miss_id = next.idea_id;
}

Picked Pick(Studio& studio, const mcp::Call& call, const PickArgs& args) {
  Focus focus = *args.near_miss_id == kLastPlayedId ? studio.PresentFocusOf(call, *args.jam_id)
                                                    : studio.FocusOf(call, *args.jam_id);
  const bool stays_in_search = !focus.found->empty() && !*args.near_miss_id;
  if (stays_in_search && *args.next) MoveToNextFound(focus);
  const Hearing tape = RequireHeard(studio, call.caller, studio.JamOf(call.caller, focus.jam_id));
  const Jam jam = studio.JamOf(call.caller, focus.jam_id);
  const Idea idea =
      Select(jam, tape->OffersIn(jam), focus, *args.near_miss_id, *args.next && !stays_in_search);
  studio.SetFocus(call, focus.On(IdOf(idea), jam.last_sound));
  const Take* take = TakeAt(tape->takes(), idea.peak);
  return {jam, idea, ViewOf(jam, tape->scores(), idea), CharacterOf(take),
          Describe(ContrastOf(tape->frames(), SourceOf(tape->performance()), idea), idea, take)};
}

// Of a sitting, which nobody saw begin, it is told from the end.
std::string WhereIs(const Jam& jam, double at) {
  return *jam.is_from_keyboard ? SpokenSeconds(std::max(1.0, jam.last_sound - at)) + " from the end"
                               : SpokenSeconds(at) + " in";
}

std::string WhatIsOffered(const Jam& jam, const Offers& offers, const Idea& first) {
  const auto count = std::ssize(offers.near_misses());
  if (first.kind == IdeaKind::kNearMiss) {
    const bool is_best = first.peak == offers.near_misses().front().peak;
    return fmt::format("you walked past {}. {} {}.", Count(count, "idea"),
                       count == 1 ? "It's"
                       : is_best  ? "The strongest is"
                                  : "A recent one is",
                       WhereIs(jam, first.peak));
  }
  return fmt::format("nothing stood out {}. Here is {}{}.",
                     count > 0 ? "just now" : "that you walked past", KindInWords(first.kind),
                     first.kind == IdeaKind::kLastPlayed ? "" : ", " + WhereIs(jam, first.peak));
}

std::string WhatIsCued(const Picked& picked, const Cut& cut) {
  if (picked.idea.kind == IdeaKind::kLastPlayed) return "here is the last thing you played";
  return fmt::format("it's cued from {} in{}", SpokenSeconds(cut.from),
                     picked.idea.kind == IdeaKind::kPassage    ? ""
                     : picked.idea.kind == IdeaKind::kNearMiss ? ", just before the idea"
                                                               : ", just before my guess");
}

}  // namespace

NearMissList ListNearMisses(Studio& studio, mcp::Call& call, const ListArgs& args) {
  Focus focus = studio.PresentFocusOf(call, *args.jam_id);
  // A search was only a look back.
  if (const auto sitting = studio.LatestSittingOf(call.caller);
      sitting && !*args.jam_id && !focus.found->empty())
    focus = {sitting->id};
  const auto tape = HearInTime(studio, call.caller, studio.JamOf(call.caller, focus.jam_id));
  const Jam jam = studio.JamOf(call.caller, focus.jam_id);
  NearMissList list{.jam_id = jam.id, .duration = jam.duration, .simulated = jam.is_simulated};
  if (!jam.warning.empty()) list.warning = jam.warning;
  if (!tape) {
    list.pending = true;
    list.speech = kStillReading;
    return list;
  }
  const Offers offers = (*tape)->OffersIn(jam);
  static_cast<OffersView&>(list) = ViewOf(jam, (*tape)->scores(), offers);
  if (const std::vector<Idea> all = offers.InOrder(RecentFrom(jam)); all.empty()) {
    list.speech = Said(jam, "I haven't heard anything yet.");
  } else {
    if (std::ranges::none_of(*list.near_misses,
                             [&](const auto& miss) { return *miss.id == focus.near_miss_id; }))
      focus.near_miss_id = IdOf(all.front());
    list.selected = focus.near_miss_id;
    list.speech = Said(jam, WhatIsOffered(jam, offers, all.front()));
  }
  focus.found->clear();
  studio.SetFocus(call, focus);
  return list;
}

Explanation ExplainNearMiss(Studio& studio, mcp::Call& call, const PickArgs& args) {
  const auto [jam, idea, view, character, description] = Pick(studio, call, args);
  const auto reworded = Reworded(studio.models, call, Capitalized(description.speech));
  return {character,
          jam.id,
          view,
          description.text,
          description.changes,
          std::round(idea.span().length() * 10) / 10,
          description.chords,
          idea.sequel,
          description.went_back_to,
          reworded ? "model" : "rules",
          jam.is_simulated,
          Said(jam, reworded.value_or(description.speech))};
}

Resumed ResumeNearMiss(Studio& studio, mcp::Call& call, const PickArgs& args) {
  const Picked picked = Pick(studio, call, args);
  const Cut cut = CueOf(picked.jam, picked.idea);
  const Cue cue{NewId("cue"), picked.jam.id, cut.from, cut.to, true, ToMillis(studio.clock.Now())};
  studio.SetCue(call.caller.household, cue);
  return {picked.jam.id, picked.view, cue, picked.jam.is_simulated,
          Said(picked.jam, fmt::format("{}. {}", WhatIsCued(picked, cut),
                                       picked.jam.material == Material::kFrames
                                           ? "I have no sound of it to play."
                                           : "It loops wherever Kept is open."))};
}

void AddNearMissTools(mcp::Catalog& catalog, Studio& studio) {
  AddTool(catalog,
          {.name = "list_near_misses",
           .title = "What did I just walk past?",
           .description = "Find the musical ideas that were played once in the jam and let go, "
                          "with guesses and the last thing played.",
           .skill = kSkill,
           .any_of = {Scope::kRead},
           .card = "near-miss"},
          studio, ListNearMisses);
  AddTool(catalog,
          {.name = "explain_near_miss",
           .title = "Why that one?",
           .description = "Say what was measured in an idea: chords, register or rhythm, for how "
                          "long, and what followed.",
           .skill = kSkill,
           .any_of = {Scope::kRead},
           .card = "near-miss"},
          studio, ExplainNearMiss);
  AddTool(catalog,
          {.name = "resume_near_miss",
           .title = "Tape me back",
           .description = "Play an idea again, looped from just before it. The id \"last\" is the "
                          "last thing played.",
           .skill = kSkill,
           .any_of = {Scope::kRead},
           .card = "near-miss"},
          studio, ResumeNearMiss);
}

}  // namespace kept::jam

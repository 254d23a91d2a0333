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
  Provenance provenance;
};

Picked Pick(Studio& studio, const mcp::Call& call, const PickArgs& args) {
  Focus focus = studio.FocusOf(
      call, *args.jam_id,
      *args.near_miss_id == kLastPlayedId ? About::kThePresent : About::kTheSelection);
  const bool is_from_a_search = focus.detour && !*args.near_miss_id;
  if (is_from_a_search && *args.next) studio.attention.VisitNext(call.caller.household, focus);
  const Hearing tape = RequireHeard(studio, call.caller, studio.JamOf(call.caller, focus.jam_id));
  const Jam jam = studio.JamOf(call.caller, focus.jam_id);
  const Idea idea = Select(jam, tape->OffersIn(jam), focus.near_miss_id, *args.near_miss_id,
                           *args.next && !is_from_a_search);
  studio.attention.Set(call, {jam.id, IdOf(idea), jam.last_sound, focus.detour});
  const Take* take = TakeAt(tape->takes(), idea.peak);
  return {jam,
          idea,
          ViewOf(jam, tape->scores(), idea),
          CharacterOf(take),
          Describe(ContrastOf(tape->frames(), SourceOf(tape->performance()), idea), idea, take),
          {jam.material == Material::kAudio, is_from_a_search}};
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
                                  : "This one is",
                       WhereIs(jam, first.peak));
  }
  return fmt::format("nothing stood out {}. Here is {}{}.",
                     count > 0 ? "just now" : "that you walked past", KindInWords(first.kind),
                     first.kind == IdeaKind::kLastPlayed ? "" : ", " + WhereIs(jam, first.peak));
}

std::string WhatIsCued(const Household& household, const Picked& picked, const Cut& cut) {
  if (picked.provenance.is_from_a_search)
    return "this one is from " +
           household.locale.Day(household.zone.DateOf(MinuteOf(FromMillis(picked.jam.created_ms))));
  if (picked.idea.kind == IdeaKind::kLastPlayed) return "here is the last thing you played";
  return fmt::format("it's cued from {} in{}", SpokenSeconds(cut.from),
                     picked.idea.kind == IdeaKind::kPassage    ? ""
                     : picked.idea.kind == IdeaKind::kNearMiss ? ", just before the idea"
                                                               : ", just before my guess");
}

}  // namespace

NearMissList ListNearMisses(Studio& studio, mcp::Call& call, const ListArgs& args) {
  Focus focus = studio.FocusOf(call, *args.jam_id, About::kThePresent);
  // A search was only a look back.
  if (const auto sitting = LatestSittingOf(studio.library, call.caller);
      sitting && !*args.jam_id && focus.detour)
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
    list.speech = Said(
        jam, WhatIsOffered(jam, offers, offers.Find(focus.near_miss_id).value_or(all.front())));
  }
  focus.detour.reset();
  studio.attention.Set(call, focus);
  return list;
}

Explanation ExplainNearMiss(Studio& studio, mcp::Call& call, const PickArgs& args) {
  const auto [jam, idea, view, character, description, provenance] = Pick(studio, call, args);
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
          Said(jam, reworded.value_or(description.speech)),
          provenance};
}

Resumed ResumeNearMiss(Studio& studio, mcp::Call& call, const PickArgs& args) {
  const Picked picked = Pick(studio, call, args);
  const Cut cut = CueOf(picked.jam, picked.idea);
  const Cue cue{NewId("cue"), picked.jam.id, cut.from, cut.to, true, ToMillis(studio.clock.Now())};
  studio.SetCue(call.caller.household, cue);
  return {picked.jam.id,
          picked.view,
          cue,
          picked.jam.is_simulated,
          Said(picked.jam,
               fmt::format(
                   "{}. {}", WhatIsCued(studio.households.Get(call.caller.household), picked, cut),
                   picked.jam.material == Material::kFrames ? "I have no sound of it to play."
                                                            : "It loops wherever Kept is open.")),
          picked.provenance};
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
           .title = "Take me back",
           .description = "Play an idea again, looped from just before it. The id \"last\" is the "
                          "last thing played.",
           .skill = kSkill,
           .any_of = {Scope::kRead},
           .card = "near-miss"},
          studio, ResumeNearMiss);
}

}  // namespace kept::jam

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
  NearMiss miss;
  NearMissView view;
  Description description;
};

Picked Pick(Studio& studio, const mcp::Call& call, const PickArgs& args) {
  const Focus focus = studio.FocusOf(call, *args.jam_id);
  const Hearing take = RequireHeard(studio, call.caller, studio.JamOf(call.caller, focus.jam_id));
  const Jam jam = studio.JamOf(call.caller, focus.jam_id);
  const NearMiss miss = Select(jam, take->scores(), focus, *args.near_miss_id, *args.next);
  studio.SetFocus(call, {jam.id, IdOf(miss), jam.last_sound});
  return {jam, miss, ViewOf(jam, take->scores(), miss),
          Describe(ContrastOf(take->frames(), miss), miss)};
}

}  // namespace

NearMissList ListNearMisses(Studio& studio, mcp::Call& call, const ListArgs& args) {
  Focus focus = studio.FocusOf(call, *args.jam_id);
  const auto take = HearInTime(studio, call.caller, studio.JamOf(call.caller, focus.jam_id));
  const Jam jam = studio.JamOf(call.caller, focus.jam_id);
  NearMissList list{.jam_id = jam.id, .duration = jam.duration, .simulated = jam.is_simulated};
  if (!jam.warning.empty()) list.warning = jam.warning;
  if (!take) {
    list.pending = true;
    list.speech = kStillReading;
    return list;
  }
  const std::vector<NearMissView>& misses =
      *(list.near_misses = NearMissesOf(jam, (*take)->scores()));
  if (misses.empty()) {
    list.speech = Said(jam, jam.duration == 0 ? "I haven't heard anything yet."
                                              : "nothing stood out that you walked past.");
  } else {
    if (std::ranges::none_of(misses,
                             [&](const auto& miss) { return *miss.id == focus.near_miss_id; }))
      focus.near_miss_id = *misses.front().id;
    list.selected = focus.near_miss_id;
    list.speech =
        Said(jam, fmt::format("you walked past {}. {} {} in.", Count(std::ssize(misses), "idea"),
                              misses.size() == 1 ? "It's" : "The strongest is",
                              SpokenSeconds(*misses.front().peak)));
  }
  studio.SetFocus(call, focus);
  return list;
}

Explanation ExplainNearMiss(Studio& studio, mcp::Call& call, const PickArgs& args) {
  const auto [jam, miss, view, description] = Pick(studio, call, args);
  const auto reworded = Reworded(studio.models, call, Capitalized(description.speech));
  return {jam.id,
          view,
          description.text,
          description.changes,
          std::round((miss.abandon - miss.approach) * 10) / 10,
          description.went_back_to,
          reworded ? "model" : "rules",
          jam.is_simulated,
          Said(jam, reworded.value_or(description.speech))};
}

Resumed ResumeNearMiss(Studio& studio, mcp::Call& call, const PickArgs& args) {
  const Picked picked = Pick(studio, call, args);
  const Cut cut = CueOf(picked.jam, picked.miss);
  const Cue cue{NewId("cue"), picked.jam.id, cut.from, cut.to, true, ToMillis(studio.clock.Now())};
  studio.SetCue(call.caller.household, cue);
  return {picked.jam.id, picked.view, cue, picked.jam.is_simulated,
          Said(picked.jam, fmt::format("it's cued from {} in, just before the idea. {}",
                                       SpokenSeconds(cut.from),
                                       picked.jam.material == Material::kFrames
                                           ? "I have no sound of it to play."
                                           : "It loops wherever Kept is open."))};
}

void AddNearMissTools(mcp::Catalog& catalog, Studio& studio) {
  AddTool(catalog,
          {.name = "list_near_misses",
           .title = "What did I just walk past?",
           .description = "Find the musical ideas that were played once in the jam and let go.",
           .skill = kSkill,
           .any_of = {Scope::kRead},
           .card = "near-miss"},
          studio, ListNearMisses);
  AddTool(catalog,
          {.name = "explain_near_miss",
           .title = "Why that one?",
           .description = "Say what changed in a near-miss: chords, register or rhythm, for how "
                          "long, and what it went back to.",
           .skill = kSkill,
           .any_of = {Scope::kRead},
           .card = "near-miss"},
          studio, ExplainNearMiss);
  AddTool(catalog,
          {.name = "resume_near_miss",
           .title = "Take me back",
           .description = "Play a near-miss again, looped from just before it.",
           .skill = kSkill,
           .any_of = {Scope::kRead},
           .card = "near-miss"},
          studio, ResumeNearMiss);
}

}  // namespace kept::jam

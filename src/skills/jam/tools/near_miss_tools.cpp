// Listing, explaining and replaying what was walked past.

#include "core/crypto.h"
#include "core/text.h"
#include "jam/engine/describe.h"
#include "jam/views.h"

namespace kept::jam {
namespace {

struct ListArgs {
  JamId jam_id;
};
BOOST_DESCRIBE_STRUCT(ListArgs, (), (jam_id))

struct NearMissList {
  Field<std::string, "The jam."> jam_id;
  Field<double, "In seconds, as all times here are."> duration;
  Field<std::vector<NearMissView>, "The unmarked ones, best first."> near_misses;
  Field<std::optional<std::string>, "What explain, resume and export act on."> selected;
  Field<std::optional<std::string>, "What was wrong with the file."> warning;
  Field<bool, "Synthesised for the demo; nobody played it."> simulated;
  Field<std::optional<bool>, "A long recording is still being read; call again."> pending;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(NearMissList, (),
                      (jam_id, duration, near_misses, selected, warning, simulated, pending,
                       speech))

NearMissList ListNearMisses(Studio& studio, mcp::Call& call, const ListArgs& args) {
  const std::string& household = call.caller.household;
  Focus focus = studio.FocusOf(call, *args.jam_id);
  const auto take = HearInTime(studio, call.caller, studio.library.Get(household, focus.jam_id));
  const Jam jam = studio.library.Get(household, focus.jam_id);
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
                                              : "Nothing stood out that you walked past.");
  } else {
    if (std::ranges::none_of(misses,
                             [&](const auto& miss) { return *miss.id == focus.near_miss_id; }))
      focus.near_miss_id = *misses.front().id;
    list.selected = focus.near_miss_id;
    list.speech =
        Said(jam, fmt::format("You walked past {}. {} {} in.", Count(std::ssize(misses), "idea"),
                              misses.size() == 1 ? "It's" : "The strongest is",
                              SpokenSeconds(*misses.front().peak)));
  }
  studio.SetFocus(call, focus);
  return list;
}

struct PickArgs {
  NearMissId near_miss_id;
  Defaulted<bool, "\"The other one\": move to the next."> next;
  JamId jam_id;
};
BOOST_DESCRIBE_STRUCT(PickArgs, (), (near_miss_id, next, jam_id))

struct Picked {
  Jam jam;
  NearMiss miss;
  NearMissView view;
  Description description;
};

Picked Pick(Studio& studio, const mcp::Call& call, const PickArgs& args) {
  const std::string& household = call.caller.household;
  const Focus focus = studio.FocusOf(call, *args.jam_id);
  const Hearing take =
      RequireHeard(studio, call.caller, studio.library.Get(household, focus.jam_id));
  const Jam jam = studio.library.Get(household, focus.jam_id);
  const NearMiss miss = Select(jam, take->scores(), focus, *args.near_miss_id, *args.next);
  studio.SetFocus(call, {jam.id, IdOf(miss), jam.last_sound});
  return {jam, miss, ViewOf(jam, take->scores(), miss), Describe(take->frames(), miss)};
}

struct Explanation {
  Field<std::string, "The jam."> jam_id;
  Field<NearMissView, "Now the selected one."> near_miss;
  Field<std::string, "What was measured."> explanation;
  Field<std::vector<Change>, "What changed."> changes;
  Field<double, "For how long."> seconds;
  Field<std::string, "What followed."> went_back_to;
  Field<std::string, "rules, or model when one reworded the speech."> worded_by;
  Field<bool, "Synthesised for the demo; nobody played it."> simulated;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(Explanation, (),
                      (jam_id, near_miss, explanation, changes, seconds, went_back_to, worded_by,
                       simulated, speech))

Explanation ExplainNearMiss(Studio& studio, mcp::Call& call, const PickArgs& args) {
  const auto [jam, miss, view, description] = Pick(studio, call, args);
  const auto reworded = studio.reword ? studio.reword(call, description.speech) : std::nullopt;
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

struct Resumed {
  Field<std::string, "The jam."> jam_id;
  Field<NearMissView, "Now the selected one."> near_miss;
  Field<Cue, "What an open page loops."> cue;
  Field<bool, "Synthesised for the demo; nobody played it."> simulated;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(Resumed, (), (jam_id, near_miss, cue, simulated, speech))

Resumed ResumeNearMiss(Studio& studio, mcp::Call& call, const PickArgs& args) {
  const Picked picked = Pick(studio, call, args);
  const Cut cut = CueOf(picked.jam, picked.miss);
  const Cue cue{NewId("cue"), picked.jam.id, cut.from, cut.to, true, ToMillis(studio.clock.Now())};
  studio.SetCue(call.caller.household, cue);
  return {picked.jam.id, picked.view, cue, picked.jam.is_simulated,
          Said(picked.jam, fmt::format("It's cued from {} in, just before the idea. {}",
                                       SpokenSeconds(cut.from),
                                       picked.jam.material == Material::kFrames
                                           ? "I have no sound of it to play."
                                           : "It loops wherever Kept is open."))};
}

}  // namespace

void AddNearMissTools(mcp::Catalog& catalog, Studio& studio) {
  AddTool(catalog,
          {.name = "list_near_misses",
           .title = "What did I just walk past?",
           .description = "Find the musical ideas that were played once in the jam and let go.",
           .skill = kSkill,
           .any_of = {Scope::kRead},
           .card = mcp::Card::kNearMiss},
          studio, ListNearMisses);
  AddTool(catalog,
          {.name = "explain_near_miss",
           .title = "Why that one?",
           .description = "Say what changed in a near-miss: chords, register or rhythm, for how "
                          "long, and what it went back to.",
           .skill = kSkill,
           .any_of = {Scope::kRead},
           .card = mcp::Card::kNearMiss},
          studio, ExplainNearMiss);
  AddTool(catalog,
          {.name = "resume_near_miss",
           .title = "Take me back",
           .description = "Play a near-miss again, looped from just before it.",
           .skill = kSkill,
           .any_of = {Scope::kRead},
           .card = mcp::Card::kNearMiss},
          studio, ResumeNearMiss);
}

}  // namespace kept::jam

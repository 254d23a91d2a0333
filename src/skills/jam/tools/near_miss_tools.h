#pragma once

#include "jam/tools/views.h"

namespace kept::jam {

struct ListArgs {
  JamId jam_id;
};
BOOST_DESCRIBE_STRUCT(ListArgs, (), (jam_id))

struct NearMissList : OffersView {
  Field<std::string, "The jam."> jam_id;
  Field<double, "In seconds, as all times here are."> duration;
  Field<std::optional<std::string>, "What explain, resume and export act on."> selected;
  Field<std::optional<std::string>, "What was wrong with the file."> warning;
  Field<bool, "Synthesised for the demo; nobody played it."> simulated;
  Field<std::optional<bool>, "A long recording is still being read; call again."> pending;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(NearMissList, (OffersView),
                      (jam_id, duration, selected, warning, simulated, pending, speech))

NearMissList ListNearMisses(Studio& studio, mcp::Call& call, const ListArgs& args);

struct PickArgs {
  NearMissId near_miss_id;
  Defaulted<bool, "\"The other one\": move to the next."> next;
  JamId jam_id;
};
BOOST_DESCRIBE_STRUCT(PickArgs, (), (near_miss_id, next, jam_id))

// For the conversation, and not sent.
struct Provenance {
  bool is_sound = false;
  bool is_from_a_search = false;
};

struct Explanation : Character {
  Field<std::string, "The jam."> jam_id;
  Field<NearMissView, "Now the selected one."> near_miss;
  Field<std::string, "What was measured."> explanation;
  Field<std::vector<Change>, "What changed."> changes;
  Field<double, "For how long."> seconds;
  Field<Texts, "In the order played."> chords;
  Field<Sequel, "What was measured to follow; played_on claims nothing."> ending;
  Field<std::string, "Empty unless it returned."> went_back_to;
  Field<std::string, "rules, or model when one reworded the speech."> worded_by;
  Field<bool, "Synthesised for the demo; nobody played it."> simulated;
  mcp::Speech speech;
  Provenance provenance;
};
BOOST_DESCRIBE_STRUCT(Explanation, (Character),
                      (jam_id, near_miss, explanation, changes, seconds, chords, ending,
                       went_back_to, worded_by, simulated, speech))

Explanation ExplainNearMiss(Studio& studio, mcp::Call& call, const PickArgs& args);

struct Resumed {
  Field<std::string, "The jam."> jam_id;
  Field<NearMissView, "Now the selected one."> near_miss;
  Field<Cue, "What an open page loops."> cue;
  Field<bool, "Synthesised for the demo; nobody played it."> simulated;
  mcp::Speech speech;
  Provenance provenance;
};
BOOST_DESCRIBE_STRUCT(Resumed, (), (jam_id, near_miss, cue, simulated, speech))

Resumed ResumeNearMiss(Studio& studio, mcp::Call& call, const PickArgs& args);

}  // namespace kept::jam

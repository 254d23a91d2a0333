#pragma once

#include "jam/tools/views.h"

namespace kept::jam {

enum class Sought { kTakes, kSimilar, kRecurring };
constexpr auto NamesOf(Sought) { return Names("takes", "similar", "recurring"); }

struct SearchArgs {
  Defaulted<Sought,
            "takes, the newest first, by default; similar is \"more like this\"; recurring is what "
            "comes back on several days.">
      find;
  Field<std::optional<std::string>, "The first day, as YYYY-MM-DD.", 1, 40> from;
  Field<std::optional<std::string>, "The last day.", 1, 40> to;
  Field<std::optional<std::string>, "Such as \"D minor\"; \"Bb\" takes either mode.", 1, 30> key;
  Field<std::optional<double>, "Beats a minute, within 8%.", 20, 400> tempo;
  Field<std::optional<double>, "The slowest.", 1, 400> min_tempo;
  Field<std::optional<double>, "The fastest.", 1, 400> max_tempo;
  Field<std::optional<std::string>, "Only this person's jams.", 1, kMaxNameLength> player;
  Field<std::optional<std::string>, "For similar: the selected idea by default.", 1, 100>
      near_miss_id;
  Field<std::optional<std::string>, "For similar: the jam of that idea. Otherwise: only this jam.",
        1, 100>
      jam_id;
  Defaulted<int, "5 by default.", 1, 50> limit = 5;
  Defaulted<bool, "The first result becomes the selected idea; true by default."> select = true;
};
BOOST_DESCRIBE_STRUCT(SearchArgs, (),
                      (find, from, to, key, tempo, min_tempo, max_tempo, player, near_miss_id,
                       jam_id, limit, select))

struct PlayingView {
  Field<std::string, "The jam."> jam_id;
  Field<std::string, "For explain, resume, export and search."> id;
  Field<double, "Where it begins."> from;
  Field<double, "Where it ends."> to;
  Field<std::string, "The day it was played."> date;
};
BOOST_DESCRIBE_STRUCT(PlayingView, (), (jam_id, id, from, to, date))

struct HitView : PlayingView, Character {
  Field<std::string, "Of the jam."> name;
  Field<std::string, "A resource that holds it as a WAV."> clip;
  Field<std::optional<bool>, "Synthesised for the demo; nobody played it."> simulated;
  Field<std::optional<double>, "The share of the tune that matches."> likeness;
  Field<std::optional<int>, "Semitones above what was looked for."> transposed;
  Field<std::optional<int>, "On how many days it was played."> days;
  Field<std::optional<std::vector<PlayingView>>, "One a day, newest first; ten at most."> playings;
};
BOOST_DESCRIBE_STRUCT(HitView, (PlayingView, Character),
                      (name, clip, simulated, likeness, transposed, days, playings))

struct Searched {
  Field<std::vector<HitView>, "The best first."> results;
  Field<int, "How many there are, beyond the limit too."> total;
  Field<std::optional<int>, "Jams that are still to be gone through; ask again."> pending;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(Searched, (), (results, total, pending, speech))

Searched SearchJams(Studio& studio, mcp::Call& call, const SearchArgs& args);

}  // namespace kept::jam

#pragma once

// What the skill stores about a jam. Its sound and notes are files: see tape.h.

#include "core/binding.h"
#include "core/enum_names.h"

namespace kept::jam {

enum class Material { kEmpty, kAudio, kMidi, kFrames };
constexpr auto NamesOf(Material) { return Names("empty", "audio", "midi", "frames"); }

enum class MarkerKind { kCapture, kExport };
constexpr auto NamesOf(MarkerKind) { return Names("capture", "export"); }

struct Marker {
  Field<double, "Seconds from the start.", 0, 28'800> t;
  Defaulted<MarkerKind, "Either way, that moment is no near-miss."> kind;
};
BOOST_DESCRIBE_STRUCT(Marker, (), (t, kind))

// An exported file, in the folder of kept moments.
struct Moment {
  std::string name;
  double from = 0;
  double to = 0;
  std::optional<std::string> sha256;  // by which it is known once it has been renamed
  std::optional<std::int64_t> bytes;
};
BOOST_DESCRIBE_STRUCT(Moment, (), (name, from, to, sha256, bytes))

struct Jam {
  std::string id;
  std::string name;
  Material material = Material::kEmpty;
  std::string file;  // of a finished recording; empty when it arrives live
  double duration = 0;
  double last_sound = 0;
  std::int64_t created_ms = 0;
  std::int64_t added_to_ms = 0;
  std::string made_by;  // their name then
  std::string maker_id;
  bool is_on_a_page = false;  // a browser began it, and shows that it is listening
  bool is_simulated = false;
  bool is_stopped = false;
  bool is_expired = false;  // or deleted: what was played is gone
  std::string warning;
  std::vector<Marker> markers;
  std::vector<Moment> moments;
  Defaulted<bool, ""> is_from_keyboard;
  Defaulted<bool, ""> is_dated;  // only the day that it was played is known
  Defaulted<bool, ""> is_deleted;
  Defaulted<std::vector<double>, ""> unmarked;  // marks in the playing itself that were taken off
  Defaulted<bool, ""> is_saved;                 // from expiry
  // These three are in lived time.
  std::optional<std::int64_t> aged_from_ms;
  std::optional<std::int64_t> warned_until_ms;  // the end that a warning named
  std::optional<std::int64_t> expiry_tried_ms;

  std::vector<double> MarkerTimes() const {
    std::vector<double> times;
    times.reserve(markers.size());
    for (const Marker& marker : markers) times.push_back(*marker.t);
    return times;
  }
};
BOOST_DESCRIBE_STRUCT(Jam, (),
                      (id, name, material, file, duration, last_sound, created_ms, added_to_ms,
                       made_by, maker_id, is_on_a_page, is_simulated, is_stopped, is_expired,
                       warning, markers, moments, is_from_keyboard, is_dated, is_deleted, unmarked,
                       is_saved, aged_from_ms, warned_until_ms, expiry_tried_ms))

struct Cue {
  Field<std::string, "New each time."> cue_id;
  Field<std::string, "The jam."> jam_id;
  Field<double, "Where playing starts."> from;
  Field<double, "Where it ends."> to;
  Field<bool, "It starts again."> loop;
  Field<std::int64_t, "When it was asked for."> at_ms;
};
BOOST_DESCRIBE_STRUCT(Cue, (), (cue_id, jam_id, from, to, loop, at_ms))

}  // namespace kept::jam

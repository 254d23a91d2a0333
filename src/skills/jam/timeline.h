#pragma once

// What a client may add to a jam, as it is sent and as it is stored.

#include "core/binding.h"
#include "jam/engine/performance.h"

namespace kept::jam {

using Seconds = Field<double, "Seconds from the start.", 0, 28'800>;

struct TimelineNote {
  Seconds start;
  Field<double, "In seconds.", 0, 28'800> duration;
  Field<int, "MIDI number; 60 is middle C.", 0, 127> pitch;
  Defaulted<int, "80 by default.", 1, 127> velocity = 80;
  Defaulted<int, "From 0; 9 is drums.", 0, 15> channel;

  Note ToNote() const {
    return {*start, std::min(*start + *duration, kMaxSeconds), static_cast<std::uint8_t>(*pitch),
            static_cast<std::uint8_t>(*velocity), static_cast<std::uint8_t>(*channel)};
  }
  static TimelineNote Of(const Note& note) {
    return {note.start, note.end - note.start, note.pitch, note.velocity, note.channel};
  }
};
BOOST_DESCRIBE_STRUCT(TimelineNote, (), (start, duration, pitch, velocity, channel))

struct TimelineControl {
  Seconds at;
  Field<int, "MIDI status byte.", 0xA0, 0xEF> status;
  Field<int, "First data byte.", 0, 127> first;
  Defaulted<int, "Second data byte.", 0, 127> second;

  Control ToControl() const {
    return {*at, static_cast<std::uint8_t>(*status), static_cast<std::uint8_t>(*first),
            static_cast<std::uint8_t>(*second)};
  }
};
BOOST_DESCRIBE_STRUCT(TimelineControl, (), (at, status, first, second))

struct TimelineFrame {
  Seconds t;
  Field<std::vector<double>, "Energy of each pitch class, from C.", 12, 12> chroma;
  Field<std::optional<double>, "Loudness, on any linear scale.", 0, 1'000'000> level;
  Defaulted<double, "Spectral flux.", 0, 1'000'000> flux;
  Defaulted<double, "Attacks in this frame.", 0, 1000> onsets;
};
BOOST_DESCRIBE_STRUCT(TimelineFrame, (), (t, chroma, level, flux, onsets))

struct Timeline {
  Defaulted<std::vector<TimelineNote>, "Notes that have ended."> notes;
  Defaulted<std::vector<TimelineControl>, "Pedal, program and other messages."> controls;
  Defaulted<std::vector<TimelineFrame>, "Features, from one to ten a second."> frames;
  Defaulted<double, "Seconds played so far, if the end is silent.", 0, 28'800> until;

  bool IsEmpty() const {
    return notes->empty() && controls->empty() && frames->empty() && *until == 0;
  }
};
BOOST_DESCRIBE_STRUCT(Timeline, (), (notes, controls, frames, until))

}  // namespace kept::jam

#pragma once

#include "jam/tools/views.h"

namespace kept::jam {

enum class Format { kWav, kMidi, kJson, kReference };
constexpr auto NamesOf(Format) { return Names("wav", "midi", "json", "reference"); }

struct ExportArgs {
  NearMissId near_miss_id;
  Field<std::optional<Format>, "As it was played by default. json adds the notes."> format;
  Field<std::optional<double>, "With to: any stretch, in seconds.", 0, 28'800> from;
  OptionalSeconds to;
  JamId jam_id;
};
BOOST_DESCRIBE_STRUCT(ExportArgs, (), (near_miss_id, format, from, to, jam_id))

struct Exported : MomentView {
  Field<std::string, "The jam."> jam_id;
  Field<Format, "Of the file, or what was asked for beside it."> format;
  Field<bool, "It was cut on the beat."> on_beat;
  Field<bool, "It is whole bars, so it loops."> on_bars;
  Field<std::optional<int>, "How many."> bars;
  Field<std::optional<double>, "In quarter notes."> beats_in_a_bar;
  Field<std::optional<double>, "In quarter notes a minute."> tempo;
  Field<std::string, "A resource that holds it as a WAV."> clip;
  Field<std::optional<std::vector<TimelineNote>>, "From the start of the cut."> notes;
  Field<std::string, "The export's plan."> plan_id;
  Field<std::string, "Its receipt."> receipt_id;
  Field<Verdict, "While running, call get_receipt."> verdict;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(Exported, (MomentView),
                      (jam_id, format, on_beat, on_bars, bars, beats_in_a_bar, tempo, clip, notes,
                       plan_id, receipt_id, verdict, speech))

Exported ExportSeed(Studio& studio, mcp::Call& call, const ExportArgs& args);

}  // namespace kept::jam

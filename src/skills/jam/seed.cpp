#include "jam/seed.h"

#include <cmath>

#include "core/crypto.h"
#include "core/posix.h"
#include "core/text.h"
#include "jam/engine/bars.h"
#include "jam/formats/midi_file.h"
#include "jam/formats/wav_writer.h"
#include "language/words.h"

namespace kept::jam {
namespace {

// Bars are looked for in this much on either side too.
constexpr double kBarContext = 8;

Beats BeatsAround(Tape& tape, const Cut& cut, Edges edges) {
  Span around{cut.from - kBarContext, cut.to + kBarContext};
  BarHints hints;
  if (edges == Edges::kFound) hints.changes = {cut.from, cut.to};
  // Another take may have another beat.
  if (const Take* take = TakeAt(tape.takes(), cut.from + 1)) {
    around.from = std::max(around.from, take->span.from - 0.2);
    hints.tempo = take->tempo;
    if (edges != Edges::kFound && take->span.from > around.from) hints.changes = {take->span.from};
  }
  if (const Take* take = TakeAt(tape.takes(), cut.to - 1))
    around.to = std::min(around.to, take->span.to);
  return around.length() > 0 ? BeatsOf(tape.frames(), tape.performance(), around, hints) : Beats();
}

std::string SoundOf(const Tape& tape, const Seed& seed) {
  const Cut& cut = seed.cut;
  const auto loop = cut.bars ? std::optional(Loop{*cut.beats, *cut.bars}) : std::nullopt;
  return WriteWav(tape.Sound(cut.from, cut.to), seed.name, loop);
}

}  // namespace

Cut CheckedCut(const Tape& tape, double from, double to, double longest) {
  // A drum pad's note is over in an instant, and notes can be followed by silence.
  const bool is_an_instant =
      tape.performance() && from < tape.duration() && tape.duration() - from < 0.1;
  to = is_an_instant ? from + 0.5 : std::min(to, tape.duration());
  if (from >= 0 && to - from >= 0.1 && to - from <= longest) return {from, to};
  throw Error(Fault::kInvalid,
              "Choose from 0.1 to {} seconds within the jam, which lasts {:.1f} seconds.", longest,
              tape.duration());
}

Cut OnBarLines(Tape& tape, const Cut& cut, Edges edges) {
  Beats heard = BeatsAround(tape, cut, edges);
  std::vector<Beat>& beats = heard.all;
  // Notes can be given silence to fill their last bar, but sound cannot.
  if (!tape.performance())
    std::erase_if(beats, [&](const Beat& beat) { return beat.at > tape.duration() + 1e-3; });
  if (beats.size() < 2) return cut;
  const double length =
      (beats.back().at - beats.front().at) / (beats.back().count - beats.front().count);
  // The edges of what the scorer finds are rough.
  const double slack = edges == Edges::kFound ? std::max(length, 0.8) : length / 4;
  const auto between = [&](const std::vector<Beat>& lines) {
    const auto first = std::ranges::upper_bound(lines.begin() + 1, lines.end() - 1,
                                                cut.from + slack, {}, &Beat::at) -
                       1;
    return std::pair(*first, *std::ranges::lower_bound(first + 1, lines.end() - 1, cut.to - slack,
                                                       {}, &Beat::at));
  };
  std::vector<Beat> bar_lines;
  std::ranges::copy_if(beats, std::back_inserter(bar_lines), &Beat::begins_a_bar);
  auto [first, last] = between(beats);
  const bool is_meant = edges == Edges::kGiven && std::abs(first.at - cut.from) <= slack &&
                        std::abs(last.at - cut.to) <= slack;
  if (!is_meant && bar_lines.size() > 1) std::tie(first, last) = between(bar_lines);
  if (!Span{first.at, last.at}.Holds((cut.from + cut.to) / 2)) return cut;

  const auto tidy = [](double at) { return std::round(at * 1e6) / 1e6; };
  Cut wide{tidy(first.at),           tidy(last.at),           true, {},
           last.count - first.count, !heard.are_the_files_own};
  if (first.begins_a_bar && last.begins_a_bar) {
    wide.bars = std::ranges::count_if(bar_lines,
                                      [&, from = first.count, to = last.count](const Beat& line) {
                                        return line.count > from && line.count <= to;
                                      });
  }
  return wide;
}

Seed SeedOf(const Jam& jam, const Cut& cut, bool is_midi) {
  const auto stamp = [](double at) {
    const auto tenths = std::lround(at * 10);
    return fmt::format("{}m{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10);
  };
  std::string title = Shorten(Words(jam.name).text(), 60);
  std::ranges::replace(title, ':', ' ');  // many disks take no colon in a name
  return {jam.id, cut,
          fmt::format("{} {} {}-{}{}.{}", title.empty() ? "jam" : title, jam.id.substr(4, 6),
                      stamp(cut.from), stamp(cut.to),
                      cut.bars ? fmt::format(" {:.0f}bpm", cut.Tempo().value()) : "",
                      is_midi ? "mid" : "wav"),
          is_midi};
}

Performance NotesOf(const Tape& tape, const Cut& cut) {
  if (!tape.performance())
    throw Error(Fault::kInvalid, "This jam has no notes. Export it as wav instead.");
  Performance part = Excerpt(*tape.performance(), cut.from, cut.to);
  if (cut.is_by_ear == true) {
    part.tempo = {};
    part.tempo.Set(0, part.duration / *cut.beats);
  }
  if (cut.bars && (cut.is_by_ear == true || tape.performance()->meters.empty()))
    part.meters = {{0, static_cast<std::uint8_t>(std::lround(*cut.beats / *cut.bars))}};
  return part;
}

std::string SaveSeed(Library& library, const std::string& household, const Seed& seed) {
  const Hearing tape = library.Hear(household, library.Get(household, seed.jam_id));
  const std::string bytes =
      seed.is_midi ? WriteMidi(NotesOf(*tape, seed.cut), seed.name) : SoundOf(*tape, seed);
  std::string sha256 = Sha256Hex(bytes);
  CreatePrivateFolder(library.MomentsOf(household));
  // Listed first, so that deleting the jam finds the file whatever happens next.
  library.Update(household, seed.jam_id, [&](Jam& jam) {
    std::erase_if(jam.moments, [&](const Moment& moment) { return moment.name == seed.name; });
    jam.moments.push_back({seed.name, seed.cut.from, seed.cut.to, sha256, std::ssize(bytes)});
  });
  SaveFile(OpenFolder(library.MomentsOf(household)).get(), seed.name, bytes);
  return sha256;
}

std::vector<Cut> UnsavedMarks(const Jam& jam) {
  std::vector<Cut> cuts;
  if (jam.is_expired || (jam.material != Material::kAudio && jam.material != Material::kMidi))
    return cuts;
  for (const Marker& marker : jam.markers) {
    const double at = *marker.t;
    const Cut cut{std::max(0.0, at - kKeptBefore), std::min(jam.duration, at + kKeptAfter)};
    const bool is_saved = std::ranges::any_of(jam.moments, [&](const Moment& moment) {
      // An export of that stretch may have been trimmed to its bar lines.
      return moment.from <= std::max(0.0, at - kKeptBefore / 2) + 1 &&
             moment.to >= std::min(at, cut.to) - 1;
    });
    if (*marker.kind == MarkerKind::kCapture && cut.to > cut.from && !is_saved) cuts.push_back(cut);
  }
  return cuts;
}

std::size_t SaveMarks(Library& library, const std::string& household, const Jam& jam) {
  const std::vector<Cut> cuts = UnsavedMarks(jam);
  for (const Cut& cut : cuts)
    SaveSeed(library, household, SeedOf(jam, cut, jam.material == Material::kMidi));
  return cuts.size();
}

}  // namespace kept::jam

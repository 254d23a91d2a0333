#include "jam/seed.h"

#include <cmath>

#include "core/crypto.h"
#include "core/posix.h"
#include "core/text.h"
#include "jam/engine/pulse.h"
#include "jam/formats/midi_file.h"
#include "jam/formats/mixer.h"
#include "jam/formats/wav_writer.h"
#include "language/words.h"

namespace kept::jam {
namespace {

// The beat is looked for in this much on either side too.
constexpr double kPulseContext = 4;
// An edge this close to a beat, in beats, is on it.
constexpr double kBeatSlack = 0.25;

double BeatBefore(double beat) { return std::max(0.0, std::floor(beat + kBeatSlack)); }
double BeatAfter(double beat) { return std::ceil(beat - kBeatSlack); }

std::optional<Pulse> PulseAround(const Take& take, const Cut& cut) {
  const double from = std::max(0.0, cut.from - kPulseContext);
  const double to = std::min({take.duration(), cut.to + kPulseContext, from + 30});
  Attacks attacks;
  if (take.performance()) {
    attacks = AttacksOf(Excerpt(*take.performance(), from, to));
  } else {
    const Clip clip = take.Sound(from, to);
    attacks = AttacksOf(Mixer(clip.channels).Mix(clip.samples), clip.rate);
  }
  auto pulse = FindPulse(attacks);
  if (pulse) pulse->first += from;
  return pulse;
}

}  // namespace

Cut CheckedCut(const Take& take, double from, double to) {
  to = std::min(to, take.duration());
  if (from >= 0 && to - from >= 0.1 && to - from <= kMaxClipSeconds) return {from, to};
  throw Error(Fault::kInvalid,
              "Choose from 0.1 to {} seconds within the jam, which lasts {:.1f} seconds.",
              kMaxClipSeconds, take.duration());
}

Cut OnTheBeat(const Take& take, const Cut& cut) {
  Cut wide = cut;
  if (take.performance() && take.performance()->has_grid) {
    const TempoMap& tempo = take.performance()->tempo;
    wide = {tempo.SecondsAt(BeatBefore(tempo.BeatAt(cut.from))),
            tempo.SecondsAt(BeatAfter(tempo.BeatAt(cut.to))), true};
  } else if (const auto pulse = PulseAround(take, cut)) {
    const auto beat = [&](double seconds) { return (seconds - pulse->first) / pulse->period; };
    wide = {pulse->first + BeatBefore(beat(cut.from)) * pulse->period,
            pulse->first + BeatAfter(beat(cut.to)) * pulse->period, true};
  }
  const bool fits = wide.to > wide.from && (take.performance() || wide.to <= take.duration());
  return fits && wide.to - wide.from < 2 * kMaxClipSeconds ? wide : cut;
}

Seed SeedOf(const Jam& jam, const Cut& cut, bool is_midi) {
  const auto stamp = [](double at) {
    const auto tenths = std::lround(at * 10);
    return fmt::format("{}m{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10);
  };
  std::string title = Shorten(Words(jam.name).text(), 60);
  std::ranges::replace(title, ':', ' ');  // many disks take no colon in a name
  return {jam.id, cut,
          fmt::format("{} {} {}-{}.{}", title.empty() ? "jam" : title, jam.id.substr(4, 6),
                      stamp(cut.from), stamp(cut.to), is_midi ? "mid" : "wav"),
          is_midi};
}

Performance NotesOf(const Take& take, const Cut& cut) {
  if (!take.performance())
    throw Error(Fault::kInvalid, "This jam has no notes. Export it as wav instead.");
  Performance part = Excerpt(*take.performance(), cut.from, cut.to);
  if (const auto pulse = cut.on_beat && !part.has_grid ? PulseAround(take, cut) : std::nullopt)
    part.tempo.Set(0, part.duration / std::max(1.0, std::round(part.duration / pulse->period)));
  return part;
}

std::string SaveSeed(Library& library, const std::string& household, const Seed& seed) {
  const Hearing take = library.Hear(household, library.Get(household, seed.jam_id));
  const std::string bytes = seed.is_midi ? WriteMidi(NotesOf(*take, seed.cut))
                                         : WriteWav(take->Sound(seed.cut.from, seed.cut.to));
  CreatePrivateFolder(library.MomentsOf(household));
  // Listed first, so that deleting the jam finds the file whatever happens next.
  library.Update(household, seed.jam_id, [&](Jam& jam) {
    std::erase_if(jam.moments, [&](const Moment& moment) { return moment.name == seed.name; });
    jam.moments.push_back({seed.name, seed.cut.from, seed.cut.to});
  });
  SaveFile(OpenFolder(library.MomentsOf(household)).get(), seed.name, bytes);
  return Sha256Hex(bytes);
}

}  // namespace kept::jam

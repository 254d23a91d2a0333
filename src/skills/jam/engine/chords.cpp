#include "jam/engine/chords.h"

#include <optional>

#include "jam/engine/key.h"
#include "jam/engine/series.h"

namespace kept::jam {
namespace {

constexpr double kLeastChordFit = 0.83;
// The bass tells C 6 from A minor 7.
constexpr double BassLeadIn(Source source) { return source == Source::kSound ? 0.13 : 0.05; }

const std::vector<ChordQuality>& Qualities() {
  static const std::vector<ChordQuality> kQualities = {{"major", {0, 4, 7}},
                                                       {"minor", {0, 3, 7}},
                                                       {"diminished", {0, 3, 6}, .05},
                                                       {"augmented", {0, 4, 8}, .05},
                                                       {"suspended 4", {0, 5, 7}, .05},
                                                       {"suspended 2", {0, 2, 7}, .05},
                                                       {"7", {0, 4, 7, 10}, .05},
                                                       {"major 7", {0, 4, 7, 11}, .05},
                                                       {"minor 7", {0, 3, 7, 10}, .05},
                                                       {"half-diminished", {0, 3, 6, 10}, .05},
                                                       {"diminished 7", {0, 3, 6, 9}, .05},
                                                       {"6", {0, 4, 7, 9}, .055},
                                                       {"minor 6", {0, 3, 7, 9}, .055},
                                                       {"add 9", {0, 4, 7, 2}, .05},
                                                       {"9", {0, 4, 7, 10, 2}, .1},
                                                       {"major 9", {0, 4, 7, 11, 2}, .1},
                                                       {"minor 9", {0, 3, 7, 10, 2}, .1}};
  return kQualities;
}

struct Sonority {
  Chroma tones{};  // up to 1
  int bass = 0;
};

int BassOf(const Series& keys, float share) {
  const float least = share * std::ranges::max(keys);
  const auto lowest = std::ranges::find_if(keys, [&](float key) { return key >= least; });
  return static_cast<int>(lowest - keys.begin() + kLowestKey) % 12;
}

// By how long each note is held.
Sonority SonorityOfNotes(std::span<const Frame> frames) {
  Sonority heard;
  Series keys(kKeys);
  for (const Frame& frame : frames) {
    std::ranges::transform(keys, frame.keys, keys.begin(), std::plus());
    for (std::size_t note = 0; note < 12; ++note)
      heard.tones[note] += frame.chroma[note] > 0 ? 1 : 0;
  }
  const float longest = std::ranges::max(heard.tones) + 1e-12F;
  for (float& tone : heard.tones) tone /= longest;
  heard.bass = BassOf(keys, 0.3F);
  return heard;
}

Sonority SonorityOfSound(std::span<const Frame> frames) {
  // A key's quieter half of the frames is what lasts: no strike, and no passing note.
  const Series lasting = SeriesOf(kKeys, [&](std::size_t key) {
    Series levels = SeriesOf(frames.size(), [&](std::size_t i) { return frames[i].keys[key]; });
    std::ranges::sort(levels);
    return Mean(Part(levels, 0, (std::ssize(levels) + 1) / 2));
  });
  const Series peaks = MaxAround(lasting, 1);
  const Series keys = SeriesOf(
      kKeys, [&](std::size_t key) { return lasting[key] >= peaks[key] ? lasting[key] : 0; });
  Sonority heard{.bass = BassOf(keys, 0.2F)};
  // The third, fifth and seventh harmonics of lower keys are taken off, and the extremes count
  // less.
  constexpr auto kOvertones =
      std::to_array<std::pair<int, float>>({{19, .6F}, {28, .15F}, {34, .3F}});
  for (int key = 0; key < kKeys; ++key) {
    float own = keys[key];
    for (const auto& [above, share] : kOvertones)
      own -= key >= above ? share * keys[key - above] : 0;
    const double weight = std::min({1.0, (key + 10) / 30.0, 1 - 0.035 * (key - 36)});
    float& tone = heard.tones.at((key + kLowestKey) % 12);
    tone = std::max(tone, own * static_cast<float>(weight));
  }
  const float strongest = std::ranges::max(heard.tones) + 1e-12F;
  for (float& tone : heard.tones) tone = std::sqrt(std::min(1.0F, 2 * tone / strongest));
  return heard;
}

// A cosine; 0 if a note of the chord is missing, or only passes.
double FitOf(const Chroma& tones, const Chord& chord, Source source) {
  const std::vector<int>& steps = chord.quality->steps;
  const Series own =
      SeriesOf(steps.size(), [&](std::size_t i) { return tones.at((chord.root + steps[i]) % 12); });
  // A bigger chord may leave out its fifth.
  if (std::ranges::min(Part(own, 0, own.size() == 3 ? 3 : 2)) < 0.1) return 0;
  if (own.size() > 3 && std::ranges::min(Part(own, 3, 5)) < (source == Source::kSound ? 0.4 : 0.8) *
                                                                std::ranges::max(Part(own, 0, 3)))
    return 0;
  const double energy = std::inner_product(tones.begin(), tones.end(), tones.begin(), 0.0);
  return std::reduce(own.begin(), own.end()) / std::sqrt(static_cast<double>(own.size()) * energy);
}

bool HoldsAStray(Chroma tones, const Chord& chord) {
  for (const int step : chord.quality->steps) tones.at((chord.root + step) % 12) = 0;
  return std::ranges::max(tones) >= 0.9;
}

std::optional<Chord> ChordOf(std::span<const Frame> frames, Source source) {
  const Sonority heard =
      source == Source::kSound ? SonorityOfSound(frames) : SonorityOfNotes(frames);
  std::optional<Chord> chord;
  double best = 0;
  for (const ChordQuality& quality : Qualities()) {
    for (int root = 0; root < 12; ++root) {
      const double fit = FitOf(heard.tones, {root, &quality}, source);
      const double score = fit - quality.cost + (root == heard.bass ? BassLeadIn(source) : 0);
      if (fit == 0 || score <= best + 1e-6) continue;
      best = score;
      const bool is_clear = fit >= kLeastChordFit && (source == Source::kSound ||
                                                      !HoldsAStray(heard.tones, {root, &quality}));
      chord = is_clear ? std::optional(Chord{root, &quality}) : std::nullopt;
    }
  }
  return chord;
}

}  // namespace

bool IsMuchTheSame(const Chord& one, const Chord& other) {
  const auto triad = [](const Chord& chord) { return std::span(chord.quality->steps).first(3); };
  return one.root == other.root && std::ranges::equal(triad(one), triad(other));
}

std::vector<Chord> ChordsOf(const Frames& frames, Source source, const Span& span) {
  constexpr double kStep = 0.25;
  constexpr double kChordWindow = 0.8;
  constexpr int kStepsToCount = 3;
  std::vector<Chord> chords;
  // A chord that is held unchanged is told from hum by what is played around it.
  if (!HasPitches(Between(frames, span.from - 10, span.to + 10), source)) return chords;
  std::optional<Chord> last;
  int lasted = 0;
  for (int step = 0; span.from + step * kStep + kChordWindow <= span.to; ++step) {
    const double from = span.from + step * kStep;
    const auto chord = ChordOf(Between(frames, from, from + kChordWindow), source);
    lasted = chord == std::exchange(last, chord) ? lasted + 1 : 1;
    if (chord && lasted == kStepsToCount && std::ranges::count(chords, *chord) == 0)
      chords.push_back(*chord);
  }
  return chords;
}

}  // namespace kept::jam

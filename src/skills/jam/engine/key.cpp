#include "jam/engine/key.h"

#include "jam/engine/series.h"

namespace kept::jam {
namespace {

// How much each degree sounds in major and in minor pieces: Albrecht and Shanahan, Music Perception
// 31(1), 2013.
constexpr auto kDegreeShares = std::to_array<Chroma>(
    {{.238F, .006F, .111F, .006F, .137F, .094F, .016F, .214F, .009F, .080F, .008F, .081F},
     {.220F, .006F, .104F, .123F, .019F, .103F, .012F, .214F, .062F, .022F, .061F, .052F}});
constexpr int kFewestPitchedFrames = 30;
constexpr double kLeastCorrelation = 0.55;
constexpr double kLeastKeyEvidence = 0.48;

}  // namespace

// In sound, pitches come, last a fifth of a second and go. Those of drums do not last, and hum
// stays.
bool HasPitches(std::span<const Frame> frames, Source source) {
  if (source == Source::kNotes)
    return std::ranges::any_of(frames, [](const Frame& frame) { return frame.pitch > 0; });
  const Series means =
      SeriesOf(frames.size(), [&](std::size_t i) { return Mean(frames[i].chroma); });
  double lasting = 0;
  double all = 0;
  for (std::size_t note = 0; note < 12; ++note) {
    const Series above =
        SeriesOf(frames.size(), [&](std::size_t i) { return frames[i].chroma[note] - means[i]; });
    const double usual = Mean(above);
    for (std::size_t i = 0; i < above.size(); ++i) {
      all += static_cast<double>(above[i]) * above[i];
      if (i >= 2) lasting += (above[i] - usual) * (above[i - 2] - usual);
    }
  }
  return lasting > 0.1 * all;
}

std::optional<Key> KeyOf(std::span<const Frame> frames, Source source) {
  Series shares(12);
  int pitched = 0;
  for (const Frame& frame : frames) {
    const float whole = std::reduce(frame.chroma.begin(), frame.chroma.end());
    for (std::size_t note = 0; whole > 0 && note < 12; ++note)
      shares[note] += frame.chroma[note] / whole;
    pitched += whole > 0 ? 1 : 0;
  }
  if (pitched < kFewestPitchedFrames || !HasPitches(frames, source)) return std::nullopt;
  for (float& share : shares) share /= static_cast<float>(pitched);

  const Series heard = Standardised(shares);
  Key key;
  double best = -1;
  for (const bool is_minor : {false, true}) {
    const Chroma& usual = kDegreeShares.at(is_minor ? 1 : 0);
    const Series degrees = Standardised({usual.begin(), usual.end()});
    for (int tonic = 0; tonic < 12; ++tonic) {
      const double fit =
          Mean(SeriesOf(12, [&](std::size_t i) { return degrees[i] * heard[(i + tonic) % 12]; }));
      if (fit > best) key = {tonic, is_minor};
      best = std::max(best, fit);
    }
  }
  // Random notes fit some key too, but the longer they go on, the more even their shares are.
  const double unevenness = std::inner_product(heard.begin(), heard.end(), shares.begin(), 0.0);
  const bool is_clear =
      best >= kLeastCorrelation &&
      best * unevenness * std::pow(pitched / 100.0, 0.25) >= kLeastKeyEvidence &&
      std::ranges::count_if(shares, [](float share) { return share > 0.04; }) >= 3;
  return is_clear ? std::optional(key) : std::nullopt;
}

}  // namespace kept::jam

#include "jam/engine/alignment.h"

#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <cmath>
#include <optional>

namespace kept::jam {
namespace {

constexpr float kMostStretch = 2.5F;
// A tone may come this many times sooner or later than is expected, or this many hundredths off.
constexpr float kRubato = 1.45F;
constexpr float kSlack = 6;
constexpr int kLongestRest = 400;
constexpr int kLongestWalk = 150;
constexpr float kSkipBits = 1.5F;
// A walk ends once it has skipped this many more tones than it has matched since its best.
constexpr int kGiveUp = 4;

// How far each side moves on, the likeliest first.
constexpr auto kStrides = std::to_array<std::pair<int, int>>({{1, 1},
                                                              {1, 2},
                                                              {2, 1},
                                                              {2, 2},
                                                              {1, 3},
                                                              {3, 1},
                                                              {2, 3},
                                                              {3, 2},
                                                              {3, 3},
                                                              {1, 4},
                                                              {4, 1},
                                                              {2, 4},
                                                              {4, 2},
                                                              {3, 4},
                                                              {4, 3},
                                                              {4, 4}});
// Past this many skipped tones, only a chord is evidence enough to go on.
constexpr int kMostSkippedInALine = 2;

float ChordBits(const Tone& ours, const Tone& theirs) {
  const int shared = std::popcount(ours.chord() & theirs.chord());
  if (shared == 0) return 0;
  const int bits = 2 * std::min(shared, 3) - std::popcount(ours.chord() ^ theirs.chord()) +
                   (shared > 1 && ours.bass() == theirs.bass() ? 1 : 0);
  return static_cast<float>(std::max(0, bits));
}

// As in a scale or an arpeggio.
bool RunsOn(int interval, int before) {
  return interval * before > 0 && std::max(std::abs(interval), std::abs(before)) <= 5 &&
         (std::abs(interval) <= 2) == (std::abs(before) <= 2);
}

// A move that both sides made. Times are in hundredths of a second.
struct Move {
  int interval = 0;
  int our_time = 0;
  int their_time = 0;
};

// Prices what two melodies share by how seldom tunes do it, and each thing only the first time.
class Surprise {
 public:
  float OfMove(const Move& move, const Move& before) {
    constexpr auto kBySize = std::to_array<float>({2.5, 3, 2.5, 3.5, 4, 4, 5.5, 4.5, 5.5});
    const int size = std::abs(move.interval);
    const float bits = kBySize.at(std::min<std::size_t>(size, kBySize.size() - 1));
    // In halves: how many times longer than the other the one is, on both sides.
    const auto longer = [](const Move& one, const Move& other) {
      return std::min(2 * one.our_time / (other.our_time + 1),
                      2 * one.their_time / (other.their_time + 1));
    };
    const int contrast =
        before.our_time == 0 ? 0 : std::max(longer(move, before), longer(before, move));
    const bool is_even = contrast < 3;
    if (!IsNew(moves_, (before.interval & 31) << 6 | (move.interval & 31) << 1 | int{is_even}))
      return 0;
    const bool runs_on = RunsOn(move.interval, before.interval);
    if (!is_even) return (runs_on ? 1 : bits) + (contrast < 5 ? 1.0F : 2.5F);
    return runs_on ? 0.6F : move.interval == -before.interval ? bits / 2 : bits;
  }

  float OfChord(const Tone& ours, const Tone& theirs) {
    const float bits = ChordBits(ours, theirs);
    const auto which =
        static_cast<int>((ours.chord() & theirs.chord()) + 171U * (ours.pitch() % 12));
    return bits > 0 && IsNew(chords_, which) ? bits : 0;
  }

 private:
  using Heard = std::bitset<2048>;

  static bool IsNew(Heard& heard, int which) {
    auto bit = heard[which % heard.size()];
    return !bit && (bit = true);
  }

  Heard moves_;
  Heard chords_;
};

struct Reach {
  int ours = 0;
  int theirs = 0;
  int matched = 0;
  float bits = 0;
};

struct Walker {
  // The move to two further tones, if they agree in pitch and time.
  std::optional<Move> MoveBy(const Reach& from, int our_tones, int their_tones,
                             float stretch) const {
    const int our_next = from.ours + our_tones;
    const int their_next = from.theirs + their_tones;
    if (our_next < 0 || their_next < 0 || our_next >= std::ssize(ours) ||
        their_next >= std::ssize(theirs) ||
        theirs[their_next].pitch() - ours[our_next].pitch() != transposed)
      return std::nullopt;
    const Move move{ours[our_next].pitch() - ours[from.ours].pitch(),
                    std::abs(ours[our_next].hundredths() - ours[from.ours].hundredths()),
                    std::abs(theirs[their_next].hundredths() - theirs[from.theirs].hundredths())};
    const float expected = stretch * static_cast<float>(move.our_time);
    const auto time = static_cast<float>(move.their_time);
    const bool is_in_time = move.our_time <= kLongestRest && time <= expected * kRubato + kSlack &&
                            time >= expected / kRubato - kSlack / 2;
    const bool is_near = std::abs(our_tones + their_tones) - 2 <= kMostSkippedInALine;
    return is_in_time && (is_near || ChordBits(ours[our_next], theirs[their_next]) > 2)
               ? std::optional(move)
               : std::nullopt;
  }

  Reach Walk(Reach here, int direction, float stretch) {
    Reach best = here;
    Move before;
    for (int lead = 0; lead > -kGiveUp && here.matched < kLongestWalk;) {
      std::optional<Move> move;
      const auto* stride = std::ranges::find_if(kStrides, [&](const auto& by) {
        return (move = MoveBy(here, direction * by.first, direction * by.second, stretch))
            .has_value();
      });
      if (!move) break;
      here.ours += direction * stride->first;
      here.theirs += direction * stride->second;
      ++here.matched;
      // The tempo is that of about the last two seconds.
      stretch = (200 * stretch + static_cast<float>(move->their_time)) /
                static_cast<float>(200 + move->our_time);
      const int skipped = stride->first + stride->second - 2;
      const float chord = surprise.OfChord(ours[here.ours], theirs[here.theirs]);
      here.bits +=
          chord + (skipped == 0 ? surprise.OfMove(*move, before)
                                : kSkipBits * static_cast<float>((chord > 2 ? 2 : 0) - skipped));
      before = skipped == 0 ? *move : Move{before.interval};
      lead += (ChordBits(ours[here.ours], theirs[here.theirs]) > 2 ? 3 : 1) - skipped;
      if (lead <= 0) continue;
      best = here;
      lead = 0;
    }
    return best;
  }

  Melody ours;
  Melody theirs;
  int transposed;
  Surprise surprise;
};

}  // namespace

Alignment Align(Melody ours, const Extent& our_seed, Melody theirs, const Extent& their_seed) {
  const auto lasts = [](Melody melody, const Extent& seed) {
    return static_cast<float>(melody[seed.last].hundredths() - melody[seed.first].hundredths() + 1);
  };
  const float stretch = lasts(theirs, their_seed) / lasts(ours, our_seed);
  if (stretch > kMostStretch || stretch < 1 / kMostStretch) return {};
  const Reach start{our_seed.first, their_seed.first};
  Walker walker{ours, theirs, theirs[start.theirs].pitch() - ours[start.ours].pitch()};
  const float own = walker.surprise.OfChord(ours[start.ours], theirs[start.theirs]);
  const Reach on = walker.Walk(start, 1, stretch);
  if (on.ours < our_seed.last) return {};
  const Reach back = walker.Walk(start, -1, stretch);
  return {{back.ours, on.ours},
          {back.theirs, on.theirs},
          back.matched + 1 + on.matched,
          walker.transposed,
          back.bits + own + on.bits};
}

float BitsOf(Melody melody, const Extent& extent) {
  const Melody alone = melody.subspan(extent.first, extent.count());
  return Align(alone, {}, alone, {}).bits;
}

bool IsAnExercise(Melody phrase) {
  std::size_t running = 0;
  for (std::size_t i = 2; i < phrase.size(); ++i) {
    const int before = phrase[i - 1].pitch() - phrase[i - 2].pitch();
    running += RunsOn(phrase[i].pitch() - phrase[i - 1].pitch(), before) ? 1 : 0;
  }
  return phrase.size() > 8 && 2 * running > phrase.size() &&
         BitsOf(phrase, {0, static_cast<int>(phrase.size()) - 1}) <
             2.5F * static_cast<float>(phrase.size());
}

Span SpanOf(Melody melody, const Extent& extent) {
  const double from = melody[extent.first].at();
  const double last = melody[extent.last].at();
  const double next = extent.last + 1 < std::ssize(melody) ? melody[extent.last + 1].at() : 1e9;
  return {from, std::min(next, last + 1)};
}

}  // namespace kept::jam

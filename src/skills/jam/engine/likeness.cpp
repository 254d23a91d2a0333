#include "jam/engine/likeness.h"

#include <algorithm>

#include "jam/engine/seeds.h"

namespace kept::jam {
namespace {

constexpr std::size_t kLongestPhrase = 80;
constexpr SeedSize kLooseSeed{3, 2};
constexpr int kTableShift = 17;
constexpr double kLeastLikeness = 0.7;
// A part of the phrase is enough, if it is this striking.
constexpr float kStrikingBits = 24;

}  // namespace

PhraseFinder::PhraseFinder(Melody phrase)
    : phrase_(phrase.begin(),
              phrase.begin() + std::min<std::ptrdiff_t>(std::ssize(phrase), kLongestPhrase)),
      table_((UINT32_MAX >> kTableShift) + 1) {
  ForEachSeed(phrase_, kLooseSeed, [&](std::uint32_t hash, const Extent& seed) {
    std::uint8_t& place = table_[hash >> kTableShift];
    if (place != 0) return;
    seeds_.emplace_back(hash, seed);
    place = static_cast<std::uint8_t>(seeds_.size());
  });
}

std::optional<Alike> PhraseFinder::BestIn(Melody melody,
                                          const std::optional<Span>& apart_from) const {
  std::optional<Alike> best;
  int matched_until = 0;
  ForEachSeed(melody, kLooseSeed, [&](std::uint32_t hash, const Extent& seed) {
    const std::size_t place = table_[hash >> kTableShift];
    if (place == 0 || seeds_[place - 1].first != hash || seed.last <= matched_until) return;
    const Alignment match = Align(phrase_, seeds_[place - 1].second, melody, seed);
    const auto whole = static_cast<int>(phrase_.size());
    const double likeness =
        2.0 * match.matched / (2 * whole - match.ours.count() + match.theirs.count());
    if (likeness < kLeastLikeness && match.bits < kStrikingBits) return;
    if (likeness >= kLeastLikeness) matched_until = match.theirs.last;
    const Span span = SpanOf(melody, match.theirs);
    if (apart_from && span.from < apart_from->to && apart_from->from < span.to - 0.5) return;
    if (!best || match.bits > best->bits)
      best = Alike{span, likeness, match.transposed, match.bits};
  });
  return best;
}

}  // namespace kept::jam

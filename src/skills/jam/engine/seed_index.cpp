#include "jam/engine/seed_index.h"

#include <algorithm>
#include <boost/sort/spreadsort/integer_sort.hpp>
#include <cmath>

#include "core/workers.h"

namespace kept::jam {
namespace {

constexpr std::size_t kMostEntries = 600'000;
// With fewer, a seed is of a scale or a trill.
constexpr double kLeastSeedBits = 9;
constexpr int kHashShift = 4;

constexpr auto OrderOf = [](const SeedIndex::Entry& entry) {
  return std::uint64_t{entry.hash} << 32 | entry.position;
};

}  // namespace

SeedIndex::SeedIndex(std::span<const DatedMelody> melodies) : melodies_(melodies) {
  for (const DatedMelody& one : melodies)
    firsts_.push_back(firsts_.back() + static_cast<std::uint32_t>(one.melody.size()));
  size_ = tones() < 80'000      ? SeedSize{4, 2}
          : tones() < 300'000   ? SeedSize{5, 3}
          : tones() < 2'000'000 ? SeedSize{6, 3}
                                : SeedSize{7, 4};
  // Seeds are chosen by their hash, so that every playing of a tune lists the same ones.
  const auto highest = static_cast<std::uint32_t>(UINT32_MAX / (tones() / kMostEntries + 1));
  const std::size_t middle = std::ranges::lower_bound(firsts_, tones() / 2) - firsts_.begin();
  std::array<std::vector<Entry>, 2> halves;
  Workers(halves.size()).ForEach(halves.size(), [&](std::size_t half) {
    halves.at(half) =
        half == 0 ? Listed(0, middle, highest) : Listed(middle, melodies.size(), highest);
  });
  entries_.resize(halves[0].size() + halves[1].size());
  std::ranges::merge(halves[0], halves[1], entries_.begin(), {}, OrderOf, OrderOf);
}

std::vector<SeedIndex::Entry> SeedIndex::Listed(std::size_t first, std::size_t end,
                                                std::uint32_t highest) const {
  std::vector<Entry> entries;
  entries.reserve(std::min<std::size_t>(firsts_[end] - firsts_[first], kMostEntries));
  for (std::size_t melody = first; melody < end; ++melody) {
    ForEachSeed(melodies_[melody].melody, size_, [&](std::uint32_t hash, const Extent& seed) {
      if (hash <= highest)
        entries.push_back({hash >> kHashShift, static_cast<std::uint32_t>(seed.last - seed.first),
                           PositionOf(melody, seed.first)});
    });
  }
  boost::sort::spreadsort::integer_sort(
      entries.begin(), entries.end(),
      [](const Entry& entry, unsigned shift) { return OrderOf(entry) >> shift; },
      [](const Entry& a, const Entry& b) { return OrderOf(a) < OrderOf(b); });
  return entries;
}

std::vector<std::span<const SeedIndex::Entry>> SeedIndex::SharedBetweenDays() const {
  // Where the next day begins, for each melody.
  std::vector<std::uint32_t> day_ends(firsts_.begin() + 1, firsts_.end());
  for (std::size_t i = day_ends.size(); i-- > 1;) {
    if (melodies_[i - 1].day == melodies_[i].day) day_ends[i - 1] = day_ends[i];
  }
  // The more playing there is, the more a seed must say before it is worth following up.
  const double least = std::max(kLeastSeedBits, std::log2(tones() + 1) - 7);
  std::vector<std::pair<int, std::span<const Entry>>> groups;
  for (auto first = entries_.begin(), end = first; first != entries_.end(); first = end) {
    end = std::find_if(first, entries_.end(),
                       [&](const Entry& entry) { return entry.hash != first->hash; });
    if (end - first < 2) continue;
    int days = 0;
    std::uint32_t day_end = 0;
    for (auto entry = first; entry != end; ++entry) {
      if (entry->position < day_end) continue;
      day_end = day_ends[PlaceOf(*entry).melody];
      ++days;
    }
    if (days < 2) continue;
    const Place place = PlaceOf(*first);
    if (BitsOf(melodies_[place.melody].melody, place.seed) >= least)
      groups.emplace_back(days, std::span(first, end));
  }
  std::ranges::stable_sort(groups, std::greater(), [](const auto& group) { return group.first; });
  std::vector<std::span<const Entry>> shared;
  shared.reserve(groups.size());
  for (const auto& [days, group] : groups) shared.push_back(group);
  return shared;
}

std::span<const SeedIndex::Entry> SeedIndex::UsesOf(std::uint32_t hash) const {
  const auto uses =
      std::ranges::equal_range(entries_, hash >> kHashShift, {},
                               [](const Entry& entry) -> std::uint32_t { return entry.hash; });
  return {uses.begin(), uses.end()};
}

SeedIndex::Place SeedIndex::PlaceOf(const Entry& entry) const {
  const auto first = std::prev(std::ranges::upper_bound(firsts_, entry.position));
  const auto tone = static_cast<int>(entry.position - *first);
  return {static_cast<std::size_t>(first - firsts_.begin()),
          {tone, tone + static_cast<int>(entry.steps)}};
}

}  // namespace kept::jam

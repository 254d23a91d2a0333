#include "jam/engine/recurrence.h"

#include <algorithm>
#include <cmath>

#include "jam/engine/likeness.h"

namespace kept::jam {
namespace {

// These two bound the time taken, by counts so that the answer is the same on any machine.
constexpr int kMostAlignments = 100'000;
constexpr std::size_t kMostTonesScanned = 3'000'000;
constexpr std::size_t kMostScans = 3;
constexpr double kMostOfATune = 0.7;
constexpr std::size_t kPartners = 4;
// A seed that leads nowhere this often is a commonplace.
constexpr int kMostFailures = 16;
constexpr int kLongestIdeaTones = 48;
constexpr double kShortestIdea = 2;
constexpr double kLongestIdea = 30;
// Ideas that mostly come this close together are parts of one piece.
constexpr double kSamePieceSeconds = 20;

struct Found {
  Playing playing;
  float bits = 0;
};

struct Recurring {
  auto Rank() const {
    float bits = 0;
    for (const Found& one : found) bits += one.bits;
    return std::pair(found.size(), bits);
  }

  std::size_t fewest_days = 2;
  float enough = 0;          // bits, for another playing to count
  std::vector<Found> found;  // each day's best, in the order of the melodies
};

class RecurrenceSearch {
 public:
  explicit RecurrenceSearch(std::span<const DatedMelody> melodies)
      : melodies_(melodies),
        index_(melodies),
        place_bits_(static_cast<float>(std::log2(index_.tones() + 4096))),
        is_claimed_(index_.tones()) {}

  // The most days first.
  std::vector<Recurring> Run() {
    for (const std::span<const SeedIndex::Entry> group : index_.SharedBetweenDays()) {
      if (alignments_ > kMostAlignments) break;
      TryGroup(group);
    }
    std::ranges::stable_sort(ideas_, std::greater(), &Recurring::Rank);
    std::erase_if(ideas_, [](const Recurring& idea) { return idea.found.size() < 2; });
    // Every playing has its own slips, so each finds some that the others miss.
    std::size_t scans = kMostTonesScanned / (index_.tones() + 1);
    for (std::size_t round = 0; round < kMostScans; ++round) {
      for (auto idea = ideas_.begin(); idea != ideas_.end() && scans > 0; ++idea) {
        if (round >= idea->found.size()) continue;
        const auto [melody, span] = idea->found[round].playing;
        ScanFor(Between(melodies_[melody].melody, {span.from, span.to - 0.01}), *idea);
        --scans;
      }
    }
    std::erase_if(ideas_,
                  [](const Recurring& idea) { return idea.found.size() < idea.fewest_days; });
    std::ranges::stable_sort(ideas_, std::greater(), &Recurring::Rank);
    return std::move(ideas_);
  }

 private:
  Melody MelodyAt(const SeedIndex::Place& place) const { return melodies_[place.melody].melody; }

  // Pairs each day's first use of a seed with those of the next few days.
  void TryGroup(std::span<const SeedIndex::Entry> group) {
    std::vector<SeedIndex::Place> places;
    for (const SeedIndex::Entry& entry : group) {
      if (is_claimed_[entry.position]) continue;
      const SeedIndex::Place place = index_.PlaceOf(entry);
      if (places.empty() || melodies_[places.back().melody].day != melodies_[place.melody].day)
        places.push_back(place);
    }
    int failures = 0;
    for (std::size_t i = 0; i < places.size() && failures < kMostFailures; ++i) {
      for (std::size_t j = i + 1; j < std::min(places.size(), i + 1 + kPartners); ++j) {
        if (IsClaimed(places[i]) || IsClaimed(places[j])) continue;
        ++alignments_;
        const Alignment match =
            Align(MelodyAt(places[i]), places[i].seed, MelodyAt(places[j]), places[j].seed);
        // Each playing could have been anywhere, and chance is an unlikely cause only beyond that:
        // twice those bits for two playings, and three times for the two matches among three.
        if (match.bits >= 1.6F * place_bits_) {
          Gather(places[i], match.ours, match.bits >= 2 * place_bits_ ? 2 : 3);
        } else {
          ++failures;
        }
      }
    }
  }

  // Every playing of what one pair of days shares, as far as the index shows.
  void Gather(const SeedIndex::Place& at, const Extent& shared, std::size_t fewest_days) {
    const int first = std::max(shared.first, std::min(at.seed.first - kLongestIdeaTones / 2,
                                                      shared.last + 1 - kLongestIdeaTones));
    const Extent extent{first, std::min(shared.last, first + kLongestIdeaTones - 1)};
    if (SpanOf(MelodyAt(at), extent).length() < kShortestIdea) return;
    const Melody phrase = MelodyAt(at).subspan(extent.first, extent.count());
    if (IsAnExercise(phrase)) return Claim(at.melody, extent);
    Recurring& idea = ideas_.emplace_back(Recurring{fewest_days});
    idea.enough =
        std::clamp(0.35F * BitsOf(MelodyAt(at), extent), place_bits_ + 8, 2 * place_bits_ + 8);
    ForEachSeed(phrase, index_.seed_size(), [&](std::uint32_t hash, const Extent& seed) {
      int failures = 0;
      for (const SeedIndex::Entry& entry : index_.UsesOf(hash)) {
        if (failures >= kMostFailures) break;
        if (is_claimed_[entry.position]) continue;
        ++alignments_;
        const SeedIndex::Place place = index_.PlaceOf(entry);
        const Alignment match = Align(phrase, seed, MelodyAt(place), place.seed);
        failures = match.bits < idea.enough ? failures + 1 : 0;
        if (failures > 0) continue;
        Claim(place.melody, match.theirs);
        idea.found.push_back({{place.melody, SpanOf(MelodyAt(place), match.theirs)}, match.bits});
      }
    });
    Claim(at.melody, extent);
    KeepEachDaysBest(idea.found);
  }

  // With shorter seeds, for the playings that a slip hid from the index.
  void ScanFor(Melody phrase, Recurring& idea) const {
    const PhraseFinder finder(phrase);
    for (std::size_t melody = 0; melody < melodies_.size(); ++melody) {
      const auto alike = finder.BestIn(melodies_[melody].melody, std::nullopt);
      // A short tune has few bits to lose, so most of it is enough.
      if (alike && alike->bits >= (alike->likeness >= kMostOfATune ? place_bits_ + 2 : idea.enough))
        idea.found.push_back({{melody, alike->span}, alike->bits});
    }
    KeepEachDaysBest(idea.found);
  }

  void KeepEachDaysBest(std::vector<Found>& found) const {
    const auto day = [&](const Found& one) { return melodies_[one.playing.melody].day; };
    std::ranges::stable_sort(found, std::greater(),
                             [&](const Found& one) { return std::pair(day(one), one.bits); });
    found.erase(std::ranges::unique(found, {}, day).begin(), found.end());
    std::ranges::sort(found, {}, [](const Found& one) { return one.playing.melody; });
  }

  bool IsClaimed(const SeedIndex::Place& place) const {
    return is_claimed_[index_.PositionOf(place.melody, place.seed.first)];
  }

  void Claim(std::size_t melody, const Extent& extent) {
    std::fill_n(is_claimed_.begin() + index_.PositionOf(melody, extent.first), extent.count(),
                true);
  }

  const std::span<const DatedMelody> melodies_;
  const SeedIndex index_;
  const float place_bits_;        // that it takes to name one tone among them all
  std::vector<bool> is_claimed_;  // by an idea that was already found
  int alignments_ = 0;
  std::vector<Recurring> ideas_;
};

bool IsPartOf(const std::vector<Playing>& idea, const std::vector<Playing>& other) {
  const auto beside = std::ranges::count_if(idea, [&](const Playing& playing) {
    const auto there = std::ranges::lower_bound(other, playing.melody, {}, &Playing::melody);
    return there != other.end() && there->melody == playing.melody &&
           playing.span.from < there->span.to + kSamePieceSeconds &&
           there->span.from < playing.span.to + kSamePieceSeconds;
  });
  return 3 * beside >= 2 * std::ssize(idea);
}

}  // namespace

std::vector<std::vector<Playing>> FindRecurring(std::span<const DatedMelody> melodies,
                                                std::size_t most) {
  std::vector<std::vector<Playing>> chosen;
  for (const Recurring& idea : RecurrenceSearch(melodies).Run()) {
    if (chosen.size() == most) break;
    std::vector<Playing> playings;
    for (const auto& [playing, bits] : idea.found) {
      const Span& span = playing.span;
      playings.push_back(
          {playing.melody, {span.from, std::min(span.to, span.from + kLongestIdea)}});
    }
    if (std::ranges::none_of(chosen, [&](const auto& other) { return IsPartOf(playings, other); }))
      chosen.push_back(std::move(playings));
  }
  return chosen;
}

}  // namespace kept::jam

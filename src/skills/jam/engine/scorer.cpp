#include "jam/engine/scorer.h"

#include <cmath>
#include <optional>

#include "jam/engine/evidence.h"

namespace kept::jam {
namespace {

// A window that is partly the loop still matches it, which takes this many frames off each edge.
constexpr Index kEdgeLoss = 8;
constexpr Index kShortestStretch = 30;
constexpr Index kLongestNearMiss = 170;
constexpr Index kLongestStretch = 320;
// The best guess is offered however weak it is, and the next ones down to this.
constexpr double kLeastEvidenceToGuess = -12;
// From here up it is an idea, and only what follows, or its length, makes it no near-miss.
constexpr double kEvidenceOfAnIdea = -3;
constexpr std::size_t kMostGuessesKept = 12;
constexpr double kMarkerBefore = 2.2;
constexpr double kMarkerAfter = 4.2;

// Highest first, each grown from a four-second maximum while it stays a third of the way up. A long
// one gives way to its core, if that stands out more.
std::vector<Stretch> FindStretches(const Familiarity& known) {
  const Series height = MeanAround(known.distance, 20);
  const Index count = std::ssize(height);
  std::vector<Index> centres;
  for (Index i = 0; i < count; ++i) {
    if (height[i] >= 1.15F * known.usual[i] + 0.005F) centres.push_back(i);
  }
  std::ranges::stable_sort(centres, std::greater(), [&](Index i) { return height[i]; });
  std::vector<bool> taken(count);
  const auto reach = [&](Index centre, float way_up, Index step) {
    const float edge = std::lerp(known.usual[centre], height[centre], way_up);
    std::pair<float, Index> best{-1e9F, centre};
    float gain = 0;
    for (Index i = centre;
         i >= 0 && i < count && std::abs(i - centre) < kLongestStretch && !taken[i]; i += step) {
      gain += std::min(known.distance[i], height[centre]) - edge;
      if (gain > best.first) best = {gain, i};
    }
    return best.second;
  };
  const auto worth = [&](const Stretch& stretch) {
    return StandingOutOf(known, stretch) *
           static_cast<double>(std::min<Index>(stretch.length(), 50));
  };
  std::vector<Stretch> stretches;
  for (const Index centre : centres) {
    if (taken[centre]) continue;
    const Stretch wide{reach(centre, 0.35F, -1), reach(centre, 0.35F, 1) + 1};
    const Stretch core{reach(centre, 0.65F, -1), reach(centre, 0.65F, 1) + 1};
    const bool is_the_core =
        wide.length() > 100 && core.length() >= kShortestStretch && worth(core) > worth(wide);
    stretches.push_back(is_the_core ? core : wide);
    std::fill(taken.begin() + std::max<Index>(0, wide.from - 20),
              taken.begin() + std::min(count, wide.to + 20), true);
  }
  return stretches;
}

struct Candidate {
  Stretch stretch;
  double evidence = 0;
  Sequel sequel = Sequel::kPlayedOn;
};

// The best first.
std::vector<Candidate> CandidatesIn(const Frames& frames, const Familiarity& known) {
  std::vector<Candidate> candidates;
  for (const Stretch& stretch : FindStretches(known)) {
    if (stretch.length() >= kShortestStretch && stretch.length() <= kLongestStretch &&
        stretch.from >= kApart && Mean(Part(known.paused, stretch.from, stretch.to)) <= 0.3)
      candidates.push_back(
          {stretch, EvidenceFor(frames, known, stretch), SequelOf(known, stretch)});
  }
  std::ranges::stable_sort(candidates, std::greater(), &Candidate::evidence);
  return candidates;
}

IdeaKind KindOf(const Candidate& candidate) {
  if (candidate.evidence <= kEvidenceOfAnIdea) return IdeaKind::kBestGuess;
  if (candidate.stretch.length() > kLongestNearMiss) return IdeaKind::kLongIdea;
  if (candidate.sequel == Sequel::kStopped) return IdeaKind::kEndedInAStop;
  if (candidate.sequel == Sequel::kMovedOn) return IdeaKind::kLedSomewhereNew;
  return candidate.evidence > 0 ? IdeaKind::kNearMiss : IdeaKind::kBestGuess;
}

// The seconds before a pause are never compared, so an idea that stops is taken to run up to it.
Index EndOf(const Familiarity& known, const Candidate& candidate) {
  const Index to = candidate.stretch.to;
  if (candidate.sequel != Sequel::kStopped) return to + kEdgeLoss;
  const auto after = Part(known.silent, to, to + 50);
  const auto silence = std::ranges::find(after, 1.0F);
  return to + std::max<Index>(0, silence - after.begin() - (silence == after.end() ? 3 : 7));
}

// Where what followed has settled into earlier material.
Index SettlingOf(const Familiarity& known, const Stretch& stretch) {
  const std::vector<Index> after = known.PlayingAfter(stretch.to);
  const double usual = known.DistanceBackOver(after);
  return kHalfWindow + *std::find_if(after.begin(), after.begin() + 39,
                                     [&](Index i) { return known.distance_back[i] <= usual; });
}

Idea IdeaOf(const Familiarity& known, const Candidate& candidate) {
  const auto [from, to] = candidate.stretch;
  const double inside = Mean(Part(known.distance, from, to));
  double weights = 0;
  double centre = 0;
  for (Index i = from; i < to; ++i) {
    const double weight =
        std::max(1e-6, std::min<double>(known.distance[i], inside) - known.usual[from]);
    weights += weight;
    centre += weight * static_cast<double>(i);
  }
  const auto seconds = [](Index frame) { return static_cast<double>(frame) / kFrameRate; };
  // Frames run a little past the playing.
  const Index end = std::min(EndOf(known, candidate), std::ssize(known.silent) - 3);
  const double evidence = candidate.evidence;
  return {
      seconds(from - kEdgeLoss),
      seconds(std::lround(centre / weights)),
      seconds(end),
      seconds(candidate.sequel == Sequel::kReturned ? SettlingOf(known, candidate.stretch) : end),
      std::round(500 + 500 * evidence / (std::abs(evidence) + 10)) / 1000,
      KindOf(candidate),
      candidate.sequel};
}

Frame KeysSummed(std::span<const Frame> frames) {
  Frame sum;
  for (const Frame& frame : frames)
    std::ranges::transform(sum.keys, frame.keys, sum.keys.begin(), std::plus());
  return sum;
}

// The best cosine of four seconds around one peak with any around the other.
double Likeness(const Frames& frames, const Idea& one, const Idea& other) {
  const auto product = [](std::span<const Frame> a, std::span<const Frame> b) {
    double sum = 0;
    for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i)
      sum += std::transform_reduce(a[i].keys.begin(), a[i].keys.end(), b[i].keys.begin(), 0.0F);
    return sum;
  };
  const auto here = Between(frames, one.peak - 2, one.peak + 2);
  const auto around = Between(frames, other.peak - 4, other.peak + 4);
  // Most pairs do not even use the same notes.
  const std::array<Frame, 1> ours = {KeysSummed(here)};
  const std::array<Frame, 1> theirs = {KeysSummed(around)};
  if (product(ours, theirs) < 0.8 * std::sqrt(product(ours, ours) * product(theirs, theirs)))
    return 0;
  const double energy = product(here, here);
  double best = 0;
  for (std::size_t shift = 0; shift + here.size() <= around.size(); ++shift) {
    const auto there = around.subspan(shift, here.size());
    best = std::max(best, product(here, there) / std::sqrt(energy * product(there, there) + 1e-30));
  }
  return best;
}

// The profile's reach is bounded, so an idea that returns much later is new to it both times.
void DropFarRepeats(const Frames& frames, const Familiarity& known, std::vector<Idea>& misses) {
  const std::vector<Idea> all = misses;
  std::erase_if(misses, [&](const Idea& miss) {
    const double as_alike_as_a_loop =
        0.97 - known.Scale() * known.usual[std::lround(miss.peak * kFrameRate)];
    return std::ranges::any_of(all, [&](const Idea& other) {
      return std::abs(other.peak - miss.peak) * kFrameRate > kReach &&
             Likeness(frames, miss, other) > std::max(0.85, as_alike_as_a_loop);
    });
  });
}

}  // namespace

Scores Scorer::Score(const Frames& frames, Source source) {
  if (frames.empty()) return {};
  const Familiarity known = comparer_.Compare(frames, source);
  Scores scores{CurvesOf(frames, known)};
  const auto recent = std::ssize(frames) - kReach;
  for (const Candidate& candidate : CandidatesIn(frames, known)) {
    const Idea idea = IdeaOf(known, candidate);
    const bool is_a_miss = idea.kind == IdeaKind::kNearMiss;
    // However many stronger guesses a long jam has had, its last minutes get theirs.
    const bool has_room =
        scores.guesses.size() < (candidate.stretch.to > recent ? 2 : 1) * kMostGuessesKept;
    const bool is_worth_hearing = candidate.evidence > kLeastEvidenceToGuess ||
                                  (scores.guesses.empty() && scores.excursions.empty());
    if ((is_a_miss || (has_room && is_worth_hearing)) &&
        !IsTransposed(frames, known, candidate.stretch))
      (is_a_miss ? scores.excursions : scores.guesses).push_back(idea);
  }
  DropFarRepeats(frames, known, scores.excursions);
  return scores;
}

std::vector<Idea> Unmarked(std::vector<Idea> ideas, const std::vector<double>& markers) {
  std::erase_if(ideas, [&](const Idea& miss) {
    return std::ranges::any_of(markers, [&](double at) {
      return at >= miss.approach - kMarkerBefore && at <= miss.abandon + kMarkerAfter;
    });
  });
  return ideas;
}

}  // namespace kept::jam

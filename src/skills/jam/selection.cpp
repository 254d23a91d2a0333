#include "jam/selection.h"

#include <charconv>
#include <cmath>

#include "core/error.h"
#include "core/text.h"

namespace kept::jam {
namespace {

// A peak moves a little as a live jam grows.
constexpr double kSameMomentSeconds = 3;
constexpr std::size_t kMostGuesses = 5;
constexpr double kRecentSeconds = 600;

std::optional<double> SecondsIn(std::string_view text) {
  double seconds = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), seconds);
  const bool is_a_time =
      error == std::errc() && end == text.end() && seconds >= 0 && seconds <= 2 * kMaxSeconds;
  return is_a_time ? std::optional(seconds) : std::nullopt;
}

std::optional<Idea> Near(const std::vector<Idea>& ideas, double peak) {
  const auto found = std::ranges::find_if(
      ideas, [&](const Idea& idea) { return std::abs(idea.peak - peak) <= kSameMomentSeconds; });
  return found == ideas.end() ? std::nullopt : std::optional(*found);
}

std::string IdOver(std::string_view prefix, const Span& span) {
  return fmt::format("{}_{:.2f}-{:.2f}", prefix, span.from, span.to);
}

// The one after `chosen`, which may have been marked since it was offered.
Idea After(const Idea& chosen, const std::vector<Idea>& all) {
  const auto is_it = [&](const Idea& idea) {
    return idea.kind == chosen.kind && (idea.kind == IdeaKind::kLastPlayed ||
                                        std::abs(idea.peak - chosen.peak) <= kSameMomentSeconds);
  };
  auto here = std::ranges::find_if(all, is_it);
  if (here == all.end()) return all.front();
  if (all.size() == 1)
    throw Error(Fault::kNotFound, "This jam has no other idea.").Spoken("There's no other one.");
  return ++here == all.end() ? all.front() : *here;
}

}  // namespace

Offers::Offers(const Frames& frames, const Scores& scores, const std::vector<Take>& takes,
               const std::vector<double>& markers)
    : scores_(scores),
      near_misses_(Unmarked(scores.excursions, markers)),
      guesses_(Unmarked(scores.guesses, markers)) {
  if (guesses_.size() > kMostGuesses) {
    // However long the jam, its latest guess is among them.
    const Idea latest = std::ranges::max(guesses_, {}, &Idea::peak);
    guesses_.resize(kMostGuesses);
    if (!Near(guesses_, latest.peak)) guesses_.back() = latest;
  }
  if (!takes.empty()) guesses_.push_back(LastPlayed(frames, takes.back().span));
}

std::vector<Idea> Offers::InOrder(double recent_from) const {
  std::vector<Idea> all = near_misses_;
  Append(all, guesses_);
  std::ranges::stable_partition(all, [&](const Idea& idea) {
    return idea.abandon >= recent_from && idea.kind != IdeaKind::kLastPlayed;
  });
  return all;
}

// A guess is named by its times, so that it can still be had once the scorer thinks otherwise.
std::optional<Idea> Offers::Find(std::string_view id) const {
  if (id == kLastPlayedId) {
    const bool has_one = !guesses_.empty() && guesses_.back().kind == IdeaKind::kLastPlayed;
    return has_one ? std::optional(guesses_.back()) : std::nullopt;
  }
  if (const auto peak = id.starts_with("nm_") ? SecondsIn(id.substr(3)) : std::nullopt) {
    const auto miss = Near(scores_.excursions, *peak);
    return miss ? miss : Near(scores_.guesses, *peak);
  }
  const auto named = SpanNamedBy(id);
  const double length = static_cast<double>(scores_.novelty.size() + 1) / kFrameRate;
  if (!named || named->from >= length) return std::nullopt;
  const Span span{named->from, std::min(named->to, length)};
  if (id.starts_with(kLastPlayedId)) return Idea::Over(span, IdeaKind::kLastPlayed);
  for (const Idea& guess : scores_.guesses) {
    if (IdOf(guess) == id) return guess;
  }
  return Idea::Over(span, IdeaKind::kPassage);
}

std::string IdOf(const Idea& idea) {
  if (idea.kind == IdeaKind::kNearMiss) return fmt::format("nm_{}", std::lround(idea.peak));
  if (idea.kind == IdeaKind::kPassage) return IdOf(idea.span());
  return IdOver(idea.kind == IdeaKind::kLastPlayed ? kLastPlayedId : "guess", idea.span());
}

std::string IdOf(const Span& passage) { return IdOver("part", passage); }

std::optional<Span> SpanNamedBy(std::string_view id) {
  const Texts parts = Split(id, '_');
  const bool has_times = parts.size() == 2 && Contains({kLastPlayedId, "guess", "part"}, parts[0]);
  const Texts times = Split(has_times ? parts[1] : "", '-');
  if (times.size() != 2) return std::nullopt;
  const auto from = SecondsIn(times[0]);
  const auto to = SecondsIn(times[1]);
  return from && to > from ? std::optional(Span{*from, *to}) : std::nullopt;
}

double RecentFrom(const Jam& jam) {
  return *jam.is_from_keyboard ? jam.last_sound - kRecentSeconds : 0;
}

Idea Select(const Jam& jam, const Offers& offers, const std::string& in_focus,
            const std::optional<std::string>& named, bool next) {
  const std::vector<Idea> all = offers.InOrder(RecentFrom(jam));
  const std::optional<Idea> chosen = offers.Find(named.value_or(in_focus));
  if (!chosen && named && *named != kLastPlayedId) {
    throw Error(Fault::kNotFound, "This jam has no near-miss or other idea {}.",
                Shorten(*named, 100))
        .Hint("list_near_misses gives them.");
  }
  if (chosen && !next) return *chosen;
  if (all.empty()) {
    throw Error(Fault::kNotFound, "Nothing has been played in this jam.")
        .Spoken("I haven't heard anything yet.");
  }
  return next ? After(chosen.value_or(all.front()), all) : all.front();
}

}  // namespace kept::jam

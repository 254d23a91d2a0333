#pragma once

// What a jam has to offer, and which of it a request is about.

#include "jam/engine/scorer.h"
#include "jam/engine/takes.h"
#include "jam/records.h"

namespace kept::jam {

class Offers {
 public:
  // `scores` must outlive it.
  Offers(const Frames& frames, const Scores& scores, const std::vector<Take>& takes,
         const std::vector<double>& markers);

  // Both leave out what is marked, and are best first.
  const std::vector<Idea>& near_misses() const { return near_misses_; }
  // The last of them is whatever was played last.
  const std::vector<Idea>& guesses() const { return guesses_; }
  // In the order in which they are offered. What ended before `recent_from` comes after the rest.
  std::vector<Idea> InOrder(double recent_from) const;

  // Marked or not. Nothing for an id that no idea of this jam could have.
  std::optional<Idea> Find(std::string_view id) const;

 private:
  const Scores& scores_;
  std::vector<Idea> near_misses_;
  std::vector<Idea> guesses_;
};

inline constexpr const char* kLastPlayedId = "last";

std::string IdOf(const Idea& idea);
std::string IdOf(const Span& passage);
// Of any id but a near-miss's, which names only its peak.
std::optional<Span> SpanNamedBy(std::string_view id);

// In a sitting of hours, "just now" is its last few minutes.
double RecentFrom(const Jam& jam);

// The named one, else the one in focus, else the first; with `next`, the one after that. Throws
// Error(kNotFound).
Idea Select(const Jam& jam, const Offers& offers, const std::string& in_focus,
            const std::optional<std::string>& named, bool next);

}  // namespace kept::jam

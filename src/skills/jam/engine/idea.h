#pragma once

#include "core/enum_names.h"

namespace kept::jam {

// In seconds from the start of a jam.
struct Span {
  double from = 0;
  double to = 0;

  double length() const { return to - from; }
  bool Holds(double at) const { return from <= at && at <= to; }
  bool operator==(const Span&) const = default;
};

// Only a near-miss is a finding. The next four are guesses, and the last two are simply what was
// asked for.
enum class IdeaKind {
  kNearMiss,
  kBestGuess,
  kEndedInAStop,
  kLedSomewhereNew,
  kLongIdea,
  kLastPlayed,
  kPassage
};
constexpr auto NamesOf(IdeaKind) {
  return Names("near_miss", "best_guess", "ended_in_a_stop", "led_somewhere_new", "long_idea",
               "last_played", "passage");
}

// What was measured to follow an idea. kPlayedOn claims nothing.
enum class Sequel { kReturned, kStopped, kMovedOn, kPlayedOn };
constexpr auto NamesOf(Sequel) { return Names("returned", "stopped", "moved_on", "played_on"); }

// In seconds, and a score from 0 to 1.
struct Idea {
  static Idea Over(const Span& span, IdeaKind kind) {
    return {span.from, (span.from + span.to) / 2, span.to, span.to, 0, kind, Sequel::kPlayedOn};
  }
  Span span() const { return {approach, abandon}; }

  double approach = 0;
  double peak = 0;
  double abandon = 0;
  double safe_loop = 0;  // where it is let go, unless earlier material follows
  double score = 0;
  IdeaKind kind = IdeaKind::kNearMiss;
  Sequel sequel = Sequel::kReturned;
};

}  // namespace kept::jam

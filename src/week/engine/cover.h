#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/binding.h"
#include "core/text.h"
#include "core/time_zone.h"

namespace kept::week {

// Whether a run is covered, as a function of what has happened to it. People are ids.

// What a yes is to.
struct Terms {
  Minute due = 0;
  std::string place;  // as the calendar writes it
  // What is to be done for whom and, where someone must stay, until when. Without it, anything.
  std::optional<std::string> task;

  bool operator==(const Terms& other) const {
    return due == other.due && place == other.place && (!task || !other.task || task == other.task);
  }
};
BOOST_DESCRIBE_STRUCT(Terms, (), (due, place, task))

enum class Happened {
  kAsked,
  kAssigned,
  kYes,
  kNo,
  kUnclear,
  kStoodDown,
  kNotSent,  // the ask or the stand-down with that action never left
  kDeaf,     // Kept cannot hear an answer to that ask
  kHearing,
  kMoved,  // with no terms, the run has gone
  kCollected,
  kFollowedUp,  // the duty with that key was done
};
constexpr auto NamesOf(Happened) {
  return Names("asked", "assigned", "yes", "no", "unclear", "stood_down", "not_sent", "deaf",
               "hearing", "moved", "collected", "followed_up");
}

// How a question was put.
struct Asking {
  std::string title;  // of the run
  std::string place;  // its key
  Minute lapses_at = 0;
  std::string plan_id;
  std::string via;
  std::string address;
  std::string code;   // the secret that an answer carries
  std::string delay;  // the key of the one that it was asked for, if any
  Texts then;         // whom an adult approved asking next
};
BOOST_DESCRIBE_STRUCT(Asking, (),
                      (title, place, lapses_at, plan_id, via, address, code, delay, then))

struct CoverFact {
  std::string run;
  Happened what = Happened::kAsked;
  std::string person;
  std::string action_id;  // of the ask, assignment or stand-down that it concerns
  Minute at = 0;
  std::optional<Terms> terms;
  std::optional<Asking> asking;
  Defaulted<std::string, "How an answer came."> heard;
  Defaulted<std::string, "An answer's id on its channel, or a duty's key."> key;
  Defaulted<bool, "An adult passed it on."> is_second_hand;
  Defaulted<Texts, "What an assigned adult was known to have then; of an ask, who was not free.">
      despite;
  std::optional<std::string> words;  // of an answer that was written
  std::int64_t number = 0;           // its place in the order of facts
};
BOOST_DESCRIBE_STRUCT(CoverFact, (),
                      (run, what, person, action_id, at, terms, asking, heard, key, is_second_hand,
                       despite, words))

// Followed up once a helper's yes has been taken back, as they are away. A later yes then stands.
inline std::string AwayKeyOf(const std::string& helper) { return "away " + helper; }

enum class Word { kNone, kYes, kNo, kUnclear };
constexpr auto NamesOf(Word) { return Names("none", "yes", "no", "unclear"); }

// One question to one person, or an adult's being put on the run.
struct Ask : Asking {
  bool IsAnswered() const { return answer == Word::kYes || answer == Word::kNo; }

  std::string person;
  std::string action_id;
  Terms terms;
  Minute at = 0;
  bool is_assignment = false;
  Texts despite;
  bool was_sent = true;
  bool is_current = true;  // they have not been asked again since

  Word answer = Word::kNone;
  std::string heard;
  std::string words;          // of that answer, where it was written
  std::string unclear_words;  // of a later one that was no clear yes or no
  bool is_second_hand = false;
  std::int64_t answered = 0;  // the number of that fact, and so for the next two
  std::int64_t unclear = 0;
  std::int64_t deaf = 0;
  bool stood_down = false;
  Texts answer_ids;  // those that their channel has given
};

struct Cover {
  // The latest question to them that went out; null when there is none.
  const Ask* Current(std::string_view person) const;
  const Ask* Find(std::string_view action_id) const;
  // They think that they may be needed.
  static bool Expects(const Ask& ask) {
    return ask.was_sent && ask.is_current && !ask.stood_down && ask.answer != Word::kNo;
  }
  // Their answer about the present time and place is still to come.
  bool Awaits(const Ask& ask) const {
    return Expects(ask) && ask.answer != Word::kYes && ask.terms == terms;
  }
  bool IsAwaited() const;
  // Whether the run is now at another time or place than was asked, whatever is to be done there.
  bool HasMovedSince(const Ask& ask) const {
    return Terms{ask.terms.due, ask.terms.place} != terms;
  }
  // The run's, or once it has gone, those that were last asked. Someone must have been asked.
  const Terms& LastTerms() const { return terms ? *terms : asks.back().terms; }
  // An adult undid the question, and with it the turns that were to follow.
  bool WasTakenBack(const Ask& ask) const {
    return ask.stood_down && ask.delay.empty() &&
           (change.number == 0 || change.by == Happened::kStoodDown);
  }

  std::string run;
  std::optional<Terms> terms;  // nothing once the run has gone
  std::vector<Ask> asks;
  std::string on;  // whose latest word is yes to those terms, and who has not been stood down
  Texts refused;   // whose latest word is no, to about this time
  std::string collected_by;
  std::pair<std::string, std::string> collected_in;  // the plan and the action that noted it
  Texts followed_up;

  // The last time that `on` changed.
  struct Change {
    std::int64_t number = 0;
    Happened by = Happened::kAsked;
    std::string from;
    bool is_return = false;  // they said yes after being stood down
  } change;
  std::int64_t moved = 0;
};

// `facts` are one run's, in order.
Cover CoverOf(std::span<const CoverFact> facts);
// With a move to `present` that is not yet among them.
Cover CoverOf(std::vector<CoverFact> facts, const std::optional<Terms>& present);

}  // namespace kept::week

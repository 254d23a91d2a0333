#pragma once

#include <map>
#include <memory>

#include "week/engine/cover.h"
#include "week/engine/reader.h"

namespace kept::week {

// Some days of a household's life: how each person's day is, the children's runs, and the problems
// among them. Drawing it is pure. People are ids.

struct PersonDay {
  bool IsGoneAt(Minute from, Minute to) const { return gone_from < to && from < gone_until; }

  DayState state = DayState::kUsual;
  const Entry* cause = nullptr;  // null when someone said so
  std::optional<int> time;       // as in SaidDays
  std::optional<int> minutes;
  // On the first and last day of a trip they may be gone for only a part of it.
  Minute gone_from = 0;
  Minute gone_until = 0;
  bool is_edge = false;  // and nothing says which part
  bool works_at_home = false;
};

enum class RunKind { kTake, kFetch, kCare };
constexpr auto NamesOf(RunKind) { return Names("take", "fetch", "care"); }

enum class RunStatus { kOpen, kAsked, kNamed, kAssigned, kAgreed, kCollected };
constexpr auto NamesOf(RunStatus) {
  return Names("open", "asked", "named", "assigned", "agreed", "collected");
}

enum class Hindrance {
  kNone,
  kTooFar,
  kCannotMake,
  kDelayed,
  kAway,
  kSick,
  kBusy,
  kSaidNo,
  kOtherRun,
  kNoCar
};

constexpr auto NamesOf(Hindrance) {
  return Names("none", "too_far", "cannot_make", "delayed", "away", "sick", "busy", "said_no",
               "other_run", "no_car");
}

// Whether an adult can do a run.
struct Chance {
  // As the calendar stands, whatever delays they have.
  bool IsFree() const { return hindrance <= Hindrance::kDelayed; }
  // For CoverFact::despite.
  std::string Key() const;

  std::string who;
  Hindrance hindrance = Hindrance::kNone;
  const Entry* with = nullptr;
};

struct Run {
  bool IsStaffed() const { return !on.empty() || status == RunStatus::kCollected; }
  // It is an event of its own, and not one that an activity, a routine or the day implies.
  bool IsAnEvent() const {
    return entry != nullptr && (entry->IsRun() || entry->sense == Sense::kNeedsCare);
  }
  bool IsToAnActivity() const { return entry != nullptr && entry->sense == Sense::kActivity; }
  Terms terms() const;
  // Null for a helper.
  const Chance* ChanceOf(std::string_view adult) const;

  std::string id;  // a pickup's is its event's, unless it has succeeded another run
  RunKind kind = RunKind::kFetch;
  const Entry* entry = nullptr;  // the pickup, activity or school notice behind it
  std::string outing;            // or the routine's departure
  Texts children;
  Minute due = 0;
  Minute until = 0;  // when whoever does it is free again
  std::string place;
  std::string named;
  const Entry* replaces = nullptr;  // the usual pickup or drop-off
  bool has_gap = false;             // of care: the adults cannot share it out

  std::vector<Chance> adults;
  Cover cover;
  RunStatus status = RunStatus::kOpen;
  std::string on;
  Texts could;                  // who else might, the fairest first
  bool is_delayed = false;      // a delay reaches an adult who would do it
  bool is_helper_away = false;  // though they said yes
};

Texts IdsOf(const std::vector<const Run*>& runs);

enum class ProblemKind { kNobodyFree, kClash };
constexpr auto NamesOf(ProblemKind) { return Names("nobody_free", "clash"); }

struct Problem {
  // A delay, or a question that has gone out, has notices of its own.
  bool IsInHand() const;
  // "It's fine" holds until the time changes, or someone is asked after all.
  std::string DismissalKey() const;

  std::string id;  // the same for as long as it concerns the same events on the same day
  ProblemKind kind = ProblemKind::kNobodyFree;
  Minute start = 0;
  Minute end = 0;
  std::vector<const Run*> runs;
  // Of a clash between events. With `is_away` the second, if any, is the trip.
  std::vector<const Entry*> entries;
  Texts people;
  bool is_away = false;
  bool is_dismissed = false;
  bool is_of_a_delay = false;  // one of its events is known to run late
};

struct Materials {
  std::unique_ptr<const Reader> reader;
  Minute now = 0;
  Date first;
  Date last;
  std::optional<int> cars;
  Texts backups;  // the helpers who may be asked, the nearest first
  std::vector<Event> events;
  std::vector<Event> flights;  // from around those days, to tell a trip by
  std::vector<SaidDays> said;
  std::map<std::string, std::vector<CoverFact>> covers;  // by run
  Texts moved_away;  // those of their runs whose event is now on another day
  Texts dismissed;
};

// Its parts point into one another, so it is only ever moved.
struct Picture {
  const PersonDay& DayOf(const std::string& person, Date date) const;
  const Run* FindRun(std::string_view id) const;
  const Entry* FindEntry(std::string_view event_id) const;
  // The problem that a run is part of; null when it has none.
  const Problem* ProblemOf(const Run& run) const;

  std::unique_ptr<const Reader> reader;
  Date first;
  Date last;
  std::vector<Entry> entries;  // by start
  std::vector<Entry> flights;
  std::map<Date, std::map<std::string, PersonDay>> days;
  std::vector<Run> runs;          // by time
  std::vector<Problem> problems;  // those that are not over, by time
};

// The same event in two calendars counts once. "Busy" in two people's own is two things.
void MarkCopies(std::vector<Entry>& entries);
// With no runs or problems.
Picture DrawDays(Materials& materials);
Picture Draw(Materials materials);

bool IsSchoolDay(Date date);

// The event that a run is of, or nothing; and else the date that its id holds.
std::string EventOfRun(std::string_view run_id);
std::optional<Date> DateOfRun(std::string_view run_id);

}  // namespace kept::week

#pragma once

#include "week/engine/cover.h"

namespace kept::week {

// What a run's cover calls for now.

enum class Task {
  kTellUnclear,
  kTellCovered,
  kTellLost,
  kTellDeaf,
  kStandDown,  // one whom the run does not depend on
  kRelease,    // one who has said yes to a run that is no longer needed; an adult always approves
  kAskAgain,   // about the new time or place
  kSendAgain,
  kAskNext,  // after this one
  kRaiseAlarm,
  kRemind,
};

struct Duty {
  Task task;
  const Ask* ask = nullptr;  // whom it concerns
  std::string key;           // it is done once under this
};

struct Timing {
  Minute now = 0;
  bool is_needed = true;  // false once the delay that it was asked for no longer reaches it
  int answer_minutes = 0;
  int furthest_helper = 0;     // minutes away
  bool next_runs_out = false;  // the next helper must be asked now, or not at all
  Minute remind_at = 0;
};

// How long an answer is waited for: a sixth of the time that was left, and at most half a day.
int PatienceFor(const Ask& ask, int answer_minutes);
// When the adults must hear that nobody has agreed.
Minute LastCall(Minute due, int furthest_helper);

// Those that have not been followed up. They point into `cover`.
std::vector<Duty> DutiesOf(const Cover& cover, const Timing& timing);

// Whether a note that stands this person down may still go.
bool MayStandDown(const Cover& cover, const std::string& person, bool is_needed);

// Why someone's yes is missing.
enum class Silence { kNotSent, kRefused, kCannotHear, kNoAnswer };
Silence SilenceOf(const Ask& ask);

}  // namespace kept::week

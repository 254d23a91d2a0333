#pragma once

#include "recovery/records.h"

namespace kept::recovery {

struct Delay {
  DisruptionKind kind = DisruptionKind::kCommuteDelay;
  std::string who;
  int minutes = 0;
  std::string subject;  // a commitment's id, where it is known
  std::string source;
  std::string reported_by;
  bool is_for_subject = false;  // on the way to the subject, and that late for it
};

// Places a delay in the day: what runs late, who is held, where, and from when. Throws
// Error(kNotFound) when the calendar has no such flight or delivery.
Situation Locate(const Day& day, const Delay& delay);

}  // namespace kept::recovery

#pragma once

#include "departure/engine/day/day.h"

namespace kept::departure {

struct Changes {
  Field<std::optional<std::string>, "HH:MM. Sets the demo's clock; elsewhere makes this a what-if.">
      now;
  Field<std::optional<std::string>, "When to leave today, as HH:MM."> deadline;
  Field<std::optional<std::string>, "When to begin today, as HH:MM."> start;
  Defaulted<Texts, "Ids of tasks that are finished.", 0, kMaxTasks> done;
  Defaulted<Texts, "Ids of tasks that have just begun.", 0, kMaxTasks> started;
  Defaulted<Texts, "Ids of tasks that are still to do, whatever was said or assumed.", 0, kMaxTasks>
      not_done;
  Defaulted<std::vector<BlockText>, "Who or what is busy, and until when.", 0, kMaxBlocks> blocks;
  Defaulted<Texts, "People or things that are free again now.", 0, kMaxResources> unblock;
  Defaulted<bool, "Everyone has left, which closes the morning."> left;
  Defaulted<std::vector<Edit>, "Changes to tasks, for today only.", 0, 256> edits;

  // It only says how things stand, and decides nothing.
  bool IsReport() const { return !*now && !*deadline && !*start && edits->empty(); }
};
BOOST_DESCRIBE_STRUCT(Changes, (),
                      (now, deadline, start, done, started, not_done, blocks, unblock, left, edits))

// The time that `changes.now` names, near the day's deadline. Throws Error(kInvalid).
std::optional<Minute> GivenNow(const Day& day, const std::optional<std::string>& now,
                               const std::string& place);

// Makes the changes as of `now`, and says each in a sentence. Throws Error(kInvalid), naming the
// place, after which the day must be thrown away.
Texts ChangeDay(Day& day, const Changes& changes, Minute now);

}  // namespace kept::departure

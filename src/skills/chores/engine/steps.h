#pragma once

// From what was asked to the steps that do it. Pure.

#include "chores/engine/recurrence.h"
#include "household/records.h"
#include "language/reading.h"

namespace kept::chores {

// What a planner may know of the household.
struct Surroundings {
  struct PastBackup {
    std::string source;
    std::string destination;
  };
  std::vector<Folder> granted;
  std::vector<Folder> off_site;     // each with a backup's destination for its path
  std::vector<Folder> below;        // directly inside a granted folder, whose id they have
  std::vector<PastBackup> backups;  // most recent first
  std::vector<std::string> empty;   // granted folders with nothing in them
};

// Besides the executors, a plan may ask for this, which acts on earlier work.
inline constexpr const char* kUndoLast = "undo";

struct PlannedStep {
  std::string action;
  Json args;
};
BOOST_DESCRIBE_STRUCT(PlannedStep, (), (action, args))

// For words that fit both paths.
Error EitherFolder(const std::string& one, const std::string& other);

// Adds those of a reading that has no doubt. Throws Error(kInvalid) where the household has no
// folder or disk for it.
void AddSteps(const language::Reading& reading, const Surroundings& around,
              std::vector<PlannedStep>& steps);
// Nothing for one that does not repeat.
std::optional<Recurrence> RecurrenceOf(const language::Reading& reading);

// Where the files of `source` land: where they did last time, or else in a folder of its name
// on the backup disk. `chosen` narrows both.
std::string DestinationFor(const Folder& source, const std::optional<Folder>& chosen,
                           const Surroundings& around);

}  // namespace kept::chores

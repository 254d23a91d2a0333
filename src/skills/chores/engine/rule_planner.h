#pragma once

#include <string>
#include <vector>

#include "core/binding.h"
#include "core/time_zone.h"
#include "household/records.h"

namespace kept::chores {

// What a planner may know of the household.
struct Surroundings {
  struct PastBackup {
    std::string source;
    std::string destination;
  };
  std::vector<Folder> granted;
  std::vector<Folder> below;        // directly inside a granted folder, whose id they have
  std::vector<PastBackup> backups;  // most recent first
  std::vector<std::string> empty;   // granted folders with nothing in them
  Date today;
};

// Besides the executors, a plan may ask for these, which act on earlier work.
inline constexpr const char* kUndoLast = "undo";
inline constexpr const char* kCheckBackup = "check_backup";

struct PlannedStep {
  std::string action;
  Json args;
};
BOOST_DESCRIBE_STRUCT(PlannedStep, (), (action, args))

// Plans all of a task or none of it, by fixed phrases. It guesses nothing, so a negation or an
// exception matches no phrase. Throws Error, saying what was not understood.
std::vector<PlannedStep> PlanByRules(const std::string& task, const Surroundings& surroundings);

}  // namespace kept::chores

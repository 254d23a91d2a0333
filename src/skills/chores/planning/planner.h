#pragma once

#include <string>
#include <vector>

#include "core/json.h"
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
};

// Besides the executors, a plan may ask for these, which act on earlier work.
inline constexpr const char* kUndoLast = "undo";
inline constexpr const char* kCheckBackup = "check_backup";

struct PlannedStep {
  std::string action;
  Json args;
};

// Turns plain words into steps. They are validated like any client's, and can only propose.
class Planner {
 public:
  virtual ~Planner() = default;

  // All of the task or none of it: throws Error, saying what was not understood.
  virtual std::vector<PlannedStep> Plan(const std::string& task,
                                        const Surroundings& surroundings) const = 0;
};

// Plans by fixed phrases. It guesses nothing, so a negation or an exception matches no phrase.
class RulePlanner final : public Planner {
 public:
  std::vector<PlannedStep> Plan(const std::string& task,
                                const Surroundings& surroundings) const override;
};

}  // namespace kept::chores

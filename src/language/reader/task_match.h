#pragma once

#include "language/reader/clause.h"

namespace kept::language {

struct TaskMatch {
  // Those of the routine's tasks that have its label.
  std::vector<const Task*> Tasks() const;
  Texts Owners() const;

  const Routine* routine = nullptr;
  std::string label;
  int at = 0;                  // the token that says it most plainly
  bool names_someone = false;  // its label does
  Texts rivals;                // labels that fit as well
};

// Each task that the clause names, in order, of the first routine that has any. `people` are whom
// it is about. Takes their words.
std::vector<TaskMatch> TakeTasks(Clause& clause, const Texts& people);

// Everyone has their own, so one person's is not done by another.
bool IsPersonal(const std::string& label);
// It may be done the night before.
bool IsPreparation(const std::string& label);

}  // namespace kept::language

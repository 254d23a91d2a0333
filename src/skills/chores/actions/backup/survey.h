#pragma once

// What differs between a folder and its catalogue. It writes nothing.

#include "chores/actions/backup/errands.h"
#include "chores/catalogue/index.h"
#include "chores/chore.h"

namespace kept::chores {

struct SurveyOrder {
  int source = -1;
  int copy = -1;  // none for an off-site backup
  NameRules rules;
};

struct Surveyed {
  Extent found;
  Extent unchanged;  // neither they nor their copies were touched
  std::int64_t files_before = 0;
  std::int64_t links = 0;
  std::int64_t stored_otherwise = 0;
};

// Looks at every file and its copy, reading none, and adds an errand for each that needs one.
Surveyed SurveyFolder(const Workshop& shop, const SurveyOrder& order, const Index& index,
                      Errands& errands, const Work& work);

// Reads the files of these errands, and notes each one's hash with the stamp that it had. One that
// cannot be read, or changes meanwhile, is left without.
void HashSources(Disk& disk, int source, std::span<Errand> errands, const Work& work);

// Pairs each new file with one of the same content that has gone.
void FindRenames(Disk& disk, int source, Errands& errands, const Work& work);

}  // namespace kept::chores

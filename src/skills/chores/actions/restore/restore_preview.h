#pragma once

#include "chores/actions/restore/restore_terms.h"

namespace kept::chores {

// A part of a restore, before it is put in words.
struct Choice {
  const Catalogue* catalogue = nullptr;
  std::string root;
  RunNumber run = 0;
  std::vector<Pick> picks;
};

// How the first few thousand files of a choice compare with what is there now, by size and time.
struct Comparison {
  std::int64_t missing = 0;
  std::int64_t different = 0;
  std::int64_t same = 0;
  bool is_complete = true;
  std::vector<Json> examples;

  bool FindsNothingToDo() const { return is_complete && missing + different == 0; }
};
Comparison Compare(const Choice& choice);

// Allowing for a clock that was wrong.
Instant TimeOfRun(const Workshop& shop, const Index& index, RunNumber number);

struct RestoreManner {
  std::string household;
  Reach reach = Reach::kGranted;
  bool replace = false;
  Texts notes;
};

// Its one pick is a file, which takes a free name that `taken` does not hold either.
Draft DraftFileRestore(const Workshop& shop, const RestoreManner& manner, Choice choice,
                       std::set<std::string>& taken);
// Any number of files and folders, under one approval.
Draft DraftManyRestore(const Workshop& shop, const RestoreManner& manner, const std::string& name,
                       const std::vector<Choice>& choices);

}  // namespace kept::chores

#pragma once

#include "chores/actions/tidy/tidy_plan.h"
#include "chores/chore.h"
#include "chores/files/problems.h"

namespace kept::chores {

Json EntryOf(const Move& move);
Move MoveIn(const Json& entry);

std::vector<TopEntry> ListTop(int root);

// Where a move stands, going by the folder alone, so that it can be told after a crash.
enum class Standing {
  kReady,    // the file is at its old name as previewed, and the new name is free
  kBlocked,  // the same, but the new name is taken
  kDone,     // it is at its new name
  kChanged,  // it has been edited since
  kGone,
};
Standing StandingOf(int root, const Move& move);

struct MoveReport {
  std::int64_t moved = 0;
  Problems problems;
  bool stopped = false;
  Json before;
  Json after;
  std::optional<Manifest> files;
  Manifest entries;  // each move, then the listings before and after
};

// Hashes and moves each file, overwriting nothing. One that cannot be moved stays where it is.
// Afterwards those of `remove_if_empty` that are empty are removed.
MoveReport RunMoves(const Workshop& shop, const std::string& household, int root,
                    const std::vector<Move>& moves, const std::vector<std::string>& remove_if_empty,
                    const Work& work);

}  // namespace kept::chores

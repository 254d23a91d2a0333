#pragma once

// Puts versions back from whichever backup has a good copy of each.

#include "chores/actions/restore/wants.h"
#include "chores/chore.h"
#include "chores/chores_store.h"

namespace kept::chores {

struct RestoreOrder {
  std::string household;
  int root = -1;
  int scratch = -1;                // on the same disk
  std::vector<BackupSet> backups;  // tried in this order, off-site ones last
  RunNumber run = 0;               // of the first, which saves fetching from many snapshots
  // Below the root: where what has a wanted name is kept. Without it, nothing is replaced, and what
  // is restored comes back beside it.
  std::string replaced_into;
  std::string activity;
};

enum class Landing { kRestored, kAlreadyThere, kBeside, kReplaced, kFailed };
constexpr auto NamesOf(Landing) {
  return Names("restored", "already_there", "beside", "replaced", "failed");
}

struct Landed {
  Landing landing = Landing::kFailed;
  std::string path;  // below the root
  Version version;
  std::string stamp;
  std::string reason;  // of a failure
};

// `tell` hears of each file and link once, and of each folder that fails, from one thread at a
// time. A file that is there already, with the right bytes, is left; so running it again carries
// on.
void RunRestore(const Workshop& shop, const RestoreOrder& order, Wants& wants,
                const std::function<void(const Landed&)>& tell, const Work& work);

// "notes (restored).txt", and then "notes (restored 2).txt".
std::string RestoredName(std::string_view name, int n);

}  // namespace kept::chores

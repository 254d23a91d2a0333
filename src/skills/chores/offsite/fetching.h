#pragma once

#include "chores/catalogue/catalogue.h"
#include "chores/offsite/repository.h"

namespace kept::chores {

// Brings files' contents out of an off-site backup, in as few passes of restic as it can.
class Fetcher {
 public:
  // The snapshot of `run` is tried first, for all that it holds.
  Fetcher(const Workshop& shop, std::string household, const Catalogue& catalogue, RunNumber run,
          const Work& work);

  // One that this backup never held is passed over.
  void Add(const std::string& sha256);
  bool Has(const std::string& sha256);

  // Each arrives as a file that is named by its hash. Throws Error for the first trouble, once it
  // has tried all that it can.
  void FetchInto(int folder, const std::function<void(std::int64_t)>& on_piece);

 private:
  Texts SnapshotsWith(const Version& version) const;
  void FetchFrom(const Repository& repository, int round, const std::string& snapshot, int folder,
                 const std::function<void(std::int64_t)>& on_piece);

  const Workshop& shop_;
  const std::string household_;
  const Catalogue& catalogue_;
  const RunNumber run_;
  const Work& work_;
  const std::vector<Run> runs_;
  Connection db_{""};
};

}  // namespace kept::chores

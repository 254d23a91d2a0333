#pragma once

#include "chores/files/disk.h"
#include "household/households.h"
#include "ledger/action_kind.h"

namespace kept::chores {

// What every chore works with. It outlives them all.
struct Workshop {
  Database& database;
  Households& households;
  const Manifests& manifests;
  const Clock& clock;
  Disk& disk;

  // Opens a path that was resolved earlier, if it is still in reach and still leads to itself.
  Fd Open(const std::string& household, const std::string& real_path,
          Reach reach = Reach::kGranted) const;
  void RequireInReach(const std::string& household, const std::string& real_path,
                      Reach reach) const;

  // Resolves a path as a caller gave it. Throws Error unless it is a granted folder that exists.
  std::string ExistingFolder(const std::string& household, const std::string& path) const;

  Identity DataFolder() const;
};

struct StepRequest {
  std::string household;
  Json args;
  std::string place;  // where the args are in the call, for messages
  Reach reach = Reach::kGranted;
};

// A kind of action that `run_task` can be asked for.
class Chore : public ActionKind {
 public:
  explicit Chore(const Workshop& workshop) : shop_(workshop) {}

  // What would be done, changing nothing. A fault in the request is thrown as Error(kInvalid,
  // kNotFound or kForbidden) and refused; any other Error ends in a failed receipt.
  virtual std::vector<Draft> Preview(const StepRequest& request) = 0;

 protected:
  const Workshop& shop_;
};

}  // namespace kept::chores

#pragma once

#include "chores/files/disk.h"
#include "household/folders.h"
#include "household/households.h"
#include "household/settings.h"
#include "ledger/ledger.h"

namespace kept::chores {

// What every chore works with. It outlives them all.
struct Workshop {
  Database& database;
  const Households& households;
  const Folders& folders;
  const Settings& settings;
  Ledger& ledger;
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
  TimeZone ZoneOf(const std::string& household) const { return households.Get(household).zone; }
};

struct StepRequest {
  std::string household;
  Json args;
  std::string place;  // where the args are in the call, for messages
  Reach reach = Reach::kGranted;
  Work work;  // for a preview that must first read a disk's catalogue
};

// A kind of action that `run_task` can be asked for.
class Chore : public ActionKind {
 public:
  // `the_arguments` are as "path, by?: kind|date", and empty for a step that only plain words plan.
  Chore(const Workshop& workshop, std::string the_name, std::string the_arguments)
      : step_name(std::move(the_name)), arguments(std::move(the_arguments)), shop_(workshop) {}

  Audience audience() const final { return Audience::kRequesterInOutline; }

  // What would be done, changing nothing. A fault in the request is thrown as Error(kInvalid,
  // kNotFound or kForbidden) and refused; any other Error ends in a failed receipt.
  virtual std::vector<Draft> Preview(const StepRequest& request) = 0;

  const std::string step_name;
  const std::string arguments;

 protected:
  const Workshop& shop_;
};

// Each step's file defines one, and chores.cpp lists them.
using ChoreMaker = std::shared_ptr<Chore>(const Workshop&);

}  // namespace kept::chores

#pragma once

#include "chores/catalogue/change.h"
#include "chores/files/conveyor.h"
#include "ledger/manifests.h"
#include "store/connection.h"

namespace kept::chores {

struct Want {
  Version version;
  std::string to;          // below the root
  bool is_exact = false;   // it comes back under that name, or not at all
  std::string reason;      // why it has not yet
  std::string other_name;  // where a file that it shares its content with has landed
};

// What a restore is to put back, in a temporary database, so that memory does not grow with it.
class Wants {
 public:
  Wants();

  // A file whose mode is -1 takes the time and mode of the copy that it comes from.
  void Add(const Version& version, const std::string& to, bool is_exact = false);
  Extent Files();

  // Those still wanted, in order of path. Of a file's several names, the first comes with the files
  // and the rest with `other_names`.
  void ForEach(EntryType type, bool other_names, const std::function<void(Want&)>& visit);
  // These may be called from another thread, during ForEach.
  void Settle(const Want& want, const std::string& landed_as);
  void Postpone(const Want& want);
  bool Has(const std::string& to);
  bool IsWanted(const std::string& sha256);

  // In order of the path that each file landed as.
  void ListLanded(const ListedFile& list);

 private:
  std::mutex mutex_;
  Connection db_{""};
};

}  // namespace kept::chores

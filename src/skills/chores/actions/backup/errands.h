#pragma once

#include "chores/catalogue/change.h"
#include "chores/files/conveyor.h"
#include "store/connection.h"

namespace kept::chores {

// What a path of the source calls for.
enum class Need {
  kNew,
  kSuspect,  // it was touched, and has its old size
  kChanged,
  kRecopy,  // it is as it was, or it is its copy that was touched
  kRenamed,
  kOtherName,  // of a file that is copied before it
  kGone,
  kRenamedAway,
  kFolder,
  kLink,
  kSkip,
  kFail,
  kHeld,
};

struct Errand {
  Need need = Need::kNew;
  Version version;  // as the source has it; its hash is there once it is known. Or what has gone
  std::string was_sha256;  // of the file that the catalogue has at this path
  std::string note;        // why it is skipped or fails; for a rename, where its copy is
  std::int64_t number = 0;
};

// A run's list of work, in a temporary database, so that memory does not grow with it.
class Errands {
 public:
  Errands();

  void Add(const Errand& errand);
  // Its need, hash, stamp, earlier name and note.
  void Update(const Errand& errand);
  // In order of path, a few hundred at a time. The visit may update them.
  void ForEachPage(Need need, const std::function<void(std::vector<Errand>&)>& visit);
  void ForEach(Need need, const std::function<void(Errand&)>& visit);
  // Of files, and of the links that take a file's place.
  Extent Sum(Need need);

  Connection& db() { return db_; }

 private:
  Connection db_{""};
};

}  // namespace kept::chores

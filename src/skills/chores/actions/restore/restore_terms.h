#pragma once

#include "chores/catalogue/catalogue.h"

namespace kept::chores {

// One file, or one folder with all that is in it.
struct Pick {
  std::string path;       // in the backup; a folder's ends in a slash, or is empty for everything
  std::string to;         // the same, below the root
  std::string sha256;     // of the one version of a file that is meant
  RunNumber gone_in = 0;  // if only the files that went in this run are meant

  static Pick In(const Json& stored);
  Json Stored() const;
  bool IsFolder() const { return sha256.empty(); }
};

// What comes from one backup, and goes below one folder.
struct RestorePart {
  std::string backup;
  std::string marker;
  std::string root;
  RunNumber run = 0;
  std::vector<Json> picks;  // names need not be UTF-8
};
BOOST_DESCRIBE_STRUCT(RestorePart, (), (backup, marker, root, run, picks))

struct RestoreTerms {
  std::vector<RestorePart> parts;
  std::string name;  // of what is restored, to be spoken
  Reach reach = Reach::kGranted;
  bool replace = false;
};
BOOST_DESCRIBE_STRUCT(RestoreTerms, (), (parts, name, reach, replace))

// A version, with where it goes. A visit that returns false is the last.
using VisitPicked = std::function<bool(const Version&, const std::string& to)>;
void ForEachPicked(const Index& index, RunNumber run, const Pick& pick, const VisitPicked& visit);

// Throws Error(kInvalid) for a file.
std::string FolderToRestoreInto(const Workshop& shop, const StepRequest& request,
                                const std::string& path);

// What the arguments ask for, with a preview of each.
std::vector<Draft> DraftRestores(const Workshop& shop, const StepRequest& request);
Draft DraftRestoreFromDisk(const Workshop& shop, const StepRequest& request);

}  // namespace kept::chores

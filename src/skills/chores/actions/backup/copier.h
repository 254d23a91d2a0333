#pragma once

#include "chores/actions/backup/tally.h"
#include "chores/catalogue/destination.h"

namespace kept::chores {

// One file of the source on its way into the backup.
struct Parcel {
  Errand errand;
  std::shared_ptr<const Fd> source_folder;
  std::shared_ptr<const Fd> copy_folder;
  std::string other_name;  // the place of a copy that this can be a hard link to

  Fate fate = Fate::kPending;
  std::string reason;
  Staged staged;
  bool is_linked = false;
  bool is_name_taken = false;
  std::optional<Moved> aside;      // where what has its name is to go
  bool is_aside_recorded = false;  // a damaged copy of the same version is not
  bool kept_older = false;

  std::int64_t Bytes() const { return errand.version.bytes; }
};

// Brings one file's copy up to date. Different parcels may be worked on at once.
class Copier {
 public:
  Copier(Disk& disk, int source, const Destination& destination, Stager& stager, const Work& work)
      : disk_(disk),
        source_medium_(MediumOf(source)),
        destination_(destination),
        stager_(stager),
        work_(work) {}

  // Settles the parcel's fate, or leaves it pending with a staged file.
  void Stage(Parcel& parcel) const;
  // Reads a staged file back and, if it matches, gives it its name.
  void Place(Parcel& parcel) const;

 private:
  bool Attempt(Parcel& parcel, const std::optional<FileStatus>& copy) const;
  bool MatchesExistingCopy(Parcel& parcel, const FileStatus& source) const;

  Disk& disk_;
  const Medium source_medium_;
  const Destination& destination_;
  Stager& stager_;
  const Work& work_;
};

}  // namespace kept::chores

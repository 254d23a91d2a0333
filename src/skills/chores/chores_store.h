#pragma once

#include <functional>

#include "core/clock.h"
#include "household/folders.h"
#include "ledger/manifests.h"
#include "store/database.h"

namespace kept::chores {

// How the destination of a backup starts when restic holds it; an off-site place's id follows.
inline constexpr std::string_view kOffSitePrefix = "restic:";
// In the data folder. An off-site backup has no other catalogue, so its index is told apart.
inline constexpr const char* kIndexFolder = "catalogues";
inline constexpr const char* kOffSiteIndexEnding = ".offsite.db";

// One folder's backup on one enrolled disk, or at one off-site place.
struct BackupSet {
  std::int64_t id = 0;
  std::string source;
  std::string destination;
  std::string marker;
  std::int64_t files = 0;  // at the last run that ended
  std::string receipt_id;  // of that run
  Instant last_run;
  bool unfinished = false;  // the last run did not end, or left files out
  Reach reach = Reach::kGranted;

  bool IsOffSite() const { return destination.starts_with(kOffSitePrefix); }
};

// One version of one file, as 0.1.0 remembered it. It goes once its disk has a catalogue.
struct OldCopy {
  std::string path;
  std::string sha256;
  std::string stored_path;
  std::int64_t bytes = 0;
  std::int64_t modified_ns = 0;
  std::int64_t backed_up_ms = 0;
  std::string source_stamp;
  std::string copy_stamp;
};

struct PastSnapshot {
  Manifest entries;
  Instant taken_at;
};

namespace chores_store {

Schema Tables();

struct Enrolment {
  std::string path;
  std::string marker;
  std::int64_t device = 0;  // when it was enrolled
};
std::vector<Enrolment> ListEnrolments(Connection& db, std::string_view household);
void Enrol(Connection& db, std::string_view household, const Enrolment& enrolment);

// The last to have run comes first, whatever the clock said.
std::vector<BackupSet> ListBackupSets(Connection& db, std::string_view household);
// The set's id; it is made if it is new.
std::int64_t OpenBackupSet(Connection& db, std::string_view household, const BackupSet& set);
void RecordBackupRun(Connection& db, const BackupSet& set);

// Its enrolment goes too, unless another set shares it.
void ForgetBackupSet(Connection& db, std::string_view household, const BackupSet& set);

// Of those that lie within `from`.
void MoveDestinations(Connection& db, std::string_view household, std::string_view from,
                      std::string_view to);

void ForEachOldCopy(Connection& db, std::string_view marker,
                    const std::function<void(const OldCopy&)>& visit);
void ForgetOldCopies(Connection& db, std::string_view marker);

std::optional<PastSnapshot> GetSnapshot(Connection& db, std::string_view household,
                                        std::string_view path);
void SaveSnapshot(Connection& db, std::string_view household, std::string_view path,
                  const PastSnapshot& snapshot);

}  // namespace chores_store
}  // namespace kept::chores

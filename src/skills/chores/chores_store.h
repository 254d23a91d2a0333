#pragma once

#include <functional>

#include "core/clock.h"
#include "ledger/manifests.h"
#include "store/database.h"

namespace kept::chores {

// One folder's backup on one enrolled disk.
struct BackupSet {
  std::int64_t id = 0;
  std::string source;
  std::string destination;
  std::string marker;
  std::int64_t files = 0;  // at the last run that ended
  std::string receipt_id;  // of that run
  Instant last_run;
  bool unfinished = false;  // the last run did not end
};

// One version of one file, which was once read back from a backup.
struct KnownCopy {
  std::string path;
  std::string sha256;
  std::string stored_path;
  std::int64_t bytes = 0;
  std::int64_t modified_ns = 0;
  Instant backed_up_at;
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

// Most recently run first.
std::vector<BackupSet> ListBackupSets(Connection& db, std::string_view household);
// The set's id; it is made if it is new.
std::int64_t OpenBackupSet(Connection& db, std::string_view household, const BackupSet& set);
void RecordBackupRun(Connection& db, const BackupSet& set);

bool HasCopies(Connection& db, std::int64_t set_id);
std::vector<KnownCopy> ListCopiesOf(Connection& db, std::int64_t set_id, std::string_view path);
// In order of path.
void ForEachCopy(Connection& db, std::int64_t set_id, const std::function<void(KnownCopy)>& visit);
void SaveCopy(Connection& db, std::int64_t set_id, const KnownCopy& copy);
// So that the next backup reads the file again, however untouched it looks.
void Distrust(Connection& db, std::int64_t set_id, std::string_view path);

std::optional<PastSnapshot> GetSnapshot(Connection& db, std::string_view household,
                                        std::string_view path);
void SaveSnapshot(Connection& db, std::string_view household, std::string_view path,
                  const PastSnapshot& snapshot);

}  // namespace chores_store
}  // namespace kept::chores

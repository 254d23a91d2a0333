#pragma once

// How each backup stands, for the Backups page, Today and speech alike.

#include "chores/catalogue/catalogue.h"
#include "mcp/catalog.h"

namespace kept::chores {

struct BackupView {
  Field<std::int64_t, "For browsing, restoring and forgetting it."> backup_id;
  Field<std::string, "What the household calls the folder."> folder;
  Field<std::string, "Its path."> source_dir;
  Field<std::string, "What the household calls the disk or place."> disk;
  Field<std::string, "Where the copy is."> dest_dir;
  Field<bool, "restic holds it, encrypted."> off_site;
  Field<bool, "Its disk is plugged in. An off-site place is taken to be."> is_there;
  Field<bool, "It is being backed up now."> under_way;
  Field<std::optional<std::string>, "The last backup that got every file."> last_good;
  Field<std::optional<RunEnding>, "How the last backup ended."> last_ending;
  Field<std::int64_t, "As of the last backup."> files;
  Field<std::int64_t, "As of the last backup."> bytes;
  Field<std::optional<std::int64_t>, "On its disk."> bytes_free;
  Field<std::optional<std::int64_t>, "Until that is full, at the recent rate."> days_of_room;
  Field<std::optional<std::string>, "When its copies were last read again."> checked_at;
  Field<std::optional<std::int64_t>, "The share that was read then."> percent_read;
  Field<std::int64_t, "Copies known to be damaged or missing."> damaged;
  Field<std::optional<int>, "Where old versions are thinned: of how many days all are kept.">
      keep_days;
  Field<std::optional<std::string>, "When Kept last copied itself here."> household_saved_at;
  Field<std::optional<std::string>, "Many files changed at once, and an adult must look."> alarm;
  Field<std::optional<std::string>, "What is damaged."> damage;
  Field<std::optional<std::string>, "It will soon be full."> room_warning;
  Field<std::optional<std::string>, "Kept could not copy itself here."> household_problem;
  Field<std::optional<std::string>, "Of the last backup."> receipt_id;
  std::string damage_receipt_id;
  RunNumber last_run = 0;
};
BOOST_DESCRIBE_STRUCT(BackupView, (),
                      (backup_id, folder, source_dir, disk, dest_dir, off_site, is_there, under_way,
                       last_good, last_ending, files, bytes, bytes_free, days_of_room, checked_at,
                       percent_read, damaged, keep_days, household_saved_at, alarm, damage,
                       room_warning, household_problem, receipt_id))

// From what Kept remembers, and a look for each disk. The last to have run comes first.
std::vector<BackupView> ViewBackups(const Workshop& shop, const std::string& household);

void AddBackupsTool(mcp::Catalog& catalog, const Workshop& shop);

}  // namespace kept::chores

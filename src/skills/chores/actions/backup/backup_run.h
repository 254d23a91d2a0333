#pragma once

#include "chores/actions/backup/destination.h"
#include "chores/files/problems.h"
#include "core/field.h"

namespace kept::chores {

struct BackupCounts {
  std::int64_t files = 0;  // that the copy holds: copied, read again or carried over
  std::int64_t bytes = 0;
  std::int64_t copied = 0;
  std::int64_t bytes_copied = 0;
  std::int64_t reread = 0;
  std::int64_t carried_over = 0;
  std::int64_t older_versions_kept = 0;
  std::int64_t renamed = 0;
  std::int64_t links = 0;
  std::int64_t skipped = 0;
  std::int64_t unproven = 0;
  std::int64_t failed = 0;
};
BOOST_DESCRIBE_STRUCT(BackupCounts, (),
                      (files, bytes, copied, bytes_copied, reread, carried_over,
                       older_versions_kept, renamed, links, skipped, unproven, failed))

struct Extent {
  std::int64_t files = 0;
  std::int64_t bytes = 0;
};

struct BackupOrder {
  std::string household;
  std::int64_t set_id = 0;
  int source = -1;
  Extent expected;
  std::string activity;  // for progress
};

struct BackupReport {
  BackupCounts counts;
  Problems problems;  // failed and unproven
  Problems skipped;
  std::optional<std::string> halted;
  bool stopped = false;
  Medium medium;
  std::int64_t device_bytes_read = 0;
  std::optional<Manifest> files;
  Manifest entries;
};

// Walks the source and copies it in batches, in memory that does not grow with the number of
// files. Each batch is remembered once it is proven, so a run that is cut short is not wasted.
BackupReport RunBackup(const Workshop& shop, const BackupOrder& order,
                       const Destination& destination, const Work& work);

}  // namespace kept::chores

#pragma once

#include "chores/actions/backup/guard.h"
#include "chores/files/problems.h"

namespace kept::chores {

struct BackupCounts {
  std::int64_t files = 0;  // that the copy holds: copied, read again or carried over
  std::int64_t bytes = 0;
  std::int64_t copied = 0;
  std::int64_t bytes_copied = 0;
  std::int64_t reread = 0;
  std::int64_t carried_over = 0;
  std::int64_t older_versions_kept = 0;
  std::int64_t renamed = 0;  // stored under another name than their own
  std::int64_t moved = 0;    // renamed in the source
  std::int64_t gone = 0;
  std::int64_t held = 0;
  std::int64_t mended = 0;
  std::int64_t thinned = 0;
  std::int64_t links = 0;
  std::int64_t skipped = 0;
  std::int64_t unproven = 0;
  std::int64_t failed = 0;
};
BOOST_DESCRIBE_STRUCT(BackupCounts, (),
                      (files, bytes, copied, bytes_copied, reread, carried_over,
                       older_versions_kept, renamed, moved, gone, held, mended, thinned, links,
                       skipped, unproven, failed))

struct BackupOrder {
  std::string household;
  int source = -1;
  std::string receipt_id;
  std::string activity;  // for progress
  std::int64_t accepted_losses = 0;
  std::optional<int> thins_after_days;
};

struct BackupReport {
  Run run;
  BackupCounts counts;
  std::int64_t files_found = 0;
  Problems problems;  // failed and unproven
  Problems skipped;
  std::optional<Losses> held;
  bool is_disk_full = false;
  std::optional<std::string> halted;
  std::string read_back;
  bool is_in_memory = false;
  std::int64_t device_bytes_read = 0;
  std::optional<Manifest> files;
  Manifest entries;
};

enum class Fate { kPending, kCopied, kReread, kUnproven, kFailed };
constexpr auto NamesOf(Fate) { return Names("pending", "copied", "reread", "unproven", "failed"); }

// What a run does, as its receipt and its catalogue are to have it. For one thread at a time.
class RunTally {
 public:
  using Note = std::function<void(const Change&)>;
  // Surveys the source, and notes that a run has begun.
  RunTally(const Workshop& shop, const BackupOrder& order, const SurveyOrder& ends,
           const std::string& source_path, const Index& index, Note note, const Work& work);

  Errands& errands() { return errands_; }
  BackupReport& report() { return report_; }
  const BackupReport& report() const { return report_; }

  // Those errands that take no copying. The folders are the caller's.
  void NoteTheRest();
  void AddFolder(Version folder);
  // Its copy was read back, and has this hash.
  void AddFile(const Errand& errand, Fate fate);
  void AddProblem(std::string path, Fate fate, const std::string& reason);

  // Notes how the run stands.
  void End(bool was_stopped);
  BackupReport Finish();

 private:
  void AddEntry(std::string_view status, const std::string& path, Json more = Json::object());

  const Index& index_;
  const Note note_;
  Errands errands_;
  ManifestWriter entries_;
  BackupReport report_;
};

// Those that a run's receipt lists, in that order.
void ListFilesAt(const Index& index, RunNumber run, const ListedFile& list);

}  // namespace kept::chores

#include "chores/actions/backup/backup_run.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <climits>
#include <future>
#include <numeric>

#include "chores/actions/backup/copier.h"
#include "chores/actions/backup/stored_names.h"
#include "core/limits.h"
#include "core/workers.h"

namespace kept::chores {
namespace {

constexpr std::size_t kWriters = 4;
constexpr std::size_t kReaders = 16;
constexpr std::size_t kMaxBatchFiles = 2048;
constexpr std::int64_t kMaxBatchBytes = 128 * kMiB;
// Sizes are not known until files are opened, so a batch is staged a few files at a time.
constexpr std::size_t kFirstStageFiles = 32;
// A file takes about as long as this many more bytes would.
constexpr std::int64_t kFileWeight = 32 * kKiB;

// Two batches are open at once, each file with up to three descriptors, beside other work.
std::size_t BatchFiles() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  return std::clamp<std::size_t>(limit.rlim_cur / 16, 16, kMaxBatchFiles);
}

struct FinishedFolder {
  std::shared_ptr<FolderPair> folder;
  FileStatus source;
};

struct Batch {
  std::vector<Item> items;
  std::vector<FinishedFolder> folders;
  std::size_t staged = 0;
  std::int64_t bytes = 0;
};

Json EntryFor(const Item& item) {
  Json entry;
  entry["status"] = NameOf(item.fate);
  PutFileName(entry, "path", item.Path());
  if (item.StoredPath() != item.Path()) PutFileName(entry, "stored_as", item.StoredPath());
  if (item.fate == Fate::kLink) {
    PutFileName(entry, "target", item.reason);
  } else if (!item.reason.empty()) {
    entry["reason"] = item.reason;
    if (item.fate != Fate::kSkipped) entry["match"] = false;
  } else {
    entry["bytes"] = item.source.st_size;
    entry["modified"] = FormatInstant(FromNs(ModifiedNs(item.source)));
    entry["stamp"] = item.copy_stamp;
    entry["source_sha256"] = item.source_sha256;
    // A file that was carried over was not read this time, so nothing was compared.
    if (item.fate != Fate::kCarriedOver) {
      entry["copy_sha256"] = item.copy_sha256;
      entry["match"] = item.copy_sha256 == item.source_sha256;
    }
  }
  return entry;
}

// The calling thread stages and flushes one batch while another thread reads back the one before.
class BackupRun {
 public:
  BackupRun(const Workshop& shop, const BackupOrder& order, const Destination& destination,
            const Work& work)
      : shop_(shop),
        order_(order),
        destination_(destination),
        work_(work),
        copier_(shop, destination, work, [this](std::int64_t bytes) { Report(bytes); }),
        rules_(copier_.ProbeNames()),
        has_history_(chores_store::HasCopies(*shop.database.Read(), order.set_id)),
        files_(shop.manifests.Begin(order.household)),
        entries_(shop.manifests.Begin(order.household)) {}

  BackupReport Run() {
    const std::int64_t device_bytes_before = DeviceBytesRead();
    Report(0);
    try {
      auto root = std::make_shared<FolderPair>(
          FolderPair{OpenBelow(order_.source, ""), OpenBelow(destination_.root(), "")});
      Visit(root, ListFolder(order_.source), 0);
      HandOver();
      AwaitSettling();
    } catch (const Stopped&) {
      report_.stopped = true;
      if (settling_.valid()) settling_.wait();
    }
    // The names must be durable too, before anything is signed.
    shop_.disk.FlushAll(destination_.root());
    report_.halted = copier_.Halted();
    report_.medium = copier_.medium();
    report_.device_bytes_read = DeviceBytesRead() - device_bytes_before;
    report_.files = files_.FinishUnlessEmpty();
    report_.entries = entries_.Finish();
    return std::move(report_);
  }

 private:
  void Visit(const std::shared_ptr<FolderPair>& folder, const std::vector<Entry>& entries,
             int depth) {
    const std::vector<std::string> stored = StoredNames(entries, rules_, depth == 0);
    std::vector<std::size_t> order(entries.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, [&](std::size_t a, std::size_t b) {
      return PathOrder(stored[a], entries[a].type, stored[b], entries[b].type);
    });
    for (const std::size_t i : order) {
      if (copier_.Halted()) return;
      work_.ThrowIfStopped();
      Item item{.folder = folder, .name = entries[i].name, .stored_name = stored[i]};
      if (entries[i].type == EntryType::kFolder) {
        Enter(std::move(item), depth + 1);
      } else {
        if (entries[i].type != EntryType::kFile) NoteWithoutCopying(item, entries[i].type);
        Add(std::move(item));
      }
    }
  }

  void Enter(Item item, int depth) {
    auto folder = std::make_shared<FolderPair>(
        FolderPair{.path = item.Path() + "/", .stored_path = item.StoredPath() + "/"});
    std::vector<Entry> entries;
    FileStatus status{};
    try {
      if (depth > kMaxFolderDepth) throw SystemError("go deeper", ENAMETOOLONG);
      folder->source = OpenBelow(item.folder->source.get(), item.name);
      status = StatusOf(folder->source.get());
      if (IdentityOf(status) == data_folder_ || IdentityOf(status) == own_root_) {
        item.fate = Fate::kSkipped;
        item.reason = IdentityOf(status) == own_root_ ? "it is the backup itself"
                                                      : "it is Kept's own data folder";
        return Add(std::move(item));
      }
      entries = ListFolder(folder->source.get());
      OpenCopyOf(item, status, *folder);
    } catch (const SystemError& error) {
      // Every ext4 disk has one at its top, which only root may read.
      if (depth == 1 && item.name == "lost+found" && error.code() == EACCES) {
        item.fate = Fate::kSkipped;
        item.reason = "it is the file system's own";
      } else {
        copier_.Fail(item, error);
      }
      return Add(std::move(item));
    }
    Visit(folder, entries, depth);
    batch_.folders.push_back({folder, status});
    if (batch_.folders.size() >= batch_files_) HandOver();
  }

  void OpenCopyOf(const Item& item, const FileStatus& source, FolderPair& folder) const {
    const int parent = item.folder->copy.get();
    const auto existing = StatusIn(parent, item.stored_name);
    folder.copy_is_new = !existing || !S_ISDIR(existing->st_mode);
    if (folder.copy_is_new) {
      if (existing) destination_.KeepAsOlder(parent, item.StoredPath(), shop_.clock.Now());
      CheckCall(mkdirat(parent, item.stored_name.c_str(), (source.st_mode & 0777U) | S_IRWXU),
                "create the folder");
    } else if (IdentityOf(*existing) == data_folder_) {
      throw SystemError("write into Kept's own data folder", EPERM);
    }
    folder.copy = OpenBelow(parent, item.stored_name);
  }

  static void NoteWithoutCopying(Item& item, EntryType type) {
    item.fate = type == EntryType::kLink ? Fate::kLink : Fate::kSkipped;
    if (type != EntryType::kLink) {
      item.reason = "it is a pipe, socket or device";
      return;
    }
    std::array<char, PATH_MAX> target{};
    const ssize_t size =
        readlinkat(item.folder->source.get(), item.name.c_str(), target.data(), target.size());
    item.reason.assign(target.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0)));
  }

  void Add(Item item) {
    batch_.items.push_back(std::move(item));
    if (batch_.items.size() - batch_.staged >= stage_files_) Stage();
    if (batch_.items.size() >= batch_files_ || batch_.bytes >= kMaxBatchBytes) HandOver();
  }

  void Stage() {
    const std::span<Item> items = std::span(batch_.items).subspan(batch_.staged);
    if (has_history_) {
      auto db = shop_.database.Read();
      db.HoldSnapshot();
      for (Item& item : items) {
        item.known = chores_store::ListCopiesOf(*db, order_.set_id, item.Path());
      }
    }
    writers_.ForEach(items.size(), [&](std::size_t i) { copier_.Stage(items[i]); });
    std::int64_t written = 0;
    for (const Item& item : items) written += item.temporary ? item.source.st_size : 0;
    batch_.staged = batch_.items.size();
    batch_.bytes += written;
    const bool small = written < kMaxBatchBytes / 16;
    stage_files_ = small ? std::min(stage_files_ * 2, batch_files_ / 4) : kFirstStageFiles;
    for (const Item& item : items) {
      staged_.files += S_ISREG(item.source.st_mode) ? 1 : 0;
      staged_.bytes += item.source.st_size;
    }
    bytes_under_way_ = 0;
    Report(0);
  }

  // From any writer, for each piece of a large file. A file counts for a little even when empty.
  void Report(std::int64_t more_bytes) {
    const auto weight = [](const Extent& extent) {
      return extent.bytes + extent.files * kFileWeight;
    };
    const std::scoped_lock lock(report_mutex_);
    bytes_under_way_ += more_bytes;
    reported_ = std::clamp(weight(staged_) + bytes_under_way_, reported_, weight(order_.expected));
    work_.report({reported_, weight(order_.expected), order_.activity});
  }

  void HandOver() {
    Stage();
    copier_.Flush(batch_.items);
    AwaitSettling();
    settling_ = std::async(std::launch::async, [this, batch = std::exchange(batch_, {})]() mutable {
      Settle(std::move(batch));
    });
  }

  void AwaitSettling() {
    if (settling_.valid()) settling_.get();
  }

  void Settle(Batch batch) {
    try {
      readers_.ForEach(batch.items.size(), [&](std::size_t i) { copier_.Place(batch.items[i]); });
    } catch (const Stopped&) {
      Record(batch);
      throw;
    }
    for (const auto& [folder, source] : batch.folders) {
      const std::array<timespec, 2> times = {source.st_atim, source.st_mtim};
      futimens(folder->copy.get(), times.data());
    }
    Record(batch);
  }

  void Record(const Batch& batch) {
    for (const Item& item : batch.items) {
      if (item.fate == Fate::kPending) continue;
      entries_.Add(EntryFor(item));
      Tally(item);
    }
    const Instant now = shop_.clock.Now();
    auto db = shop_.database.Write();
    for (const Item& item : batch.items) {
      if (item.fate != Fate::kCopied && item.fate != Fate::kReread) continue;
      chores_store::SaveCopy(
          *db, order_.set_id,
          {item.Path(), item.source_sha256, item.StoredPath(), item.source.st_size,
           ModifiedNs(item.source), now, StampOf(item.source), item.copy_stamp});
    }
    db.Commit();
  }

  void Tally(const Item& item) {
    BackupCounts& counts = report_.counts;
    switch (item.fate) {
      case Fate::kLink:
        ++counts.links;
        return;
      case Fate::kSkipped:
        ++counts.skipped;
        report_.skipped.Add(item.Path(), item.reason);
        return;
      case Fate::kUnproven:
      case Fate::kFailed:
        ++(item.fate == Fate::kFailed ? counts.failed : counts.unproven);
        report_.problems.Add(item.Path(), item.reason);
        return;
      case Fate::kCopied:
        ++counts.copied;
        counts.bytes_copied += item.source.st_size;
        break;
      default:
        ++(item.fate == Fate::kReread ? counts.reread : counts.carried_over);
    }
    ++counts.files;
    counts.bytes += item.source.st_size;
    counts.older_versions_kept += item.kept_older ? 1 : 0;
    counts.renamed += item.StoredPath() != item.Path() ? 1 : 0;
    files_.AddChecksum(item.source_sha256, item.StoredPath());
  }

  const Workshop& shop_;
  const BackupOrder& order_;
  const Destination& destination_;
  const Work& work_;
  Copier copier_;
  const NameRules rules_;
  const bool has_history_;
  const Identity data_folder_ = shop_.DataFolder();
  const Identity own_root_ = IdentityOf(StatusOf(destination_.root()));
  const std::size_t batch_files_ = BatchFiles();
  std::size_t stage_files_ = std::min(kFirstStageFiles, batch_files_);
  Extent staged_;
  std::mutex report_mutex_;
  std::int64_t bytes_under_way_ = 0;
  std::int64_t reported_ = 0;
  Batch batch_;

  // The settling thread's own, while there is one.
  ManifestWriter files_;
  ManifestWriter entries_;
  BackupReport report_;

  Workers writers_{kWriters};
  Workers readers_{kReaders};
  std::future<void> settling_;
};

}  // namespace

BackupReport RunBackup(const Workshop& shop, const BackupOrder& order,
                       const Destination& destination, const Work& work) {
  return BackupRun(shop, order, destination, work).Run();
}

}  // namespace kept::chores

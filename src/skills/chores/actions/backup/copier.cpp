#include "chores/actions/backup/copier.h"

#include <fcntl.h>
#include <unistd.h>

#include "core/limits.h"

namespace kept::chores {
namespace {

constexpr int kAttempts = 3;
constexpr std::int64_t kLargeFile = 256 * kKiB;

int OpenUnnamed(int folder) { return openat(folder, ".", O_RDWR | O_TMPFILE | O_CLOEXEC, 0600); }

int GiveName(int unnamed_file, int folder, const std::string& name) {
  const std::string path = "/proc/self/fd/" + std::to_string(unnamed_file);
  return linkat(AT_FDCWD, path.c_str(), folder, name.c_str(), AT_SYMLINK_FOLLOW);
}

bool TakesUnnamedFiles(int scratch) {
  const Fd probe(OpenUnnamed(scratch));
  return probe && GiveName(probe.get(), scratch, "probe") == 0 &&
         unlinkat(scratch, "probe", 0) == 0;
}

}  // namespace

Copier::Copier(const Workshop& shop, const Destination& destination, const Work& work,
               std::function<void(std::int64_t)> on_piece)
    : shop_(shop),
      destination_(destination),
      work_(work),
      on_piece_(std::move(on_piece)),
      scratch_(destination.ClaimScratch()),
      medium_(MediumOf(destination.root())),
      takes_unnamed_files_(TakesUnnamedFiles(scratch_.get())) {}

Copier::~Copier() {
  try {
    for (const Entry& left : ListFolder(scratch_.get())) {
      unlinkat(scratch_.get(), left.name.c_str(), 0);
    }
  } catch (const SystemError&) {
    return;  // the disk has gone; the next backup clears up
  }
}

void Copier::Stage(Item& item) {
  work_.ThrowIfStopped();
  if (item.fate != Fate::kPending || Halted()) return;
  try {
    const auto copy = item.folder->copy_is_new
                          ? std::nullopt
                          : StatusIn(item.folder->copy.get(), item.stored_name);
    if (copy && CarryOver(item, *copy)) return;
    for (int attempt = 0; attempt < kAttempts; ++attempt) {
      if (Attempt(item, copy)) return;
      Discard(item);
    }
    item.fate = Fate::kUnproven;
    item.reason = "it kept changing while it was being copied";
  } catch (const SystemError& error) {
    Fail(item, error);
  }
}

bool Copier::CarryOver(Item& item, const FileStatus& copy) const {
  const auto source = StatusIn(item.folder->source.get(), item.name);
  if (!source) return false;
  const std::string source_stamp = StampOf(*source);
  const std::string copy_stamp = StampOf(copy);
  for (const KnownCopy& known : item.known) {
    if (known.source_stamp != source_stamp || known.copy_stamp != copy_stamp) continue;
    item.fate = Fate::kCarriedOver;
    item.source = *source;
    item.source_sha256 = known.sha256;
    item.copy_stamp = copy_stamp;
    return true;
  }
  return false;
}

// False when the source changed meanwhile.
bool Copier::Attempt(Item& item, const std::optional<FileStatus>& copy) {
  Fd source;
  try {
    source = OpenRegularFile(item.folder->source.get(), item.name, item.source);
  } catch (const SystemError& error) {
    if (error.code() != ENOENT) throw;
    item.fate = Fate::kUnproven;
    item.reason = "it was moved or deleted during the backup";
    return true;
  }
  AwaitNewClockTick(item.source);
  // A hard link to the source is the same file, not a second copy.
  const bool comparable = copy && S_ISREG(copy->st_mode) && copy->st_size == item.source.st_size &&
                          IdentityOf(*copy) != IdentityOf(item.source);
  const bool matches = comparable && MatchesExistingCopy(item, source.get());
  if (!matches) WriteTemporary(item, source.get());
  const auto after = StatusIn(item.folder->source.get(), item.name);
  if (!after || StampOf(*after) != StampOf(item.source)) return false;
  if (matches) item.fate = Fate::kReread;
  return true;
}

bool Copier::MatchesExistingCopy(Item& item, int source) {
  item.source_sha256 = shop_.disk.ReadThrough(source, item.source.st_size, work_);
  try {
    FileStatus before{};
    const Fd copy = OpenRegularFile(item.folder->copy.get(), item.stored_name, before);
    item.copy_sha256 = shop_.disk.HashFromDevice(copy.get(), work_);
    if (item.copy_sha256 != item.source_sha256) return false;
    if (StampOf(StatusOf(copy.get())) != StampOf(before)) return false;
    KeepTimesAndMode(copy.get(), item.source);
    item.copy_stamp = StampOf(StatusOf(copy.get()));
    return true;
  } catch (const SystemError&) {
    return false;  // a copy that cannot be read is replaced, and kept as an older version
  }
}

void Copier::WriteTemporary(Item& item, int source) {
  const std::int64_t size = item.source.st_size;
  if (size >= kLargeFile && FreeBytes(scratch_.get()) < size) {
    throw SystemError("make room for the file", ENOSPC);
  }
  // Making and then changing a name would be a third of the work for a small file.
  if (size < kLargeFile && takes_unnamed_files_) {
    item.temporary = Fd(CheckCall(OpenUnnamed(item.folder->copy.get()), "write the copy"));
  } else {
    item.temporary_name = std::to_string(next_temporary_++);
    item.temporary = Fd(CheckCall(openat(scratch_.get(), item.temporary_name.c_str(),
                                         O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600),
                                  "write the copy"));
  }
  const int copy = item.temporary.get();
  item.source_sha256 = shop_.disk.ReadThrough(source, size, work_, [&](std::string_view piece) {
    shop_.disk.Write(copy, piece);
    if (size >= kLargeFile) on_piece_(std::ssize(piece));
  });
  if (medium_.syncs_by_file) {
    CheckCall(fsync(copy), "flush the copy");
  } else if (size >= kLargeFile) {
    // Sets the device writing while the next file is hashed.
    sync_file_range(copy, 0, 0, SYNC_FILE_RANGE_WRITE);
  }
  KeepTimesAndMode(copy, item.source);
}

void Copier::Flush(std::span<Item> items) {
  if (std::ranges::none_of(items, [](const Item& item) { return bool(item.temporary); })) return;
  try {
    shop_.disk.FlushAll(scratch_.get());
  } catch (const SystemError& error) {
    // There is no telling which write was lost, so none of them counts.
    for (Item& item : items) {
      if (item.temporary) Fail(item, error);
    }
    Halt(error.what());
  }
}

void Copier::Place(Item& item) {
  if (!item.temporary) return;
  try {
    item.copy_sha256 = shop_.disk.HashFromDevice(item.temporary.get(), work_);
    if (item.copy_sha256 != item.source_sha256) {
      Discard(item);
      item.fate = Fate::kFailed;
      item.reason = "the copy read back differently from what was written";
      return;
    }
    TakeName(item);
    item.temporary_name.clear();
    item.copy_stamp = StampOf(StatusOf(item.temporary.get()));
    item.temporary.Close();
    item.fate = Fate::kCopied;
  } catch (const SystemError& error) {
    Fail(item, error);
  }
}

void Copier::TakeName(Item& item) {
  const int folder = item.folder->copy.get();
  const auto take = [&] {
    if (!item.temporary_name.empty()) {
      return RenameUnlessTaken(scratch_.get(), item.temporary_name, folder, item.stored_name);
    }
    if (GiveName(item.temporary.get(), folder, item.stored_name) == 0) return true;
    if (errno == EEXIST) return false;
    throw SystemError("name the copy");
  };
  if (take()) return;
  const auto move_back = destination_.KeepAsOlder(folder, item.StoredPath(), shop_.clock.Now());
  try {
    if (!take()) throw SystemError("name the copy", EEXIST);
  } catch (const SystemError&) {
    move_back();
    throw;
  }
  item.kept_older = true;
}

void Copier::Discard(Item& item) const {
  item.temporary = Fd();
  if (!item.temporary_name.empty()) unlinkat(scratch_.get(), item.temporary_name.c_str(), 0);
  item.temporary_name.clear();
}

void Copier::Fail(Item& item, const SystemError& error) {
  Discard(item);
  item.fate = Fate::kFailed;
  item.reason = error.what();
  item.copy_sha256.clear();
  if (IsDiskFull(error)) Halt("The backup disk is full.");
  if (error.code() == EROFS) Halt("The backup disk has become read-only.");
}

void Copier::Halt(std::string reason) {
  const std::scoped_lock lock(halt_mutex_);
  if (!halted_) halted_ = std::move(reason);
}

std::optional<std::string> Copier::Halted() const {
  const std::scoped_lock lock(halt_mutex_);
  return halted_;
}

}  // namespace kept::chores

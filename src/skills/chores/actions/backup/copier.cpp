#include "chores/actions/backup/copier.h"

namespace kept::chores {
namespace {

constexpr int kAttempts = 3;

std::string OwnName(const Parcel& parcel) { return SplitPath(parcel.errand.version.path).second; }
std::string StoredName(const Parcel& parcel) {
  return SplitPath(parcel.errand.version.Place()).second;
}

}  // namespace

void Copier::Stage(Parcel& parcel) const {
  work_.ThrowIfStopped();
  const auto copy = StatusIn(parcel.copy_folder->get(), StoredName(parcel));
  parcel.is_name_taken = copy.has_value();
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    if (Attempt(parcel, copy)) return;
    stager_.Discard(parcel.staged);
    parcel.other_name.clear();
  }
  parcel.fate = Fate::kUnproven;
  parcel.reason = "it kept changing while it was being copied";
}

// False when the source changed meanwhile.
bool Copier::Attempt(Parcel& parcel, const std::optional<FileStatus>& copy) const {
  Version& file = parcel.errand.version;
  FileStatus status{};
  Fd source;
  try {
    source = OpenRegularFile(parcel.source_folder->get(), OwnName(parcel), status);
  } catch (const SystemError& error) {
    if (error.code() != ENOENT) throw;
    parcel.fate = Fate::kUnproven;
    parcel.reason = "it was moved or deleted during the backup";
    return true;
  }
  AwaitNewClockTick(status);
  if (source_medium_.Stamp(status) != file.stamp) {
    file.sha256.clear();
    file.stamp = source_medium_.Stamp(status);
    file.bytes = status.st_size;
    file.modified_ns = ModifiedNs(status);
    file.mode = status.st_mode & 0777U;
  }
  // A hard link to the source is the same file, not a second copy.
  const bool is_comparable = copy && S_ISREG(copy->st_mode) && copy->st_size == status.st_size &&
                             IdentityOf(*copy) != IdentityOf(status);
  if (is_comparable && file.sha256.empty())
    file.sha256 = disk_.ReadThrough(source.get(), status.st_size, work_);
  const bool matches = is_comparable && MatchesExistingCopy(parcel, status);
  parcel.is_linked =
      !matches && !parcel.other_name.empty() && !file.sha256.empty() &&
      stager_.Link(parcel.staged, destination_.root(), parcel.other_name, file.sha256);
  if (!matches && !parcel.is_linked)
    file.sha256 = stager_.Write(parcel.staged, parcel.copy_folder->get(), source.get(), status);
  const auto after = StatusIn(parcel.source_folder->get(), OwnName(parcel));
  if (!after || StampOf(*after) != StampOf(status)) return false;
  if (matches) parcel.fate = Fate::kReread;
  return true;
}

bool Copier::MatchesExistingCopy(Parcel& parcel, const FileStatus& source) const {
  Version& file = parcel.errand.version;
  try {
    FileStatus before{};
    const Fd copy = OpenRegularFile(parcel.copy_folder->get(), StoredName(parcel), before);
    if (disk_.HashFromDevice(copy.get(), work_) != file.sha256) return false;
    if (StampOf(StatusOf(copy.get())) != StampOf(before)) return false;
    // Touching a file with several names would have the others read again each night.
    if (before.st_nlink == 1) KeepTimesAndMode(copy.get(), source);
    file.copy_stamp = stager_.medium().Stamp(StatusOf(copy.get()));
    return true;
  } catch (const SystemError&) {
    return false;  // a copy that cannot be read is replaced, and set aside
  }
}

void Copier::Place(Parcel& parcel) const {
  Version& file = parcel.errand.version;
  if (!stager_.ReadsBack(parcel.staged)) {
    parcel.fate = Fate::kFailed;
    parcel.reason = "the copy read back differently from what was written";
    return;
  }
  parcel.kept_older = parcel.aside && destination_.Move(*parcel.aside);
  try {
    if (!stager_.TakeName(parcel.staged, parcel.copy_folder->get(), StoredName(parcel)))
      throw SystemError("name the copy", EEXIST);
  } catch (const SystemError&) {
    if (parcel.kept_older) destination_.Move({parcel.aside->to, parcel.aside->from});
    parcel.kept_older = false;
    throw;
  }
  file.copy_stamp = stager_.medium().Stamp(StatusOf(parcel.staged.file.get()));
  parcel.staged.file.Close();
  parcel.fate = Fate::kCopied;
}

}  // namespace kept::chores

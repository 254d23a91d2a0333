#include "chores/files/file_checker.h"

namespace kept::chores {
namespace {

constexpr std::size_t kCheckers = 8;
constexpr std::size_t kBatchFiles = 128;

}  // namespace

FileChecker::FileChecker(int root, Disk& disk, const Work& work, const Manifests& manifests,
                         const std::string& household, Options options)
    : root_(root),
      disk_(disk),
      work_(work),
      options_(options),
      problem_list_(manifests.Begin(household)),
      readers_(kCheckers) {}

void FileChecker::Check(PlacedFile file) {
  work_.ThrowIfStopped();
  ++files_;
  const bool stamp_suffices = options_.look == Look::kFirst || file.sha256.empty();
  if (stamp_suffices && IsUntouched(file)) return;
  pending_.push_back({std::move(file)});
  if (pending_.size() >= kBatchFiles) Drain();
}

bool FileChecker::IsUntouched(const PlacedFile& file) {
  const auto [folder, name] = SplitPath(file.path);
  try {
    if (!open_folder_ || folder != open_path_) {
      open_folder_ = OpenBelow(root_, folder);
      open_path_ = folder;
    }
    const auto status = StatusIn(open_folder_.get(), name);
    return status && (StampOf(*status) == file.stamp || medium_.Stamp(*status) == file.stamp);
  } catch (const SystemError&) {
    return false;  // reading it will name the cause
  }
}

void FileChecker::Reread(Pending& pending) const {
  try {
    const auto [folder, name] = SplitPath(pending.file.path);
    FileStatus status{};
    const Fd file = OpenRegularFile(OpenBelow(root_, folder).get(), name, status);
    if (disk_.HashFromDevice(file.get(), work_) != pending.file.sha256) {
      pending.fault = "damaged or changed: its bytes differ";
    }
  } catch (const SystemError& error) {
    pending.missing = error.code() == ENOENT || error.code() == ENOTDIR;
    pending.fault = pending.missing ? "missing" : error.what();
  }
}

void FileChecker::Drain() {
  readers_.ForEach(pending_.size(), [this](std::size_t i) { Reread(pending_[i]); });
  reread_ += std::ssize(pending_);
  for (const Pending& pending : pending_) {
    if (pending.fault.empty()) continue;
    ++(pending.missing ? missing_ : damaged_);
    Report(pending.file.path, pending.fault);
  }
  pending_.clear();
  work_.report({files_, options_.total, "Reading the files back"});
}

void FileChecker::Report(std::string_view path, std::string_view reason) {
  problem_list_.Add(problems_.Add(path, reason));
}

Finding FileChecker::Finish() {
  if (!pending_.empty()) Drain();
  Finding finding{.proof = problems_.count() == 0 ? Proof::kProven : Proof::kUnproven,
                  .problems = problem_list_.FinishUnlessEmpty()};
  if (options_.look == Look::kAgain || problems_.count() > 0) {
    finding.evidence["check"] = {{"files", files_},
                                 {"reread", reread_},
                                 {"intact", files_ - damaged_ - missing_},
                                 {"damaged", damaged_},
                                 {"missing", missing_},
                                 {"device_bytes_read", DeviceBytesRead() - device_bytes_before_}};
  }
  problems_.AddTo(finding.evidence);
  return finding;
}

}  // namespace kept::chores

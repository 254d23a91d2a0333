#include "chores/actions/upload/uploads.h"

#include <fcntl.h>
#include <unistd.h>

#include <climits>
#include <future>
#include <set>

#include "chores/kinds.h"
#include "core/limits.h"
#include "core/text.h"

namespace kept::chores {
namespace {

using Steady = std::chrono::steady_clock;

constexpr std::chrono::minutes kQuietTime{30};
constexpr std::size_t kMostBatches = 32;

void RequirePlainName(const std::string& name) {
  if (name.empty() || name.size() > NAME_MAX || name.starts_with('.') ||
      name.find('/') != std::string::npos || Printable(name) != name)
    throw Error(Fault::kInvalid,
                "A file's name cannot be empty, hidden or that long, or hold a slash.");
}

// The files that have a picked one's size, each with its hash once that has been needed.
using Alike = std::multimap<std::int64_t, std::pair<std::string, std::string>>;

Alike FindAlike(const Workshop& shop, const Fd& root, const std::set<std::int64_t>& sizes) {
  Alike alike;
  const auto visit = [&](int parent, const Entry& entry, const std::string& path) {
    const auto status =
        entry.type == EntryType::kFile ? StatusIn(parent, entry.name) : std::nullopt;
    if (status && entry.name.starts_with(kArrivingPrefix)) {
      // A kill left it.
      if (shop.clock.Now() - FromNs(ModifiedNs(*status)) > kQuietTime)
        unlinkat(parent, entry.name.c_str(), 0);
    } else if (status && sizes.contains(status->st_size)) {
      alike.insert({status->st_size, {path, ""}});
    }
  };
  Walk(root.get(), {visit, [](const std::string&, const Error&) {}, shop.DataFolder()});
  return alike;
}

}  // namespace

struct Uploads::Batch {
  Caller caller;
  std::string folder;
  std::int64_t picked = 0;
  std::atomic<Steady::time_point> last_heard = Steady::now();

  std::mutex mutex;
  std::future<Alike> looking;
  Alike alike;
  std::vector<Json> entries;
};

Arrival::Arrival(Disk& disk, Fd folder)
    : disk_(disk),
      folder_(std::move(folder)),
      file_(CheckCall(
          openat(folder_.get(), name_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666),
          "write to that folder")) {}

Arrival::~Arrival() { unlinkat(folder_.get(), name_.c_str(), 0); }

void Arrival::Write(std::string_view piece) {
  if (failure_) return;
  try {
    disk_.Write(file_.get(), piece);
    hasher_.Add(piece);
    bytes_ += std::ssize(piece);
  } catch (const Error&) {
    failure_ = std::current_exception();
  }
}

Json Uploads::Begin(const Caller& caller, const std::string& folder,
                    const std::vector<std::int64_t>& sizes) {
  if (!caller.IsAdult())
    throw Error(Fault::kForbidden, "Adding photos is for the grown-ups.").Coded("adults_only");
  const auto batch = std::make_shared<Batch>();
  batch->caller = caller;
  batch->folder = shop_.ExistingFolder(caller.household, folder);
  batch->picked = std::ssize(sizes);
  for (const Folder& granted : shop_.folders.List(caller.household)) {
    if (granted.role == FolderRole::kBackup && IsWithin(batch->folder, granted.path))
      throw Error(Fault::kInvalid, "{} is for backups. Choose a folder of your own files.",
                  granted.name);
  }
  std::set<std::int64_t> there(sizes.begin(), sizes.end());
  batch->looking = std::async(std::launch::async, FindAlike, std::cref(shop_),
                              shop_.Open(caller.household, batch->folder), there);
  // In a big folder the first file waits for that, and until then any size may be there.
  if (batch->looking.wait_for(kDefaultWait / 2) == std::future_status::ready) {
    batch->alike = batch->looking.get();
    std::erase_if(there, [&](std::int64_t size) { return !batch->alike.contains(size); });
  }
  const std::scoped_lock lock(mutex_);
  if (batches_.size() >= kMostBatches)
    throw Error(Fault::kBusy, "Too many uploads are under way. Try again later.");
  return {{"upload_id", batches_.emplace(NewId("upload"), batch).first->first},
          {"sizes_there", there}};
}

std::shared_ptr<Uploads::Batch> Uploads::Find(const Caller& caller, const std::string& id) {
  const std::scoped_lock lock(mutex_);
  const auto found = batches_.find(id);
  if (found == batches_.end() || found->second->caller.credential_id != caller.credential_id)
    throw Error(Fault::kNotFound,
                "That upload has ended. Pick the photos again: those that arrived are skipped.");
  found->second->last_heard = Steady::now();
  return found->second;
}

std::optional<Json> Uploads::TwinOf(Batch& batch, const PickedFile& file,
                                    const std::string& sha256) const {
  const Fd root = shop_.Open(batch.caller.household, batch.folder);
  if (batch.looking.valid()) batch.alike = batch.looking.get();
  for (auto [one, end] = batch.alike.equal_range(file.bytes); one != end; ++one) {
    auto& [path, hash] = one->second;
    try {
      FileStatus status{};
      const Fd there = OpenFileBelow(root.get(), path, status);
      if (hash.empty()) hash = shop_.disk.ReadThrough(there.get(), status.st_size, {});
    } catch (const SystemError&) {
      continue;
    }
    if (hash != sha256) continue;
    Json entry = {{"status", "already_there"},
                  {"picked", file.name},
                  {"bytes", file.bytes},
                  {"sha256", sha256}};
    PutFileName(entry, "path", path);
    return batch.entries.emplace_back(entry);
  }
  return std::nullopt;
}

bool Uploads::SkipIfThere(const Caller& caller, const std::string& id, const PickedFile& file,
                          const std::string& sha256) {
  const auto batch = Find(caller, id);
  const std::scoped_lock lock(batch->mutex);
  return TwinOf(*batch, file, sha256).has_value();
}

std::shared_ptr<Arrival> Uploads::Open(const Caller& caller, const std::string& id,
                                       const PickedFile& file) {
  RequirePlainName(file.name);
  Fd folder = shop_.Open(caller.household, Find(caller, id)->folder);
  if (shop_.disk.FreeBytes(folder.get()) < file.bytes)
    throw Error(Fault::kFailed, "There is no room for {} on that disk.", file.name);
  return std::make_shared<Arrival>(shop_.disk, std::move(folder));
}

Json Uploads::Finish(const Caller& caller, const std::string& id, const PickedFile& file,
                     Arrival& arrival) {
  const auto batch = Find(caller, id);
  if (arrival.failure_) std::rethrow_exception(arrival.failure_);
  if (arrival.bytes_ != file.bytes)
    throw Error(Fault::kInvalid, "Only part of {} arrived. Send it again.", file.name);
  const std::string sha256 = arrival.hasher_.Finish();
  const std::scoped_lock lock(batch->mutex);
  if (auto twin = TwinOf(*batch, file, sha256)) return *twin;
  const int written = arrival.file_.get();
  const int folder = arrival.folder_.get();
  if (file.modified_ms) {
    const FileStatus status = StatusOf(written);
    KeepTimesAndMode(written, StatusWith(status, *file.modified_ms * 1'000'000, status.st_mode));
  }
  CheckCall(fsync(written), "save the file");
  if (shop_.disk.HashFromDevice(written, {}) != sha256)
    throw Error(Fault::kFailed, "{} read back differently from what was sent.", file.name);
  std::string name = file.name;
  for (int n = 2; !RenameUnlessTaken(folder, arrival.name_, folder, name); ++n)
    name = WithSuffix(file.name, fmt::format(" ({})", n));
  CheckCall(fsync(folder), "save the file");
  batch->alike.insert({file.bytes, {name, sha256}});
  return batch->entries.emplace_back(Json{{"status", "added"},
                                          {"picked", file.name},
                                          {"path", name},
                                          {"bytes", file.bytes},
                                          {"sha256", sha256},
                                          {"stamp", StampOf(StatusOf(written))}});
}

std::string Uploads::End(const Caller& caller, const std::string& id) {
  const auto batch = Find(caller, id);
  {
    const std::scoped_lock lock(mutex_);
    if (batches_.erase(id) == 0) throw Error(Fault::kNotFound, "That upload has ended.");
  }
  const std::scoped_lock lock(batch->mutex);
  ManifestWriter entries = shop_.manifests.Begin(caller.household);
  for (const Json& entry : batch->entries) entries.Add(entry);
  const std::string deed = fmt::format("add {} to {}", Count(batch->picked, "file"),
                                       shop_.folders.NameFor(caller.household, batch->folder));
  const Draft draft{.kind = kFileUpload,
                    .summary = Capitalized(deed) + ".",
                    .speech = deed,
                    .args = {{"folder", batch->folder}, {"picked", batch->picked}},
                    .entries = entries.Finish(),
                    .needs_approval = false};
  return shop_.ledger.Propose(caller, Capitalized(deed), {draft}).receipt_id.value();
}

void Uploads::EndAbandoned() {
  std::unique_lock lock(mutex_);
  const auto all = batches_;
  lock.unlock();
  for (const auto& [id, batch] : all) {
    if (Steady::now() - batch->last_heard.load() > kQuietTime) End(batch->caller, id);
  }
}

}  // namespace kept::chores

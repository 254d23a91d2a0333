#include "chores/offsite/repository.h"

#include <archive.h>
#include <archive_entry.h>
#include <unistd.h>

#include "chores/catalogue/pages.h"
#include "chores/offsite/phrase.h"
#include "chores/offsite/reaching.h"
#include "core/limits.h"

namespace kept::chores {
namespace {

constexpr std::chrono::seconds kTimeToOpen{45};
constexpr const char* kNoRepository = "no_repository";
constexpr const char* kRepositoryDamaged = "repository_damaged";

Error TroubleIn(const std::string& complaints, const std::string& name) {
  const auto says = [&](std::initializer_list<std::string_view> signs) {
    return std::ranges::any_of(
        signs, [&](auto sign) { return complaints.find(sign) != std::string::npos; });
  };
  const auto error = [&](const char* code, std::string_view what) {
    return Error(Fault::kFailed, "{} {}.", name, what).Coded(code).Plain();
  };
  if (says({"wrong password"}))
    return error("wrong_phrase", "does not open with that recovery phrase");
  if (says({"IDENTIFICATION HAS CHANGED"}))
    return error("host_changed",
                 "is not the server that it was. If it was replaced, delete keys/sftp_known_hosts "
                 "in Kept's data folder");
  if (says({"Permission denied (", "Access Key Id", "access key ID", "signature we calculated",
            "Access Denied"}))
    return error("refused", "refused Kept's key or password");
  if (says({"onnection refused", "onnection reset", "onnection lost", "onnection closed",
            "closed by remote", "no such host", "Could not resolve", "timed out", "i/o timeout",
            "unreachable", "roken pipe", "ssh command exited", ": EOF"}))
    return error("unreachable", "could not be reached, or the connection was cut");
  // restic can end before it has passed on what ssh said.
  if (says({"unable to start the sftp session"}))
    return error("unreachable", "could not be reached, or refused Kept's key or password");
  if (says({"no space left", "quota"})) return error("full", "is full");
  if (says({"repository contains errors", "ciphertext verification failed",
            "not found in repository", "not found in index"}))
    return error(kRepositoryDamaged, "holds damaged data");
  if (says({"already locked"})) return error("busy", "is in use by another restic");
  if (says({"Is there a repository"}))
    return error(kNoRepository, "has no backup in it, or is not plugged in");
  const Texts lines = Split(complaints, '\n');
  return Error(Fault::kFailed, "restic could not use {}: {}", name,
               lines.empty() ? "it ended without a word." : Shorten(Printable(lines.back()), 300))
      .Spoken(fmt::format("I couldn't use {}. The receipt says why.", name));
}

void ForEachJson(int output, const std::function<void(const Json&)>& visit) {
  ForEachLine(output, [&](std::string_view line) { visit(Json::parse(line, nullptr, false)); });
}

}  // namespace

std::string HashOfPieces(const NextPiece& next) {
  Sha256 hasher;
  for (std::string_view piece; !(piece = next()).empty();) hasher.Add(piece);
  return hasher.Finish();
}

Repository::Repository(const std::filesystem::path& data_folder, const OffSite& place,
                       const std::string& phrase, const Work& work)
    : base_(ResticFor(data_folder, place, phrase)),
      name_(place.name->empty() ? "That place" : *place.name),
      secret_(*place.secret),
      cache_(data_folder / "restic-cache"),
      work_(work) {
  base_.stop = work.stop;
}

Repository Repository::Of(const Workshop& shop, const std::string& household, const BackupSet& set,
                          const Work& work) {
  const std::string& data_folder = shop.folders.data_folder();
  const OffSite place = FindOffSite(shop, household, set.destination).value();
  if (place.address->starts_with('/'))
    shop.RequireInReach(household, *place.address, Reach::kGranted);
  return {data_folder, place, RecoveryPhrase(data_folder, household).Require(), work};
}

Command Repository::With(const Texts& words) const {
  Command command = base_;
  const bool writes = words.front() == "backup" || words.front() == "forget";
  Append(command.words, writes ? Texts{"--cache-dir", cache_} : Texts{"--no-cache"});
  Append(command.words, words);
  return command;
}

void Repository::Run(const Command& command, const std::function<void(int)>& read) const {
  std::optional<Child> child;
  try {
    child.emplace(command);
  } catch (const SystemError& error) {
    if (error.code() != ENOENT) throw;
    throw Error(Fault::kFailed, "Encrypted backups need restic, which is not installed.");
  }
  if (read) read(child->output());
  while (!ReadAll(child->output(), 64 * kKiB).empty()) continue;
  const int status = child->Wait();
  work_.ThrowIfStopped();
  // With 3, a snapshot was made of the files that could be read.
  if (status == 0 || status == 3) return;
  std::string complaints = child->RanOutOfTime() ? "timed out" : child->Complaints();
  for (std::size_t at = 0;
       secret_.size() > 3 && (at = complaints.find(secret_)) != std::string::npos;)
    complaints.erase(at, secret_.size());
  throw TroubleIn(complaints, name_);
}

void Repository::Prepare(bool may_create) const {
  const auto run = [&](const Texts& words) {
    Command command = With(words);
    command.time_limit = kTimeToOpen;
    Run(command);
  };
  try {
    run({"cat", "config", "--no-lock"});
  } catch (const Error& error) {
    if (!may_create || error.code() != kNoRepository) throw;
    run({"init"});
  }
}

std::string Repository::BackUp(const SnapshotOrder& order, const std::string& activity) const {
  Command command = With({"backup", "--json", "--tag", order.tag});
  command.folder = order.folder;
  command.input = order.list;
  command.environment.emplace_back("RESTIC_PROGRESS_FPS=2");
  if (order.is_aside) Append(command.words, {"--time", "2000-01-01 00:00:00"});
  if (order.rereads) command.words.emplace_back("--force");
  if (!order.rereads && !order.parent.empty()) Append(command.words, {"--parent", order.parent});
  if (!order.excluded.empty()) {
    std::string pattern;
    for (const char sign : order.excluded) {
      if (std::string_view("*?[\\").find(sign) != std::string_view::npos) pattern += '\\';
      pattern += sign;
    }
    Append(command.words, {"--exclude", pattern});
  }
  Append(command.words, order.list < 0 ? order.paths : Texts{"--files-from-raw", "-"});
  std::string snapshot;
  Run(command, [&](int output) {
    ForEachJson(output, [&](const Json& line) {
      if (line.contains("snapshot_id")) snapshot = TextMember(line, "snapshot_id");
      if (line.contains("total_bytes"))
        work_.report({line.value("bytes_done", std::int64_t{0}),
                      line.value("total_bytes", std::int64_t{0}), activity});
    });
  });
  if (snapshot.empty()) throw Error(Fault::kFailed, "restic made no snapshot in {}.", name_);
  return snapshot.substr(0, 8);
}

Texts Repository::Snapshots(const std::string& tag) const {
  Command command = With(tag.empty() ? Texts{"list", "snapshots", "--no-lock"}
                                     : Texts{"snapshots", "--json", "--no-lock", "--tag", tag});
  // Every run starts with this, and restic would go on trying a server that is down for many
  // minutes.
  command.time_limit = 2 * kTimeToOpen;
  Texts ids;
  Run(command, [&](int output) {
    const std::string text = ReadAll(output, 256 * kMiB);
    if (tag.empty()) ids = Split(text, '\n');
    const Json found = Json::parse(tag.empty() ? "[]" : text, nullptr, false);
    for (const Json& one : found.is_array() ? found : Json::array())
      ids.push_back(TextMember(one, "id"));
  });
  for (std::string& id : ids) id.resize(8);
  return ids;
}

void Repository::List(const std::string& snapshot,
                      const std::function<void(const std::string&, std::int64_t)>& visit) const {
  Run(With({"ls", "--json", "--no-lock", snapshot}), [&](int output) {
    ForEachJson(output, [&](const Json& node) {
      if (TextMember(node, "type") == "file")
        visit(TextMember(node, "path").substr(1), node.value("size", std::int64_t{0}));
    });
  });
}

void Repository::ReadFolder(
    const std::string& snapshot, const std::string& folder,
    const std::function<void(std::int64_t, const NextPiece&)>& visit) const {
  Run(With({"dump", "--no-lock", snapshot, "/" + folder}), [&](int output) {
    const std::unique_ptr<archive, decltype(&archive_read_free)> tar(archive_read_new(),
                                                                     archive_read_free);
    archive_read_support_format_tar(tar.get());
    std::string buffer(256 * kKiB, '\0');
    const NextPiece next = [&] {
      const la_ssize_t got = archive_read_data(tar.get(), buffer.data(), buffer.size());
      return std::string_view(buffer).substr(
          0, static_cast<std::size_t>(std::max<la_ssize_t>(got, 0)));
    };
    // Whatever goes wrong here shows as a file that is missing, or in how restic ends.
    if (archive_read_open_fd(tar.get(), output, buffer.size()) != ARCHIVE_OK) return;
    archive_entry* entry = nullptr;
    for (int status = 0; (status = archive_read_next_header(tar.get(), &entry)) == ARCHIVE_OK ||
                         status == ARCHIVE_WARN;) {
      if (archive_entry_filetype(entry) == AE_IFREG) visit(archive_entry_size(entry), next);
    }
  });
}

void Repository::ReadFile(const std::string& snapshot, const std::string& path,
                          const std::function<void(const NextPiece&)>& visit) const {
  Run(With({"dump", "--no-lock", snapshot, "/" + path}), [&](int output) {
    std::string piece;
    visit([&]() -> std::string_view { return piece = ReadAll(output, 256 * kKiB); });
  });
}

bool Repository::IsSound(std::int64_t part, std::int64_t parts) const {
  try {
    Run(With({"check", "--no-lock", fmt::format("--read-data-subset={}/{}", part, parts)}));
    return true;
  } catch (const Error& error) {
    if (error.code() != kRepositoryDamaged) throw;
    return false;
  }
}

void Repository::RestoreTo(const std::string& snapshot, const std::filesystem::path& folder) const {
  Run(With({"restore", "--no-lock", "--verify", "--target", folder, snapshot}));
}

void Repository::Forget(const Texts& snapshots, bool frees_room) const {
  if (snapshots.empty()) return;
  Command command = With({"forget"});
  if (frees_room) command.words.emplace_back("--prune");
  Append(command.words, snapshots);
  try {
    Run(command);
  } catch (const Error& error) {
    if (error.code() != "busy") throw;
    // This removes only the locks of runs that were cut short.
    Run(With({"unlock"}));
    Run(command);
  }
}

void Repository::RebuildIndex() const {
  Run(With({"unlock"}));
  Run(With({"rebuild-index"}));
}

}  // namespace kept::chores

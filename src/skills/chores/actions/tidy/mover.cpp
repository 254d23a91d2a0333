#include "chores/actions/tidy/mover.h"

#include <fcntl.h>
#include <unistd.h>

#include <set>

namespace kept::chores {
namespace {

bool IsThatFile(const std::optional<FileStatus>& status, const Move& move) {
  return status && S_ISREG(status->st_mode) && status->st_size == move.bytes &&
         ModifiedNs(*status) == move.modified_ns;
}

// The top of the folder, and the inside of each subfolder that the moves touch.
std::vector<TopEntry> TopEntriesOf(int root, const std::vector<Move>& moves) {
  std::set<std::string> touched;
  for (const Move& move : moves) {
    touched.insert({SplitPath(move.from).first, SplitPath(move.to).first});
  }
  std::vector<TopEntry> listing;
  for (const TopEntry& entry : ListTop(root)) {
    listing.push_back(entry);
    if (entry.type != EntryType::kFolder || !touched.contains(entry.name)) continue;
    for (TopEntry& inner : ListTop(OpenBelow(root, entry.name).get())) {
      inner.name.insert(0, entry.name + "/");
      listing.push_back(std::move(inner));
    }
  }
  return listing;
}

Json AddListing(ManifestWriter& entries, const char* when, const std::vector<TopEntry>& listing) {
  for (const TopEntry& listed : listing) {
    Json entry = {{"listing", when}, {"type", NameOf(listed.type)}};
    if (listed.type == EntryType::kFile) entry["bytes"] = listed.bytes;
    PutFileName(entry, "path", listed.name);
    entries.Add(entry);
  }
  return {{"files", std::ranges::count(listing, EntryType::kFile, &TopEntry::type)},
          {"folders", std::ranges::count(listing, EntryType::kFolder, &TopEntry::type)}};
}

// "" for a file that may be moved but not read; its stamp is then the only check.
std::string HashIfReadable(Disk& disk, int folder, const std::string& name, const Work& work) {
  try {
    FileStatus status{};
    const Fd file = OpenRegularFile(folder, name, status);
    return disk.ReadThrough(file.get(), status.st_size, work);
  } catch (const SystemError& error) {
    if (error.code() == EACCES) return {};
    throw;
  }
}

void MoveOne(Disk& disk, int root, const Move& move, Json& entry, const Work& work) {
  const auto [from_path, from_name] = SplitPath(move.from);
  const auto [to_path, to_name] = SplitPath(move.to);
  const Fd from = OpenBelow(root, from_path);
  const std::string sha256 = HashIfReadable(disk, from.get(), from_name, work);
  if (!IsThatFile(StatusIn(from.get(), from_name), move)) {
    throw Error(Fault::kFailed, "it changed after the preview");
  }
  const Fd to = CreateBelow(root, to_path);
  if (!RenameUnlessTaken(from.get(), from_name, to.get(), to_name)) {
    throw Error(Fault::kFailed, "its new name has just been taken");
  }
  entry["status"] = "moved";
  if (!sha256.empty()) entry["sha256"] = sha256;
  const auto moved = StatusIn(to.get(), to_name);
  entry["stamp"] = IsThatFile(moved, move) ? StampOf(*moved) : "";
}

}  // namespace

Json EntryOf(const Move& move) {
  // As text, since a JavaScript client would round a number this large.
  Json entry = {{"bytes", move.bytes}, {"modified_ns", std::to_string(move.modified_ns)}};
  PutFileName(entry, "from", move.from);
  PutFileName(entry, "to", move.to);
  return entry;
}

Move MoveIn(const Json& entry) {
  return {GetFileName(entry, "from"), GetFileName(entry, "to"), entry.at("bytes"),
          std::stoll(TextMember(entry, "modified_ns"))};
}

std::vector<TopEntry> ListTop(int root) {
  std::vector<TopEntry> entries;
  for (Entry& entry : ListFolder(root)) {
    if (const auto status = StatusIn(root, entry.name)) {
      entries.push_back(
          {std::move(entry.name), TypeOf(*status), status->st_size, ModifiedNs(*status)});
    }
  }
  return entries;
}

Standing StandingOf(int root, const Move& move) {
  const auto from = StatusBelow(root, move.from);
  const auto to = StatusBelow(root, move.to);
  if (IsThatFile(from, move)) return to ? Standing::kBlocked : Standing::kReady;
  if (IsThatFile(to, move)) return Standing::kDone;
  return from ? Standing::kChanged : Standing::kGone;
}

MoveReport RunMoves(const Workshop& shop, const std::string& household, int root,
                    const std::vector<Move>& moves, const std::vector<std::string>& remove_if_empty,
                    const Work& work) {
  MoveReport report;
  const std::vector<TopEntry> before = TopEntriesOf(root, moves);
  ManifestWriter entries = shop.manifests.Begin(household);
  std::map<std::string, std::string> hashes;
  for (const Move& move : moves) {
    Json entry = EntryOf(move);
    try {
      work.ThrowIfStopped();
      work.report({entries.lines(), std::ssize(moves), "Moving files"});
      MoveOne(shop.disk, root, move, entry, work);
      ++report.moved;
      if (entry.contains("sha256")) hashes[move.to] = entry["sha256"];
    } catch (const Stopped&) {
      report.stopped = true;
      break;
    } catch (const Error& error) {
      entry.update({{"status", "failed"}, {"reason", error.what()}});
      report.problems.Add(move.from, error.what());
    }
    entries.Add(entry);
  }
  for (const std::string& name : remove_if_empty) unlinkat(root, name.c_str(), AT_REMOVEDIR);
  shop.disk.FlushAll(root);

  report.before = AddListing(entries, "before", before);
  report.after = AddListing(entries, "after", TopEntriesOf(root, moves));
  report.entries = entries.Finish();
  ManifestWriter files = shop.manifests.Begin(household);
  for (const auto& [path, sha256] : hashes) files.AddChecksum(sha256, path);
  report.files = files.FinishUnlessEmpty();
  return report;
}

}  // namespace kept::chores

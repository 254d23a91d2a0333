#pragma once

#include <atomic>

#include "chores/actions/backup/destination.h"
#include "chores/chores_store.h"

namespace kept::chores {

// A source folder and its copy, open for as long as any of its files is being worked on.
struct FolderPair {
  Fd source;
  Fd copy;
  std::string path;         // "" or "a/b/"
  std::string stored_path;  // the same, in the backup's names
  bool copy_is_new = false;
};

enum class Fate { kPending, kCopied, kReread, kCarriedOver, kLink, kSkipped, kUnproven, kFailed };
constexpr auto NamesOf(Fate) {
  return Names("pending", "copied", "reread", "carried_over", "link", "skipped", "unproven",
               "failed");
}

// One entry of the source on its way into the backup.
struct Item {
  std::shared_ptr<FolderPair> folder;
  std::string name;
  std::string stored_name;
  std::vector<KnownCopy> known;

  Fate fate = Fate::kPending;
  std::string reason;  // or a link's target
  FileStatus source{};
  std::string source_sha256;
  std::string copy_sha256;
  std::string copy_stamp;
  bool kept_older = false;
  Fd temporary;
  std::string temporary_name;

  std::string Path() const { return folder->path + name; }
  std::string StoredPath() const { return folder->stored_path + stored_name; }
};

// The steps of one file's copy, in the order that makes it worth signing: write a temporary
// file, flush, read back from the device, and only then take the real name. A file's own trouble
// becomes its fate; only Stopped is thrown. Different items may be worked on at once.
class Copier {
 public:
  // `on_piece` is told the size of each piece of a large file as it is written.
  Copier(const Workshop& shop, const Destination& destination, const Work& work,
         std::function<void(std::int64_t)> on_piece);
  // Removes the temporary files that are left.
  ~Copier();

  // Settles the item's fate, or leaves it pending with a temporary file.
  void Stage(Item& item);
  // Makes every staged file durable.
  void Flush(std::span<Item> items);
  // Reads a staged file back and, if it matches, gives it its name.
  void Place(Item& item);

  NameRules ProbeNames() const { return shop_.disk.ProbeNames(scratch_.get()); }
  const Medium& medium() const { return medium_; }

  // Why no more can be written, such as a full disk.
  std::optional<std::string> Halted() const;
  void Fail(Item& item, const SystemError& error);

 private:
  bool CarryOver(Item& item, const FileStatus& copy) const;
  bool Attempt(Item& item, const std::optional<FileStatus>& copy);
  bool MatchesExistingCopy(Item& item, int source);
  void WriteTemporary(Item& item, int source);
  void TakeName(Item& item);
  void Discard(Item& item) const;
  void Halt(std::string reason);

  const Workshop& shop_;
  const Destination& destination_;
  const Work& work_;
  const std::function<void(std::int64_t)> on_piece_;
  const Fd scratch_;
  const Medium medium_;
  const bool takes_unnamed_files_;
  std::atomic<std::uint64_t> next_temporary_ = 0;
  mutable std::mutex halt_mutex_;
  std::optional<std::string> halted_;
};

}  // namespace kept::chores

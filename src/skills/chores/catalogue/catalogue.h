#pragma once

#include "chores/catalogue/destination.h"
#include "chores/catalogue/index.h"
#include "chores/chores_store.h"

namespace kept::chores {

// One backup: its index, and its disk if that is at hand. For one thread at a time.
class Catalogue {
 public:
  // As Kept last saw it.
  static Catalogue Remembered(const Workshop& shop, const BackupSet& set);
  // Brings the index up to date with the disk, and writes nothing on that. Throws Error, asking for
  // the disk, when it is away.
  static Catalogue Open(const Workshop& shop, const std::string& household, const BackupSet& set,
                        const Work& work);
  static Catalogue OnDisk(const Workshop& shop, const BackupSet& set, Destination disk,
                          const Work& work);
  static std::filesystem::path FileOf(const Workshop& shop, const BackupSet& set);

  BackupSet& set() { return set_; }
  const BackupSet& set() const { return set_; }
  Index& index() { return index_; }
  const Index& index() const { return index_; }
  const Destination& disk() const { return disk_.value(); }

  // Where a copy may be now, since a run that was killed may have moved it; the likeliest first.
  Texts PlacesNow(const std::string& place) const;
  // Reads the disk's pages. False if any is lost or damaged, and the next writer then restates all.
  bool IsSoundOnDisk(Disk& disk, const Work& work);

 private:
  friend class Recorder;
  Catalogue(const Workshop& shop, const BackupSet& set);
  PageList PagesOnDisk() const;
  bool IsCurrent(const std::vector<PageName>& known, const PageList& found) const;
  void CatchUp(const Workshop& shop, const Work& work);
  void ReadPages(const PageList& found, std::size_t from, const Work& work);
  std::string JournalName() const;
  void ReadJournal();

  BackupSet set_;
  Index index_;
  std::optional<Destination> disk_;
  bool lacks_pages_ = false;
  std::vector<Moved> journal_;  // moves that were announced, and never recorded
  std::multimap<std::string, std::string> announced_;
};

// Adds to a catalogue, on the disk and in the index together. It holds the disk against any other
// Kept. Safe to share between threads; Hold the index to ask it anything meanwhile.
class Recorder {
 public:
  // Records first what an earlier writer left unrecorded.
  Recorder(Catalogue& catalogue, Disk& disk);
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  // Drops what was not committed, and removes temporary files.
  ~Recorder();

  int scratch() const { return scratch_.get(); }
  std::unique_lock<std::recursive_mutex> Hold() { return std::unique_lock(mutex_); }

  // Durable on return. No copy is moved unannounced, so a kill can never lose sight of one.
  void Announce(const std::vector<Moved>& moves);
  void Note(const Change& change);
  // What was noted becomes a page. No announced move may still be under way.
  void Commit();

 private:
  std::string LastPage() const;

  Catalogue& catalogue_;
  Disk& disk_;
  const Fd scratch_;
  Fd folder_;
  std::recursive_mutex mutex_;
  bool restates_ = false;
  std::optional<PageWriter> page_;
};

// The index's note that the disk's pages do not give all that the index holds.
inline constexpr const char* kUnwrittenNote = "unwritten";
// And that some were lost or damaged when they were last read.
inline constexpr const char* kPagesDamagedNote = "pages damaged";

void DiscardDamagedIndexes(const Workshop& shop);

// An index can be made again from its disk, so work that meets a damaged one has a second try.
template <class Task>
auto WithSoundIndexes(const Workshop& shop, const Task& task) {
  try {
    return task();
  } catch (const Error& error) {
    if (error.code() != kDamaged) throw;
  }
  DiscardDamagedIndexes(shop);
  return task();
}

}  // namespace kept::chores

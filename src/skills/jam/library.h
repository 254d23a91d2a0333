#pragma once

#include <future>
#include <list>

#include "core/caller.h"
#include "core/changes.h"
#include "core/clock.h"
#include "core/workers.h"
#include "jam/lived_time.h"
#include "jam/tape.h"
#include "store/documents.h"

namespace kept::jam {

inline constexpr const char* kSkill = "jam";

// Recording stops after this long with nothing played.
inline constexpr int kSilentSeconds = 600;

// A tape with its lock held.
class Hearing {
 public:
  explicit Hearing(std::shared_ptr<Tape> tape) : tape_(std::move(tape)), lock_(tape_->mutex) {}
  Tape* operator->() const { return tape_.get(); }
  Tape& operator*() const { return *tape_; }

 private:
  std::shared_ptr<Tape> tape_;
  std::unique_lock<std::mutex> lock_;
};

// Each household's jams, and the few that are in memory. Safe to share between threads.
class Library {
 public:
  Library(Database& database, std::filesystem::path data_folder, const Clock& clock,
          OnChange on_change);
  ~Library() { closing_.request_stop(); }

  // Newest first.
  std::vector<Jam> List(const std::string& household) const;
  // Throws Error(kNotFound).
  Jam Get(const std::string& household, const std::string& jam_id) const;
  std::optional<Jam> Find(const std::string& household, const std::string& jam_id) const;
  // The last jam that the keyboard began, while it has its playing.
  std::optional<Jam> LatestSitting(const std::string& household) const;
  bool IsRecording(const Jam& jam) const;

  // Stores a new jam. `fetch` writes a finished recording to the path that it is given, and the
  // jam's first hearing waits for that. It was played now, unless it says when.
  using Fetch = std::function<void(const std::filesystem::path&)>;
  Jam Begin(const Caller& maker, Jam jam, const Fetch& fetch = {});
  Jam Update(const std::string& household, const std::string& jam_id,
             const std::function<void(Jam&)>& change);
  // Brings the record up to what the tape now holds. `is_addition` counts as playing.
  Jam RecordProgress(const std::string& household, const std::string& jam_id, const Tape& tape,
                     bool is_addition);
  Jam Mark(const std::string& household, const std::string& jam_id,
           const std::vector<Marker>& markers);
  // False if there is no mark there, or only that of an export.
  bool Unmark(const std::string& household, const std::string& jam_id, double at);
  void Stop(const std::string& household, const std::string& jam_id);
  // Removes what was played. The record stays while it has moments.
  void Erase(const std::string& household, const std::string& jam_id, bool keep_moments);

  // Waits until the tape is read. Throws Error, as for a file that is no music.
  Hearing Hear(const std::string& household, const Jam& jam);
  bool IsReadWithin(const std::string& household, const Jam& jam, std::chrono::milliseconds time);

  std::filesystem::path FolderOf(const std::string& household) const;
  std::filesystem::path MomentsOf(const std::string& household) const;
  // A new name for an upload under way. What a crash leaves there is removed at the next start.
  std::filesystem::path NewIncoming() const;
  TapeFiles FilesOf(const std::string& household, const std::string& jam_id) const;

  LivedTime lived_time;

 private:
  using Reading = std::shared_future<std::shared_ptr<Tape>>;
  Reading Read(const std::string& household, const Jam& jam, const Fetch& fetch = {});
  void MakeRoom();

  const std::filesystem::path data_folder_;
  const Clock& clock_;
  OnChange on_change_;
  Database& database_;
  Documents<Jam> jams_;
  Shelf latest_sitting_;
  std::mutex tapes_mutex_;
  std::list<std::pair<std::string, Reading>> tapes_;  // the last used first
  std::stop_source closing_;
  Workers readers_{2};
};

}  // namespace kept::jam

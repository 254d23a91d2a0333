#pragma once

#include "chores/catalogue/pages.h"
#include "store/connection.h"

namespace kept::chores {

// A catalogue as a database in Kept's data folder, to answer questions quickly and while the disk
// is away. It adds what only this computer knows: stamps, and when each copy was read. For one
// thread at a time. history.h and copies.h ask the questions.
class Index {
 public:
  // One that is damaged is begun afresh. In an off-site one, a copy's place is "RUN/path".
  Index(const std::filesystem::path& file, bool is_off_site);

  // Reads it through.
  static void DiscardIfDamaged(const std::filesystem::path& file);

  Connection& db() const { return *db_; }

  // Changes are applied between these two, and are dropped if the index goes first.
  void Begin() const { db_->Execute("BEGIN IMMEDIATE"); }
  void Commit() const { db_->Execute("COMMIT"); }

  void Apply(const Change& change);
  // For a file that was read, with its copy, and found as the catalogue has it.
  void Restamp(const Version& version) const;
  // Changes that would make this index again, but for what only it knows.
  void Restate(const std::function<void(const Change&)>& visit) const;
  void Clear();
  void DoubtFrom(RunNumber first);

  std::vector<PageName> Pages() const;
  void AddPage(const PageName& page) const;

  // Small notes, by name; null when there is none.
  Json Note(std::string_view name) const;
  void SetNote(std::string_view name, const Json& value) const;

 private:
  void Take(const Run& run);
  void Take(const Version& version) const;
  void Take(const Gone& gone) const { End(gone.path, false); }
  void Take(const Copy& copy) const { Hold(copy, 0); }
  void Take(const Moved& moved) const;
  void Take(const Dropped& dropped) const;
  void End(const std::string& path, bool is_renamed) const;
  void Hold(const Copy& copy, std::int64_t read_ms) const;

  std::unique_ptr<Connection> db_;
  bool is_off_site_;
  Run newest_;  // which versions and their ends belong to
};

// A hash as the index stores it.
std::string Packed(std::string_view sha256);
// The first path after all those in a folder, whose own ends in a slash or is empty.
std::string Beyond(std::string_view folder);
// Without case or accents, which people do not type reliably.
std::string Searchable(std::string_view text);

}  // namespace kept::chores

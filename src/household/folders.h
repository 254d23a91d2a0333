#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "core/changes.h"
#include "household/households.h"
#include "household/records.h"
#include "store/database.h"

namespace kept {

// Where a path may lead. The rest of Kept's own data folder is out of reach either way.
enum class Reach {
  kGranted,   // inside the household's granted folders
  kAnywhere,  // the owner typed the path into their own shell
};
constexpr auto NamesOf(Reach) { return Names("granted", "anywhere"); }

// Backup for a name such as "Backups" or "USB".
FolderRole GuessRole(const std::string& name);

bool IsGranted(const std::vector<Folder>& granted, std::string_view real_path);

// The folders that each household lets Kept's tools reach. Safe to share between threads.
class Folders {
 public:
  Folders(Database& database, const Households& households,
          const std::filesystem::path& data_folder, OnChange on_change);

  std::vector<Folder> List(const std::string& household) const;

  // Granting a path again changes its name or role. Both default to a guess from the path.
  void Grant(const std::string& household, const std::string& path,
             const std::optional<std::string>& name, std::optional<FolderRole> role);
  void Revoke(const std::string& household, const std::string& folder_id);

  // The real path, free of ".." and symlinks, for one that is absolute or starts with a granted
  // folder's name or "~". It need not exist. Throws Error(kForbidden) when it is out of reach.
  // To be safe from a symlink put there later, open the result without following any.
  std::string Resolve(const std::string& household, const std::string& path,
                      Reach reach = Reach::kGranted) const;

  // What the household calls a resolved path: a granted folder's name, or the last part.
  std::string NameFor(const std::string& household, const std::string& real_path) const;

  // A resolved path, starting from the name of the nearest granted folder if it is in one.
  std::string ShortPath(const std::string& household, const std::string& real_path) const;

  // The folders directly inside one, sorted, leaving out hidden ones and the data folder.
  std::vector<std::string> SubfolderNames(const std::filesystem::path& real_path) const;

  // A household's own recordings are the one part of the data folder that it can be granted.
  bool IsAmongRecordings(const std::string& household, std::string_view real_path) const;
  const std::string& data_folder() const { return data_folder_; }

 private:
  Database& database_;
  const Households& households_;
  const std::string data_folder_;
  OnChange on_change_;
};

}  // namespace kept

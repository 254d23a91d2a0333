#include "household/folders.h"

#include <algorithm>
#include <cstdlib>

#include "core/crypto.h"
#include "core/limits.h"
#include "core/posix.h"
#include "core/text.h"
#include "household/household_store.h"
#include "household/members.h"

namespace kept {
namespace {

namespace fs = std::filesystem;

const Folder* FindByName(const std::vector<Folder>& folders, std::string_view name) {
  const auto found = std::ranges::find_if(
      folders, [&](const Folder& folder) { return FoldCase(folder.name) == FoldCase(name); });
  return found == folders.end() ? nullptr : &*found;
}

fs::path Absolute(const std::vector<Folder>& folders, const std::string& path) {
  if (path.starts_with('/')) return path;
  const std::string first = path.substr(0, path.find('/'));
  const std::string rest = path.substr(first.size());
  if (const Folder* folder = FindByName(folders, first)) return folder->path + rest;
  const char* home = secure_getenv("HOME");
  if (first == "~" && home != nullptr) return home + rest;
  throw Error(Fault::kInvalid,
              "\"{}\" is neither a full path nor the name of a granted folder. Start it with / or "
              "with a folder's name.",
              Shorten(path, 200));
}

fs::path Real(const fs::path& path, std::error_code& error) {
  // In "missing/../link", the link comes to light only once the ".." is gone.
  const fs::path once = fs::weakly_canonical(path, error);
  const fs::path real = error ? once : fs::weakly_canonical(once, error);
  return real.has_filename() ? real : real.parent_path();
}

std::string UnusedName(const std::vector<Folder>& folders, const fs::path& path) {
  const std::string base = path.has_filename() ? Shorten(path.filename().string(), 70) : "Root";
  std::string name = base;
  for (int n = 2; FindByName(folders, name) != nullptr; ++n) name = fmt::format("{} {}", base, n);
  return name;
}

}  // namespace

FolderRole GuessRole(const std::string& name) {
  const std::string folded = FoldCase(name);
  const bool is_backup = folded.find("backup") != std::string::npos || folded == "usb";
  return is_backup ? FolderRole::kBackup : FolderRole::kFiles;
}

bool IsGranted(const std::vector<Folder>& granted, std::string_view real_path) {
  return std::ranges::any_of(
      granted, [&](const Folder& folder) { return IsWithin(real_path, folder.path); });
}

Folders::Folders(Database& database, const Households& households, const fs::path& data_folder,
                 OnChange on_change)
    : database_(database),
      households_(households),
      data_folder_(fs::canonical(data_folder)),
      on_change_(std::move(on_change)) {}

std::vector<Folder> Folders::List(const std::string& household) const {
  return household_store::ListFolders(*database_.Read(), household);
}

void Folders::Grant(const std::string& household, const std::string& path,
                    const std::optional<std::string>& name, std::optional<FolderRole> role) {
  const std::string real = Resolve(household, path, Reach::kAnywhere);
  auto db = database_.Write();
  const std::vector<Folder> folders = household_store::ListFolders(*db, household);
  const auto known = std::ranges::find(folders, real, &Folder::path);
  Folder folder;
  if (known != folders.end()) {
    folder = *known;
  } else {
    std::error_code ignored;
    if (!fs::is_directory(real, ignored)) {
      throw Error(Fault::kNotFound, "{} is not a folder on the computer that runs Kept.", real);
    }
    folder = {.id = NewId("folder"), .name = UnusedName(folders, real), .path = real};
    folder.role = GuessRole(name.value_or(folder.name));
  }
  if (name) {
    folder.name = CleanName(*name);
    const Folder* namesake = FindByName(folders, folder.name);
    if (namesake != nullptr && namesake->id != folder.id) {
      throw Error(Fault::kInvalid, "Another folder is already called {}.", namesake->name);
    }
    if (folder.name.find('/') != std::string::npos || folder.name == "." || folder.name == "..") {
      throw Error(Fault::kInvalid, "A folder's name cannot hold a slash, or be only dots.");
    }
  }
  folder.role = role.value_or(folder.role);
  household_store::SaveFolder(*db, household, folder);
  db.Commit();
  on_change_(household, topic::kHousehold);
}

void Folders::Revoke(const std::string& household, const std::string& folder_id) {
  auto db = database_.Write();
  if (!household_store::DeleteFolder(*db, household, folder_id)) {
    throw Error(Fault::kNotFound, "No granted folder has the id {}.", folder_id)
        .Worded("That folder is no longer granted.");
  }
  db.Commit();
  on_change_(household, topic::kHousehold);
}

std::string Folders::Resolve(const std::string& household, const std::string& path,
                             Reach reach) const {
  households_.RequireReach(household, "real folder");
  if (path.find('\0') != std::string::npos || std::ssize(path) > kMaxPathLength) {
    throw Error(Fault::kInvalid, "That path is too long, or holds a NUL character.");
  }
  const std::vector<Folder> folders = List(household);
  const fs::path absolute = Absolute(folders, path);
  std::error_code error;
  std::string real = Real(absolute, error);
  // Whether a path outside the grants can be looked at is not the caller's to learn.
  if (error) real = absolute.lexically_normal();
  if (reach == Reach::kGranted && !IsGranted(folders, real)) {
    throw Error(Fault::kForbidden,
                "{} is outside the granted folders. The owner can grant it on the Folders page.",
                path)
        .Hint("So does kept serve --allow.");
  }
  if (IsWithin(real, data_folder_) && !IsAmongRecordings(household, real)) {
    throw Error(Fault::kForbidden, "{} is in Kept's own data folder, which no tool reaches.", path);
  }
  if (error) throw Error(Fault::kInvalid, "{} cannot be reached: {}.", path, error.message());
  if (!IsUtf8(real)) {
    throw Error(Fault::kInvalid, "The path of {} is not UTF-8. Name the folder above it.", path);
  }
  return real;
}

bool Folders::IsAmongRecordings(const std::string& household, std::string_view real_path) const {
  return IsWithin(real_path, (fs::path(data_folder_) / RecordingsFolderOf(household)).native());
}

std::vector<std::string> Folders::SubfolderNames(const fs::path& real_path) const {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(real_path, error), end; entry != end; entry.increment(error)) {
    std::string name = entry->path().filename();
    std::error_code ignored;
    if (!name.starts_with('.') && IsUtf8(name) && entry->is_directory(ignored) &&
        entry->path() != data_folder_) {
      names.push_back(std::move(name));
    }
  }
  if (error) throw SystemError("list " + real_path.string(), error.value());
  std::ranges::sort(names, {}, FoldCase);
  return names;
}

std::string Folders::ShortPath(const std::string& household, const std::string& real_path) const {
  std::string shown = real_path;
  std::size_t nearest = 1;
  for (const Folder& folder : List(household)) {
    if (folder.path.size() <= nearest || !IsWithin(real_path, folder.path)) continue;
    nearest = folder.path.size();
    shown = folder.name + real_path.substr(nearest);
  }
  return shown;
}

std::string Folders::NameFor(const std::string& household, const std::string& real_path) const {
  for (const Folder& folder : List(household)) {
    if (folder.path == real_path) return folder.name;
  }
  return real_path == "/" ? "the root folder" : fs::path(real_path).filename().string();
}

}  // namespace kept

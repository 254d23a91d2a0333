#include "app/household_export.h"

#include <fcntl.h>
#include <unistd.h>

#include "app/app.h"
#include "app/requests.h"
#include "core/crypto.h"
#include "core/limits.h"
#include "core/text.h"
#include "kept_version.h"

namespace kept {
namespace {

namespace fs = std::filesystem;

// Written last, so an export that was cut short is seen to be.
constexpr const char* kExportMark = "kept-export.json";

// Those that hold what the database names.
Texts FoldersIn(const fs::path& data_folder) {
  Texts names;
  for (const fs::directory_entry& entry : fs::directory_iterator(data_folder)) {
    const std::string name = entry.path().filename();
    if (name == "keys" || name == "manifests" || name.ends_with(RecordingsFolderOf(kHomeHousehold)))
      names.push_back(name);
  }
  return names;
}

void CopyFolders(const fs::path& from, const fs::path& to) {
  for (const std::string& name : FoldersIn(from)) {
    fs::copy(from / name, to / name, fs::copy_options::recursive | fs::copy_options::skip_symlinks);
  }
  CheckCall(syncfs(OpenFolder(to).get()), "save the copy");
}

std::string DigestOf(const fs::path& path) {
  const Fd file(CheckCall(open(path.c_str(), O_RDONLY | O_CLOEXEC), "open " + path.string()));
  Sha256 hasher;
  for (std::string piece; !(piece = ReadAll(file.get(), kMiB)).empty();) hasher.Add(piece);
  return hasher.Finish();
}

// Every file's SHA-256, by its path within the folder.
Json DigestsIn(const fs::path& folder) {
  Json digests = Json::object();
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file())
      digests[EncodePercent(entry.path().lexically_relative(folder).string())] = DigestOf(entry);
  }
  return digests;
}

void RequireWhole(const fs::path& from) {
  if (!fs::exists(from / kExportMark))
    throw Error(Fault::kInvalid,
                "{} is not a whole export. Give the folder that kept export wrote.", from.string());
  const Json mark = ParseJson(ReadFile(from / kExportMark, 1024 * kMiB));
  if (Member(mark, "format") != 1)
    throw Error(Fault::kInvalid, "That export is from a newer Kept. Upgrade Kept to import it.");
  const Json found = DigestsIn(from);
  for (const auto& [name, digest] : Member(mark, "files").items()) {
    if (Member(found, name) != digest)
      throw Error(Fault::kInvalid, "{} is not a whole export: {} is missing or damaged.",
                  from.string(), DecodePercent(name));
  }
}

DataFolderLock LockOf(const fs::path& folder) {
  if (auto lock = DataFolderLock::TryTake(folder)) return std::move(*lock);
  throw Error(Fault::kInvalid, "Kept is running on {}. Stop it, and import again.",
              folder.string());
}

// A first start makes an owner and a key, but nothing that anyone could miss.
void RequireUnused(const fs::path& data_folder) {
  if (!fs::exists(data_folder / kDatabaseFile)) return;
  Connection db(data_folder / kDatabaseFile);
  if (db.Query("SELECT 1 FROM plans WHERE household = 'home' UNION SELECT 1 FROM folders UNION "
               "SELECT 1 FROM members WHERE household = 'home' AND name <> 'Owner' UNION "
               "SELECT 1 FROM documents WHERE household = 'home' AND shelf IN ('accounts', "
               "'contacts', 'jams')")
          .Next()) {
    throw Error(Fault::kInvalid,
                "{} already holds a household. Import into a new data folder, with --data.",
                data_folder.string());
  }
}

}  // namespace

void ExportData(Database& database, const fs::path& data_folder, const fs::path& to) {
  if (fs::exists(to) && !(fs::is_directory(to) && fs::is_empty(to)))
    throw Error(Fault::kInvalid, "{} already exists. Export into a new or empty folder.",
                to.string());
  if (IsWithin(fs::weakly_canonical(to).native(), fs::canonical(data_folder).native()))
    throw Error(Fault::kInvalid, "Export to somewhere outside the data folder.");
  CreatePrivateFolder(to);
  try {
    fs::permissions(to, fs::perms::owner_all);
    // Whatever the copy of the database names was stored before it.
    database.CopyTo(to / kDatabaseFile);
    CopyFolders(data_folder, to);
  } catch (const fs::filesystem_error& error) {
    throw SystemError("export to " + to.string(), error.code().value());
  }
  SaveFile(OpenFolder(to).get(), kExportMark,
           DumpJson({{"format", 1}, {"kept", kVersion}, {"files", DigestsIn(to)}}) + "\n");
}

Json ImportData(const fs::path& from, const fs::path& data_folder) {
  RequireWhole(from);
  const DataFolderLock lock = LockOf(data_folder);
  RequireUnused(data_folder);
  const fs::path staging = data_folder / "importing";
  const auto discard = [](const fs::path* folder) {
    std::error_code ignored;
    fs::remove_all(*folder, ignored);
  };
  discard(&staging);
  const std::unique_ptr<const fs::path, decltype(discard)> tidy(&staging);
  CreatePrivateFolder(staging);
  fs::copy(from / kDatabaseFile, staging);
  CopyFolders(from, staging);
  Json audit;
  {
    App app(LockOf(staging));
    audit = Perform(
        app, {std::string(AuditRequest::kName), std::string(kHomeHousehold), Json::object()}, {});
  }
  if (audit.at("ok") != true) {
    throw Error(Fault::kFailed, "The export's receipts do not verify, so nothing was imported. {}",
                audit.at("problems").front().get<std::string>());
  }
  for (const char* suffix : {"", "-wal", "-shm"})
    fs::remove(data_folder / (std::string(kDatabaseFile) + suffix));
  for (const std::string& name : FoldersIn(data_folder)) fs::remove_all(data_folder / name);
  for (const std::string& name : FoldersIn(staging)) fs::rename(staging / name, data_folder / name);
  fs::rename(staging / kDatabaseFile, data_folder / kDatabaseFile);
  CheckCall(syncfs(OpenFolder(data_folder).get()), "save the import");
  return audit;
}

}  // namespace kept

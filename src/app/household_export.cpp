#include "app/household_export.h"

#include <fcntl.h>
#include <unistd.h>

#include "app/replacing.h"
#include "core/crypto.h"
#include "core/limits.h"
#include "core/text.h"
#include "kept_version.h"
#include "store/soundness.h"

namespace kept {
namespace {

namespace fs = std::filesystem;

// Written last, so an export that was cut short is seen to be.
constexpr const char* kExportMark = "kept-export.json";

void CopyFolders(const fs::path& from, const fs::path& to) {
  for (const std::string& name : FoldersBesideDatabase(from)) {
    if (name != chores::kIndexFolder) {
      fs::copy(from / name, to / name,
               fs::copy_options::recursive | fs::copy_options::skip_symlinks);
      continue;
    }
    // These are databases, which may be in use.
    CreatePrivateFolder(to / name);
    for (const fs::directory_entry& index : fs::directory_iterator(from / name)) {
      try {
        if (index.path().extension() == ".db")
          CopyDatabase(index, to / name / index.path().filename());
      } catch (const Error& error) {
        if (error.code() != kDamaged) throw;
        fs::remove(to / name / index.path().filename());
      }
    }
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

void RequireUnused(const fs::path& data_folder) {
  if (!DamageIn(data_folder / kDatabaseFile).empty()) return;
  Connection db(data_folder / kDatabaseFile);
  if (!IsUnused(db) || db.Query("SELECT 1 FROM folders").Next()) {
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
    CopyDatabase(database.file(), to / kDatabaseFile);
    CopyFolders(data_folder, to);
  } catch (const fs::filesystem_error& error) {
    throw SystemError("export to " + to.string(), error.code().value());
  }
  SaveFile(OpenFolder(to).get(), kExportMark,
           DumpJson({{"format", 1}, {"kept", kVersion}, {"files", DigestsIn(to)}}) + "\n");
}

Json ImportData(const fs::path& from, const fs::path& data_folder) {
  RequireWhole(from);
  const DataFolderLock lock = LockForReplacing(data_folder);
  RequireUnused(data_folder);
  const Replacement replacement(data_folder);
  fs::copy(from / kDatabaseFile, replacement.folder());
  CopyFolders(from, replacement.folder());
  Json audit = replacement.Prove();
  replacement.Install();
  return audit;
}

}  // namespace kept

#include "chores/self/unpacking.h"

#include <fcntl.h>

#include "chores/offsite/phrase.h"
#include "chores/offsite/repository.h"
#include "chores/self/household_copy.h"
#include "chores/self/secrets.h"
#include "core/limits.h"

namespace kept::chores {
namespace {

namespace fs = std::filesystem;

fs::path CopyIn(const fs::path& backup) { return backup / ".kept" / kHouseholdFolder; }

Json ReadMark(const fs::path& folder) {
  std::error_code ignored;
  if (!fs::is_regular_file(folder / kHouseholdMark, ignored)) return {};
  return Json::parse(ReadFile(folder / kHouseholdMark, 64 * kMiB), nullptr, false);
}

Texts TextsIn(const Json& list) {
  Texts texts;
  for (const Json& item : list.is_array() ? list : Json::array()) {
    if (item.is_string()) texts.push_back(item);
  }
  return texts;
}

Error CopyIsDamaged(const std::string& what) {
  return {Fault::kFailed,
          "Kept's copy of itself there is damaged: {}. The backed-up files can still be "
          "restored, with kept restore.",
          what};
}

void FetchFromRestic(const OffSite& from, const std::string& phrase, const fs::path& data_folder,
                     const fs::path& into, const Work& work) {
  if (phrase.empty())
    throw Error(Fault::kInvalid, "An encrypted backup opens only with the recovery phrase.")
        .At("phrase");
  const Repository repository(data_folder, from, phrase, work);
  repository.Prepare(false);
  const Texts snapshots = repository.Snapshots(kHouseholdTag);
  if (snapshots.empty())
    throw Error(Fault::kNotFound, "That repository holds no copy of Kept itself.");
  repository.RestoreTo(snapshots.back(), into);
  for (const auto& entry : std::vector(fs::directory_iterator(into / kOutgoingFolder), {}))
    fs::rename(entry, into / entry.path().filename());
  fs::remove(into / kOutgoingFolder);
}

// A recording that is damaged is no reason to lose the household.
void SettleFiles(const Json& mark, const fs::path& into, const Work& work) {
  Disk disk;
  const Fd root = OpenFolder(into);
  const std::string database = TextMember(mark, "database");
  const auto is_whole = [&](const std::string& path) {
    FileStatus status{};
    if (!StatusBelow(root.get(), path)) return false;
    const Fd file = OpenFileBelow(root.get(), path, status);
    return disk.ReadThrough(file.get(), status.st_size, work) ==
           TextMember(Member(mark, "files"), path);
  };
  if (database.empty() || !is_whole(database))
    throw CopyIsDamaged("its database does not read correctly");
  fs::rename(into / database, into / "kept.db");
  for (const auto& [path, sha256] : mark.at("files").items()) {
    if (path.starts_with(kIndexFolder) && is_whole(path))
      fs::rename(into / path, (into / path).replace_extension());
  }
}

}  // namespace

std::vector<HouseholdCopy> FindHouseholdCopies(const fs::path& folder, int depth) {
  std::vector<HouseholdCopy> found;
  try {
    if (const Json mark = ReadMark(CopyIn(folder)); !mark.is_null())
      return {{folder, TextMember(mark, "saved_at"), TextsIn(Member(mark, "adults")),
               mark.contains("sealed")}};
    for (const Entry& entry :
         depth > 0 ? ListFolder(OpenFolder(folder).get()) : std::vector<Entry>()) {
      if (entry.type == EntryType::kFolder && !entry.name.starts_with('.') && IsUtf8(entry.name))
        Append(found, FindHouseholdCopies(folder / entry.name, depth - 1));
    }
  } catch (const SystemError&) {
    return found;  // it is somebody else's
  }
  std::ranges::stable_sort(found, std::greater(), &HouseholdCopy::saved_at);
  return found;
}

Unpacked UnpackHousehold(const OffSite& from, const std::string& typed_phrase,
                         const fs::path& data_folder, const fs::path& into, const Work& work) {
  const std::string phrase = CleanPhrase(typed_phrase);
  const fs::path address = *from.address;
  Unpacked unpacked;
  if (!address.is_absolute() ||
      (fs::exists(address / "config") && fs::exists(address / "snapshots"))) {
    FetchFromRestic(from, phrase, data_folder, into, work);
  } else {
    const std::vector<HouseholdCopy> copies = FindHouseholdCopies(address, 2);
    if (copies.empty())
      throw Error(Fault::kNotFound, "{} holds no copy of Kept itself.", address.string())
          .Hint("If it is a backup of files alone, kept restore puts those back.")
          .At("address");
    unpacked.found_in = fs::canonical(copies.front().path);
    fs::copy(CopyIn(unpacked.found_in), into,
             fs::copy_options::recursive | fs::copy_options::skip_symlinks);
  }
  const Json mark = ReadMark(into);
  if (!mark.is_object()) throw CopyIsDamaged("its list of files cannot be read");
  if (Member(mark, "format") != 1)
    throw Error(Fault::kInvalid, "That backup is from a newer Kept. Upgrade Kept to restore it.");
  SettleFiles(mark, into, work);
  unpacked.saved_at = TextMember(mark, "saved_at");
  unpacked.saved_in = TextMember(mark, "saved_in");
  CreatePrivateFolder(into / "keys");
  if (phrase.empty() || !mark.contains("sealed")) {
    SaveFile(OpenFolder(into / "keys").get(), std::string(kHomeHousehold) + ".pem",
             SigningKey::Generate().PrivatePem() + TextMember(mark, "public_keys"));
    unpacked.to_enter_again = TextsIn(Member(mark, "to_enter_again"));
    if (const std::string lock = TextMember(mark, "phrase_lock"); !lock.empty()) {
      const RecoveryPhrase later(into, std::string(kHomeHousehold));
      later.KeepLock(lock);
      if (phrase.empty()) {
        unpacked.to_enter_again.emplace_back("the recovery phrase");
      } else {
        later.Confirm(phrase);
      }
    }
    return unpacked;
  }
  const auto secrets = Unseal(DecodeBase64(TextMember(mark, "sealed")).value_or(""), phrase);
  if (!secrets)
    throw Error(Fault::kInvalid,
                "That is not this backup's recovery phrase. Check it, or leave it out "
                "to restore everything but the passwords.")
        .Coded("wrong_phrase")
        .At("phrase");
  PutSecretsBack(ParseJson(*secrets), into / "kept.db", into / "keys");
  return unpacked;
}

}  // namespace kept::chores

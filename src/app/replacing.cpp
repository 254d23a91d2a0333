#include "app/replacing.h"

#include <unistd.h>

#include "app/app.h"
#include "app/requests.h"
#include "app/sealing.h"
#include "chores/offsite/phrase.h"
#include "chores/self/household_copy.h"
#include "chores/self/moved_disk.h"
#include "chores/self/outgoing.h"
#include "household/lost_secrets.h"
#include "ledger/signing_keys.h"
#include "store/soundness.h"

namespace kept {
namespace {

namespace fs = std::filesystem;

// Moves the database, and the folders if `with_folders`, to where nothing uses them.
void SetAside(const fs::path& data_folder, bool with_folders) {
  const fs::path database = data_folder / kDatabaseFile;
  const bool is_worth_keeping =
      HasBeenUsed(data_folder) &&
      (!DamageIn(database).empty() || !with_folders ||
       Connection(database).Query("SELECT 1 FROM receipt_log WHERE household = 'home'").Next());
  const fs::path aside = data_folder / ("set-aside-" + RandomHex(4));
  CreatePrivateFolder(aside);
  Texts names = with_folders ? FoldersBesideDatabase(data_folder) : Texts();
  if (with_folders) names.emplace_back(chores::kLastNightsDatabase);
  for (const char* suffix : {"-wal", "-shm", ""})
    names.push_back(std::string(kDatabaseFile) + suffix);
  for (const std::string& name : names) {
    if (fs::exists(data_folder / name)) fs::rename(data_folder / name, aside / name);
  }
  if (!is_worth_keeping) fs::remove_all(aside);
}

// Puts a copy of the database that lies in the data folder in its place.
Json GoBackTo(const fs::path& copy, const fs::path& data_folder) {
  const fs::path partial = data_folder / "kept.db.recovering";
  CopyDatabase(copy, partial);
  {
    const Vault vault(data_folder);
    Connection db(partial, &vault);
    UnsealForOlderKept(db);
  }
  SetAside(data_folder, false);
  fs::rename(partial, data_folder / kDatabaseFile);
  CheckCall(syncfs(OpenFolder(data_folder).get()), "save the database");
  return {{"saved_at", FormatInstant(WhenWritten(copy))}, {"to_enter_again", Json::array()}};
}

Json RecoverLastNights(const fs::path& data_folder) {
  const fs::path copy = data_folder / chores::kLastNightsDatabase;
  if (const std::string damage = DamageIn(copy); !damage.empty())
    throw Error(
        Fault::kFailed,
        "Last night's copy cannot be used, as {}. Name a backup disk: kept recover /media/usb",
        damage);
  return GoBackTo(copy, data_folder);
}

// Past a few megabytes, only copying it reads it all.
bool IsDamaged(const fs::path& data_folder) {
  if (!HasBeenUsed(data_folder)) return false;
  if (!DamageIn(data_folder / kDatabaseFile).empty()) return true;
  const Replacement scratch(data_folder);
  try {
    CopyDatabase(data_folder / kDatabaseFile, scratch.folder() / kDatabaseFile);
    return false;
  } catch (const Error& error) {
    if (error.code() != kDamaged) throw;
    return true;
  }
}

}  // namespace

Texts FoldersBesideDatabase(const fs::path& data_folder) {
  Texts names = chores::FoldersToCopy(data_folder);
  for (const char* name : {kKeysFolder, chores::kIndexFolder}) {
    if (fs::exists(data_folder / name)) names.emplace_back(name);
  }
  return names;
}

bool IsUnused(Connection& db) {
  return !db.Query(
                "SELECT 1 FROM actions WHERE household = 'home' AND kind <> 'file_restore' UNION "
                "SELECT 1 FROM members WHERE household = 'home' AND name <> 'Owner' UNION "
                "SELECT 1 FROM documents WHERE household = 'home' AND shelf IN ('accounts', "
                "'contacts', 'jams', 'off_site')")
              .Next();
}

DataFolderLock LockForReplacing(const fs::path& data_folder) {
  if (auto lock = DataFolderLock::TryTake(data_folder)) return std::move(*lock);
  throw Error(Fault::kInvalid, "Kept is running on {}. Stop it, and try again.",
              data_folder.string());
}

Replacement::Replacement(fs::path data_folder)
    : data_folder_(std::move(data_folder)), folder_(data_folder_ / "importing") {
  fs::remove_all(folder_);
  CreatePrivateFolder(folder_);
}

Replacement::~Replacement() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

Json Replacement::Prove(const std::function<void(App&)>& then) const {
  App app(LockForReplacing(folder_));
  app.ledger().runner().WaitUntilIdle({});
  Json audit = Perform(
      app, {std::string(AuditRequest::kName), std::string(kHomeHousehold), Json::object()}, {});
  // Evidence that was deleted by hand is a loss, but no reason to lose the household with it.
  if (audit.at("chain_ok") != true)
    throw Error(Fault::kFailed, "Its receipts do not verify, so nothing was changed. {}",
                audit.at("problems").front().get<std::string>());
  const std::string home(kHomeHousehold);
  Texts needs;
  for (const LostSecret& lost : ListLostSecrets(*app.database().Read(), home))
    needs.push_back(lost.words);
  const chores::RecoveryPhrase phrase(folder_, home);
  if (!phrase.Get() && !phrase.Lock().empty()) needs.emplace_back("the recovery phrase");
  audit["to_enter_again"] = needs;
  app.studio().keyboard.LapseConsent(home);
  if (then) then(app);
  return audit;
}

void Replacement::Install() const {
  // A server that was told of this computer's key must go on knowing it, unless the backup has its
  // own.
  for (const char* name : {"sftp_ed25519", "sftp_ed25519.pub", "sftp_known_hosts"}) {
    std::error_code absent;
    fs::copy_file(data_folder_ / kKeysFolder / name, folder_ / kKeysFolder / name,
                  fs::copy_options::skip_existing, absent);
  }
  CheckCall(syncfs(OpenFolder(folder_).get()), "save the household");
  SetAside(data_folder_, true);
  for (const std::string& name : FoldersBesideDatabase(folder_))
    fs::rename(folder_ / name, data_folder_ / name);
  fs::rename(folder_ / kDatabaseFile, data_folder_ / kDatabaseFile);
  CheckCall(syncfs(OpenFolder(data_folder_).get()), "save the household");
}

Json PrepareRecovery(const Replacement& replacement, const RecoveryRequest& request,
                     const Work& work) {
  const std::string home(kHomeHousehold);
  chores::Unpacked unpacked;
  try {
    unpacked =
        chores::UnpackHousehold(request.from, request.phrase, replacement.folder().parent_path(),
                                replacement.folder(), work);
  } catch (const fs::filesystem_error& error) {
    throw SystemError("read Kept's copy of itself", error.code().value());
  }
  Json result = {{"saved_at", unpacked.saved_at}};
  const Json audit = replacement.Prove([&](App& app) {
    chores::FollowMovedDisk(app.chores().shop(), app.folders(), app.chores().schedules(), home,
                            unpacked);
    result["sign_in"] = app.credentials().CreateSignInSecret(home, std::nullopt);
  });
  result["to_enter_again"] = audit.at("to_enter_again");
  return result;
}

Json UndoUpgrade(const fs::path& data_folder) {
  const DataFolderLock lock = LockForReplacing(data_folder);
  const fs::path copy = data_folder / (std::string(kDatabaseFile) + kBeforeUpgrade);
  if (const std::string damage = DamageIn(copy); !damage.empty())
    throw Error(Fault::kInvalid, "The copy from before the upgrade cannot be used, as {}.", damage);
  return GoBackTo(copy, data_folder);
}

Json ReplaceKey(const fs::path& data_folder, const std::string& public_pem) {
  const std::string home(kHomeHousehold);
  DataFolderLock lock = LockForReplacing(data_folder);
  if (const std::string damage = DamageIn(data_folder / kDatabaseFile); !damage.empty())
    throw Error(Fault::kInvalid, "There is no key to replace: the database cannot be used, as {}.",
                damage);
  {
    Connection db(data_folder / kDatabaseFile);
    ReplaceSigningKey(db, data_folder / kKeysFolder, home, public_pem);
  }
  App app(std::move(lock));
  return ToJson(app.ledger().receipts().Get(home, app.ledger().RecordKeyChange(home)));
}

Json Recover(const fs::path& data_folder, const std::optional<RecoveryRequest>& request,
             const Work& work) {
  const DataFolderLock lock = LockForReplacing(data_folder);
  const bool is_damaged = IsDamaged(data_folder);
  if (!request) {
    if (is_damaged) return RecoverLastNights(data_folder);
    throw Error(Fault::kInvalid,
                "Kept's database is not damaged. To bring a household to a new "
                "computer, name its backup: kept recover /media/usb");
  }
  if (!is_damaged && fs::exists(data_folder / kDatabaseFile)) {
    Connection db(data_folder / kDatabaseFile);
    if (!IsUnused(db))
      throw Error(Fault::kInvalid,
                  "{} already holds a household. Recover into a new data folder, with --data.",
                  data_folder.string());
  }
  const Replacement replacement(data_folder);
  Json result = PrepareRecovery(replacement, *request, work);
  replacement.Install();
  result.erase("sign_in");
  return result;
}

}  // namespace kept

#include <fcntl.h>
#include <unistd.h>

#include <set>

#include "chores/actions/backup/destination.h"
#include "chores/actions/backup/restore_search.h"
#include "chores/files/file_checker.h"
#include "chores/kinds.h"
#include "core/binding.h"
#include "core/limits.h"

namespace kept::chores {
namespace {

constexpr std::size_t kMaxOffered = 10;

struct RestoreArgs {
  Field<std::optional<std::string>, "Words of its name or path.", 1, kMaxPathLength> name;
  std::optional<std::string> date;
  std::optional<bool> older;
  Field<std::optional<std::string>, "Search only this backup.", 1, kMaxPathLength> backup_dir;
  Field<std::optional<std::string>, "Instead of its own folder.", 1, kMaxPathLength> to_dir;
};
BOOST_DESCRIBE_STRUCT(RestoreArgs, (), (name, date, older, backup_dir, to_dir))

struct RestoreTerms {
  std::string backup;
  std::string marker;
  std::string root;  // the folder that it is restored below
  Json names;        // "stored" in the backup, and "to" below the root; they need not be UTF-8
  std::string sha256;
};
BOOST_DESCRIBE_STRUCT(RestoreTerms, (), (backup, marker, root, names, sha256))

struct Candidate {
  BackupSet set;
  KnownCopy version;
  std::vector<KnownCopy> versions;
  int quality = 0;
  bool missing = false;

  // Of equally good names, the one that has gone is the one that is wanted back.
  // Short of its whole name, the file that is meant is more likely one that has gone.
  auto Rank() const { return std::tuple(quality >= kWholeName ? quality : 0, missing, quality); }
};

void RequireDate(const std::string& text, const std::string& place) {
  std::tm parts{};
  const char* end = strptime(text.c_str(), "%Y-%m-%d", &parts);
  const std::chrono::year_month_day day(std::chrono::year(parts.tm_year + 1900),
                                        std::chrono::month(static_cast<unsigned>(parts.tm_mon + 1)),
                                        std::chrono::day(static_cast<unsigned>(parts.tm_mday)));
  if (end == nullptr || *end != '\0' || text.size() != 10 || !day.ok()) {
    throw Error(Fault::kInvalid, "\"{}\" must be a real day, as YYYY-MM-DD.",
                binding::PlaceOf(place, "date"));
  }
}

std::string TemporaryName(const Action& action) { return ".kept-restoring-" + action.id; }

class Restore final : public Chore {
 public:
  using Chore::Chore;

  std::vector<Draft> Preview(const StepRequest& request) override {
    const auto args = FromJson<RestoreArgs>(request.args, request.place);
    const RestoreQuery query{std::string(Trim(args.name->value_or(""))), args.date.value_or(""),
                             args.older.value_or(false), shop_.ZoneOf(request.household)};
    if (args.date) RequireDate(query.date, request.place);
    if (query.name.empty() && query.date.empty()) {
      throw Error(Fault::kInvalid, "Say which file to restore: give a name, a date or both.");
    }
    const auto to_dir = *args.to_dir
                            ? std::optional(shop_.ExistingFolder(request.household, **args.to_dir))
                            : std::nullopt;
    std::vector<Candidate> best;
    std::int64_t matches = 0;
    for (const BackupSet& set : SetsInReach(request.household, *args.backup_dir, to_dir)) {
      Search(set, query, best, matches);
    }
    if (best.empty()) {
      throw Error(Fault::kFailed, "No backup holds {} file{}{}.",
                  query.older ? "an older version of a" : "a",
                  query.name.empty() ? "" : fmt::format(" like \"{}\"", query.name),
                  query.date.empty() ? "" : " from " + query.date)
          .Spoken("I couldn't find that in any backup.");
    }
    std::vector<Draft> drafts;
    std::set<std::string> taken;
    drafts.reserve(best.size());
    for (const Candidate& found : best) {
      drafts.push_back(DraftOf(request.household, found, to_dir, matches, taken));
    }
    return drafts;
  }

  std::string Revision(const Action& action) override {
    const auto terms = FromJson<RestoreTerms>(action.draft.args);
    const Fd root = shop_.Open(action.household, terms.root);
    return StatusBelow(root.get(), GetFileName(terms.names, "to")) ? "taken" : "free";
  }

  Outcome Execute(const Action& action, const Work& work) override {
    const auto terms = FromJson<RestoreTerms>(action.draft.args);
    const auto backup =
        Destination::Open(shop_, action.household, terms.backup, Reach::kGranted, terms.marker);
    const auto found =
        backup.Locate(shop_.disk, GetFileName(terms.names, "stored"), terms.sha256, work);
    if (!found) {
      throw Error(Fault::kFailed, "The backup's copy is damaged or missing. Nothing was restored.")
          .Spoken("The backup's copy is damaged or missing, so I restored nothing.");
    }
    const std::string to = GetFileName(terms.names, "to");
    const auto [to_folder, to_name] = SplitPath(to);
    const Fd folder = CreateBelow(shop_.Open(action.household, terms.root).get(), to_folder);
    if (LiesWithin(folder.get(), shop_.DataFolder())) {
      throw Error(Fault::kForbidden, "That would restore into Kept's own data folder.");
    }
    FileStatus restored{};
    try {
      restored =
          Copy(backup, *found, terms.sha256, folder.get(), TemporaryName(action), to_name, work);
    } catch (...) {
      unlinkat(folder.get(), TemporaryName(action).c_str(), 0);
      throw;
    }
    ManifestWriter files = shop_.manifests.Begin(action.household);
    files.AddChecksum(terms.sha256, to);
    return {.summary = fmt::format("Restored {}/{}. It matches the backup.",
                                   shop_.folders.ShortPath(action.household, terms.root), to),
            .speech = "It's back, and it matches the backup.",
            .evidence = {{"restored_to", terms.root + "/" + to},
                         {"bytes", restored.st_size},
                         {"backup_sha256", terms.sha256},
                         {"restored_sha256", terms.sha256},
                         {"match", true}},
            .files = files.Finish()};
  }

  Finding Verify(const Action& action, Look /*look*/, const Work& work) override {
    const auto terms = FromJson<RestoreTerms>(action.draft.args);
    const Fd root = shop_.Open(action.household, terms.root);
    FileChecker checker(root.get(), shop_.disk, work, shop_.manifests, action.household, {});
    checker.Check({GetFileName(terms.names, "to"), terms.sha256});
    Finding finding = checker.Finish();
    finding.not_proven = {"That this is the version that was wanted."};
    if (finding.proof != Proof::kProven) {
      finding.evidence["match"] = false;
      finding.summary = "No longer as restored: " + checker.problems().Sentence() + ".";
      finding.speech = "That file is no longer as I restored it.";
    }
    return finding;
  }

  Outcome Survey(const Action& action) override {
    const auto terms = FromJson<RestoreTerms>(action.draft.args);
    const auto [to_folder, to_name] = SplitPath(GetFileName(terms.names, "to"));
    const Fd folder = OpenBelow(shop_.Open(action.household, terms.root).get(), to_folder);
    unlinkat(folder.get(), TemporaryName(action).c_str(), 0);
    return {.summary = StatusIn(folder.get(), to_name)
                           ? "Interrupted just after the file was put back."
                           : "Interrupted before the file was put back. Ask again.",
            .speech = "The restore was interrupted."};
  }

 private:
  std::vector<BackupSet> SetsInReach(const std::string& household,
                                     const std::optional<std::string>& backup_dir,
                                     const std::optional<std::string>& to_dir) const {
    const std::string within = backup_dir ? shop_.folders.Resolve(household, *backup_dir) : "/";
    std::vector<BackupSet> sets;
    std::optional<Error> obstacle;
    for (BackupSet& set : chores_store::ListBackupSets(*shop_.database.Read(), household)) {
      if (!IsWithin(set.destination, within)) continue;
      try {
        if (!to_dir) shop_.RequireInReach(household, set.source, Reach::kGranted);
        Destination::Open(shop_, household, set.destination, Reach::kGranted, set.marker);
        sets.push_back(std::move(set));
      } catch (const Error& error) {
        if (!obstacle && error.fault() != Fault::kForbidden) obstacle = error;
      }
    }
    if (!sets.empty()) return sets;
    throw obstacle.value_or(
        Error(Fault::kFailed, "There is no backup in the granted folders to restore from.")
            .Spoken("I have no backup to restore from."));
  }

  void Search(const BackupSet& set, const RestoreQuery& query, std::vector<Candidate>& best,
              std::int64_t& matches) const {
    Fd source;
    std::error_code ignored;
    if (std::filesystem::is_directory(set.source, ignored)) source = OpenAbsolute(set.source);
    std::vector<KnownCopy> versions;
    const auto consider = [&] {
      if (versions.empty()) return;
      Candidate found{.set = set, .versions = std::exchange(versions, {})};
      const std::string& path = found.versions.front().path;
      found.quality = MatchQuality(path, query);
      if (found.quality == 0) return;
      const auto status = source ? StatusBelow(source.get(), path) : std::nullopt;
      found.missing = !status;
      const auto version = ChooseVersion(
          found.versions, query,
          status ? std::optional(PresentFile{status->st_size, ModifiedNs(*status)}) : std::nullopt);
      if (!version) return;
      found.version = *version;
      Offer(std::move(found), best, matches);
    };
    chores_store::ForEachCopy(*shop_.database.Read(), set.id, [&](KnownCopy copy) {
      if (!versions.empty() && versions.front().path != copy.path) consider();
      versions.push_back(std::move(copy));
    });
    consider();
  }

  static void Offer(Candidate found, std::vector<Candidate>& best, std::int64_t& matches) {
    if (!best.empty() && found.Rank() < best.front().Rank()) return;
    if (!best.empty() && found.Rank() > best.front().Rank()) {
      best.clear();
      matches = 0;
    }
    const bool on_another_disk = std::ranges::any_of(best, [&](const Candidate& other) {
      return other.set.source == found.set.source && other.version.path == found.version.path;
    });
    if (on_another_disk) return;
    if (++matches <= std::int64_t{kMaxOffered}) best.push_back(std::move(found));
  }

  Draft DraftOf(const std::string& household, const Candidate& found,
                const std::optional<std::string>& to_dir, std::int64_t matches,
                std::set<std::string>& taken) const {
    const KnownCopy& version = found.version;
    RestoreTerms terms{found.set.destination, found.set.marker, to_dir.value_or(found.set.source),
                       Json::object(), version.sha256};
    const auto [own_folder, name] = SplitPath(version.path);
    std::string prefix = to_dir || own_folder.empty() ? "" : own_folder + "/";
    // The folder itself may be what was deleted.
    for (std::error_code ignored; !std::filesystem::is_directory(terms.root, ignored);) {
      const std::filesystem::path gone = terms.root;
      if (!IsGranted(shop_.folders.List(household), gone.parent_path().string())) {
        throw Error(Fault::kFailed,
                    "{} is missing. Plug its disk in or make the folder again, and then ask again.",
                    terms.root)
            .Hint("Or give to_dir.")
            .Spoken(
                "It's in the backup, but its folder is missing. Plug its disk in or make the "
                "folder again.");
      }
      prefix.insert(0, gone.filename().string() + "/");
      terms.root = gone.parent_path();
    }
    const Fd root = shop_.Open(household, terms.root);
    std::string to = prefix + name;
    for (int n = 1; StatusBelow(root.get(), to) || !taken.insert(terms.root + to).second; ++n) {
      to = prefix + WithSuffix(name, n == 1 ? " (restored)" : fmt::format(" (restored {})", n));
    }
    PutFileName(terms.names, "stored", version.stored_path);
    PutFileName(terms.names, "to", to);

    const std::string modified =
        FormatDate(shop_.ZoneOf(household).DateOf(MinuteOf(FromNs(version.modified_ns))));
    Json other_versions = Json::array();
    for (const KnownCopy& other : found.versions) {
      if (other.sha256 == version.sha256 || other_versions.size() >= kMaxOffered) continue;
      other_versions.push_back(
          {{"modified", FormatInstant(FromNs(other.modified_ns))}, {"bytes", other.bytes}});
    }
    Json preview = {{"path", version.path},
                    {"restore_to", terms.root + "/" + to},
                    {"bytes", version.bytes},
                    {"modified", FormatInstant(FromNs(version.modified_ns))},
                    {"backed_up", FormatInstant(version.backed_up_at)},
                    {"other_versions", other_versions}};
    if (matches > std::int64_t{kMaxOffered}) {
      preview["notes"] = {
          fmt::format("{} files match; the first {} are offered. Give more of the "
                      "name, or copy the folder from the backup, which is plain files.",
                      matches, kMaxOffered)};
    }
    return {.kind = kFileRestore,
            .summary =
                fmt::format("Restore {}, as of {}, to {}/{}. Nothing is overwritten.", version.path,
                            modified, shop_.folders.ShortPath(household, terms.root), to),
            .speech = fmt::format("put {} back from the backup", SplitExtension(name).first),
            .args = ToJson(terms),
            .preview = std::move(preview),
            .revision = "free",
            .claims = {terms.root, terms.backup}};
  }

  FileStatus Copy(const Destination& backup, const std::string& stored_path,
                  const std::string& sha256, int folder, const std::string& temporary,
                  const std::string& name, const Work& work) const {
    const auto [stored_folder, stored_name] = SplitPath(stored_path);
    FileStatus stored{};
    const Fd from =
        OpenRegularFile(OpenBelow(backup.root(), stored_folder).get(), stored_name, stored);
    Fd copy(
        CheckCall(openat(folder, temporary.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600),
                  "write the restored file"));
    shop_.disk.ReadThrough(from.get(), stored.st_size, work,
                           [&](std::string_view piece) { shop_.disk.Write(copy.get(), piece); });
    KeepTimesAndMode(copy.get(), stored);
    CheckCall(fsync(copy.get()), "flush the restored file");
    if (shop_.disk.HashFromDevice(copy.get(), work) != sha256) {
      throw Error(Fault::kFailed, "The restored file read back differently, so it was not kept.");
    }
    copy.Close();
    if (!RenameUnlessTaken(folder, temporary, folder, name)) {
      throw Error(Fault::kFailed,
                  "Another file has just taken that name. Nothing was overwritten.");
    }
    CheckCall(fsync(folder), "flush the folder");
    return stored;
  }
};

}  // namespace

std::shared_ptr<Chore> MakeRestore(const Workshop& shop) {
  return std::make_shared<Restore>(shop, kFileRestore,
                                   "name?, date?, older?, backup_dir?, to_dir?");
}

}  // namespace kept::chores

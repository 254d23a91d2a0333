// Lists files that have the same content. It changes nothing.

#include "chores/files/conveyor.h"
#include "chores/files/file_checker.h"
#include "chores/kinds.h"
#include "core/binding.h"

namespace kept::chores {
namespace {

struct DuplicatesArgs {
  Field<std::optional<std::string>, "Every folder of files by default.", 1, kMaxPathLength> path;
};
BOOST_DESCRIBE_STRUCT(DuplicatesArgs, (), (path))

class Duplicates final : public Chore {
 public:
  using Chore::Chore;

  std::vector<Draft> Preview(const StepRequest& request) override {
    const auto args = FromJson<DuplicatesArgs>(request.args, request.place);
    Texts roots;
    if (*args.path) roots = {shop_.ExistingFolder(request.household, **args.path)};
    for (const Folder& folder :
         *args.path ? std::vector<Folder>() : shop_.folders.List(request.household)) {
      if (folder.role == FolderRole::kFiles) roots.push_back(folder.path);
    }
    if (roots.empty())
      throw Error(Fault::kInvalid,
                  "There is no folder to look in yet. Grant one on the Folders page.");
    Texts names;
    for (const std::string& root : roots)
      names.push_back(shop_.folders.NameFor(request.household, root));
    const std::string where = JoinWords(names, 4);
    return {{.kind = kFindDuplicates,
             .summary = fmt::format("Find duplicates in {}.", where),
             .speech = "find duplicates in " + where,
             .args = {{"roots", roots}, {"where", where}},
             .needs_approval = false,
             .claims = roots}};
  }

  Outcome Execute(const Action& action, const Work& work) override {
    Connection db("");
    // Two names of one file take no more room than one, so a file is listed once.
    db.RunScript(
        "CREATE TABLE files (identity PRIMARY KEY, path, shown, bytes, stamp, sha256); BEGIN");
    Problems unreadable;
    for (const std::string root : action.draft.args.at("roots"))
      ListInto(db, action.household, root, unreadable, work);
    HashSameSized(db, unreadable, work);

    ManifestWriter entries = shop_.manifests.Begin(action.household);
    std::int64_t groups = 0;
    Extent spare;
    std::string last;
    for (Rows rows = db.Query("SELECT path, shown, bytes, stamp, sha256, n FROM (SELECT *, "
                              "count(*) OVER (PARTITION BY "
                              "sha256) AS n FROM files WHERE sha256 <> '') WHERE n > 1 ORDER BY "
                              "bytes * (n - 1) DESC, sha256, path");
         rows.Next(); last = rows.Text(4)) {
      if (rows.Text(4) == last) spare += {1, rows.Integer(2)};
      groups += rows.Text(4) == last ? 0 : 1;
      Json entry = {{"group", groups},
                    {"bytes", rows.Integer(2)},
                    {"stamp", rows.Text(3)},
                    {"sha256", rows.Text(4)}};
      PutFileName(entry, "path", rows.Text(1));
      PutFileName(entry, "full_path", rows.Text(0));
      entries.Add(entry);
    }
    const std::string where = TextMember(action.draft.args, "where");
    Outcome outcome{.evidence = {{"groups", groups},
                                 {"spare_files", spare.files},
                                 {"spare_bytes", spare.bytes}},
                    .entries = entries.Finish()};
    unreadable.AddTo(outcome.evidence);
    outcome.speech =
        groups == 0 ? fmt::format("I found no duplicates in {}.", where)
                    : fmt::format("I found {} in {}, taking {}, and changed nothing.",
                                  Count(spare.files, "duplicate"), where, HumanBytes(spare.bytes));
    outcome.summary = outcome.speech;
    if (unreadable.count() == 0) return outcome;
    outcome.summary += fmt::format(" Not compared: {}.", unreadable.Sentence());
    outcome.speech += fmt::format(" I couldn't read {}.", Count(unreadable.count(), "file"));
    return outcome;
  }

  Finding Verify(const Action& action, Look look, const Work& work) override {
    for (const std::string root : action.draft.args.at("roots"))
      shop_.RequireInReach(action.household, root, Reach::kGranted);
    const Fd top = OpenAbsolute("/");
    FileChecker checker(top.get(), shop_.disk, work, shop_.manifests, action.household,
                        {look, action.outcome->entries->lines});
    shop_.manifests.ForEach(action.household, *action.outcome->entries, [&](const Json& entry) {
      checker.Check({GetFileName(entry, "full_path"), TextMember(entry, "sha256"),
                     TextMember(entry, "stamp")});
    });
    Finding finding = checker.Finish();
    finding.not_proven = {"That pictures which only look alike have been found."};
    if (finding.proof != Proof::kProven) {
      finding.summary =
          fmt::format("That list no longer holds: {}.", checker.problems().Sentence());
      finding.speech = "Some of those files have changed or gone since. Ask me to look again.";
    } else if (action.outcome->evidence.contains("problems")) {
      finding.proof = Proof::kUnproven;
    }
    return finding;
  }

 private:
  void ListInto(Connection& db, const std::string& household, const std::string& root,
                Problems& unreadable, const Work& work) const {
    const std::string shown = shop_.folders.ShortPath(household, root) + "/";
    const auto visit = [&](int folder, const Entry& entry, const std::string& path) {
      work.ThrowIfStopped();
      const auto status =
          entry.type == EntryType::kFile ? StatusIn(folder, entry.name) : std::nullopt;
      if (!status || status->st_size == 0) return;
      db.Execute("INSERT OR IGNORE INTO files VALUES (?, ?, ?, ?, ?, '')",
                 fmt::format("{:x}.{:x}", status->st_dev, status->st_ino), Blob{root + "/" + path},
                 Blob{shown + path}, status->st_size, StampOf(*status));
    };
    const auto fail = [&](const std::string& path, const Error& error) {
      if (path != "lost+found") unreadable.Add(shown + path, error.what());
    };
    try {
      Walk(shop_.Open(household, root).get(), {visit, fail, shop_.DataFolder()});
    } catch (const SystemError& error) {
      fail("", error);
    }
  }

  void HashSameSized(Connection& db, Problems& unreadable, const Work& work) const {
    db.RunScript(
        "CREATE TABLE alike AS SELECT rowid AS file, path, shown FROM files WHERE bytes IN "
        "(SELECT bytes FROM files GROUP BY bytes HAVING count(*) > 1) ORDER BY path");
    Rows count = db.Query("SELECT count(*) FROM alike");
    count.Next();
    const Fd top = OpenAbsolute("/");
    std::int64_t done = 0;
    for (Rows rows = db.Query("SELECT * FROM alike"); rows.Next();) {
      work.report({done++, count.Integer(0), "Comparing files"});
      try {
        FileStatus status{};
        const Fd file = OpenFileBelow(top.get(), rows.Text(1), status);
        db.Execute("UPDATE files SET sha256 = ? WHERE rowid = ?",
                   shop_.disk.ReadThrough(file.get(), status.st_size, work), rows.Integer(0));
      } catch (const SystemError& error) {
        unreadable.Add(rows.Text(2), error.what());
      }
    }
  }
};

}  // namespace

std::shared_ptr<Chore> MakeDuplicates(const Workshop& shop) {
  return std::make_shared<Duplicates>(shop, kFindDuplicates, "path?");
}

}  // namespace kept::chores

#include "chores/chores_store.h"
#include "chores/files/problems.h"
#include "chores/kinds.h"
#include "core/binding.h"
#include "core/limits.h"

namespace kept::chores {
namespace {

constexpr std::size_t kMaxExamples = 20;

struct SnapshotArgs {
  Field<std::string, "The folder to list.", 1, kMaxPathLength> path;
};
BOOST_DESCRIBE_STRUCT(SnapshotArgs, (), (path))

struct Tally {
  std::int64_t files = 0;
  std::int64_t folders = 0;
  std::int64_t total_bytes = 0;
  std::string listing_sha256;
  Problems unreadable;
};

// A folder's own times change with what is in it, which is listed anyway.
std::string StampIn(const FileStatus& status) {
  return S_ISDIR(status.st_mode) ? "folder" : StampOf(status);
}

// What differs from the last snapshot of the same folder.
class Changes {
 public:
  void Remember(const Json& entry) {
    if (entry.contains("stamp")) before_[GetFileName(entry, "path")] = TextMember(entry, "stamp");
  }

  void Mark(Json& entry, const std::string& path, const std::string& stamp) {
    const auto known = before_.extract(path);
    if (!known) return Note(entry, "added");
    if (known.mapped() != stamp) Note(entry, "changed");
  }

  void AddRemoved(ManifestWriter& entries) {
    for (const auto& [path, stamp] : before_) {
      Json entry = {{"type", stamp == "folder" ? "folder" : "file"}};
      PutFileName(entry, "path", path);
      Note(entry, "removed");
      entries.Add(entry);
    }
  }

  Json Evidence(Instant since) {
    Json evidence = counts_;
    evidence.update({{"since", FormatInstant(since)}, {"examples", examples_}});
    return evidence;
  }

  std::string Sentence() {
    if (examples_.empty()) return "Nothing has changed since last time.";
    return fmt::format("Since last time: {} added, {} changed, {} removed.", counts_["added"],
                       counts_["changed"], counts_["removed"]);
  }

 private:
  void Note(Json& entry, const char* change) {
    entry["change"] = change;
    ++counts_[change];
    if (examples_.size() < kMaxExamples) {
      examples_.push_back({{"path", entry["path"]}, {"change", change}});
    }
  }

  std::map<std::string, std::string> before_;
  std::map<std::string, std::int64_t> counts_ = {{"added", 0}, {"changed", 0}, {"removed", 0}};
  std::vector<Json> examples_;
};

class Snapshot final : public Chore {
 public:
  using Chore::Chore;

  std::vector<Draft> Preview(const StepRequest& request) override {
    auto args = FromJson<SnapshotArgs>(request.args, request.place);
    args.path = shop_.ExistingFolder(request.household, *args.path);
    const std::string name = shop_.folders.NameFor(request.household, *args.path);
    return {{.kind = kDirSnapshot,
             .summary = fmt::format("List what is in {}.", name),
             .speech = "list what is in " + name,
             .args = ToJson(args),
             .preview = ToJson(args),
             .needs_approval = false,
             .claims = {*args.path}}};
  }

  Outcome Execute(const Action& action, const Work& work) override {
    const std::string path = TextMember(action.draft.args, "path");
    const auto past = chores_store::GetSnapshot(*shop_.database.Read(), action.household, path);
    std::optional<Changes> changes = ChangesSince(action.household, past);
    ManifestWriter entries = shop_.manifests.Begin(action.household);
    const Tally tally = List(action, work, [&](const std::string& name, const FileStatus& status) {
      Json entry = {{"type", NameOf(TypeOf(status))},
                    {"modified", FormatInstant(FromNs(ModifiedNs(status)))},
                    {"stamp", StampIn(status)}};
      if (S_ISREG(status.st_mode)) entry["bytes"] = status.st_size;
      PutFileName(entry, "path", name);
      if (changes) changes->Mark(entry, name, StampIn(status));
      entries.Add(entry);
    });
    if (changes) changes->AddRemoved(entries);

    Outcome outcome{.evidence = {{"path", path},
                                 {"files", tally.files},
                                 {"folders", tally.folders},
                                 {"total_bytes", tally.total_bytes},
                                 {"listing_sha256", tally.listing_sha256}},
                    .entries = entries.Finish()};
    outcome.summary = fmt::format(
        "{} holds {} and {}, {} in all.", shop_.folders.NameFor(action.household, path),
        Count(tally.files, "file"), Count(tally.folders, "folder"), HumanBytes(tally.total_bytes));
    if (changes) {
      outcome.evidence["changes"] = changes->Evidence(past->taken_at);
      outcome.summary += " " + changes->Sentence();
    }
    outcome.speech = outcome.summary;
    auto db = shop_.database.Write();
    chores_store::SaveSnapshot(*db, action.household, path, {*outcome.entries, shop_.clock.Now()});
    db.Commit();
    return outcome;
  }

  Finding Verify(const Action& action, Look /*look*/, const Work& work) override {
    const Tally now = List(action, work, [](const std::string&, const FileStatus&) {});
    Finding finding{.not_proven = {"What the files hold: none was opened."}};
    if (now.unreadable.count() > 0) {
      now.unreadable.AddTo(finding.evidence);
      finding.summary =
          fmt::format("{} That leaves out {}.", action.outcome->summary, now.unreadable.Sentence());
      finding.speech = "I couldn't read part of that folder, so the list isn't complete.";
    } else if (now.listing_sha256 != TextMember(action.outcome->evidence, "listing_sha256")) {
      finding.summary = fmt::format("The folder has changed since this list. It now holds {}.",
                                    Count(now.files, "file"));
      finding.speech = finding.summary;
    } else {
      finding.proof = Proof::kProven;
    }
    return finding;
  }

 private:
  std::optional<Changes> ChangesSince(const std::string& household,
                                      const std::optional<PastSnapshot>& past) const {
    if (!past) return std::nullopt;
    Changes changes;
    try {
      shop_.manifests.ForEach(household, past->entries,
                              [&](const Json& entry) { changes.Remember(entry); });
    } catch (const Error&) {
      return std::nullopt;  // the chain's audit reports it; this snapshot starts afresh
    }
    return changes;
  }

  Tally List(const Action& action, const Work& work,
             const std::function<void(const std::string&, const FileStatus&)>& visit) const {
    Tally tally;
    Sha256 listing;
    const auto add = [&](int folder, const Entry& entry, const std::string& path) {
      work.ThrowIfStopped();
      const auto status = StatusIn(folder, entry.name);
      if (!status) return;
      tally.folders += S_ISDIR(status->st_mode) ? 1 : 0;
      if (S_ISREG(status->st_mode)) {
        tally.total_bytes += status->st_size;
        if (++tally.files % 1000 == 0) work.report({tally.files, 0, "Listing files"});
      }
      listing.Add(fmt::format("{}//{}//", path, StampIn(*status)));
      visit(path, *status);
    };
    const auto skip = [&](const std::string& path, const Error& error) {
      tally.unreadable.Add(path, error.what());
    };
    Walk(shop_.Open(action.household, TextMember(action.draft.args, "path")).get(),
         {add, skip, shop_.DataFolder()});
    tally.listing_sha256 = listing.Finish();
    return tally;
  }
};

}  // namespace

std::shared_ptr<Chore> MakeSnapshot(const Workshop& shop) {
  return std::make_shared<Snapshot>(shop, kDirSnapshot, "path");
}

}  // namespace kept::chores

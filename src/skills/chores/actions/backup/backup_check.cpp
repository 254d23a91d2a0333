// One step for each backup that is read again, so that "is my backup still good?" has one receipt
// that covers them all.

#include <set>

#include "chores/chores_store.h"
#include "chores/engine/steps.h"
#include "chores/kinds.h"
#include "core/listed.h"
#include "ledger/plan_store.h"

namespace kept::chores {
namespace {

class BackupCheck final : public Chore {
 public:
  explicit BackupCheck(const Workshop& shop, std::shared_ptr<Chore> backup)
      : Chore(shop, kCheckBackup, ""), backup_(std::move(backup)) {}

  std::vector<Draft> Preview(const StepRequest& request) override {
    const Folders& folders = shop_.folders;
    const std::string named = TextMember(request.args, "source_dir");
    const std::string source = named.empty() ? "" : folders.Resolve(request.household, named);
    std::vector<BackupSet> sets = NewestOfEach(request.household, source);
    // An earlier step is about to make it.
    if (Member(request.args, "awaited") == true) sets = {{.source = source, .destination = source}};
    if (sets.empty()) throw NothingToCheck();
    std::vector<Draft> drafts;
    for (const BackupSet& set : sets) {
      const std::string name = folders.NameFor(request.household, set.source);
      drafts.push_back({.kind = kCheckBackup,
                        .summary = fmt::format("Read the backup of {} again.", name),
                        .speech = "check the backup of " + name,
                        .args = {{"backup_receipt", set.receipt_id}, {"source_dir", set.source}},
                        .needs_approval = false,
                        .claims = {set.destination}});
    }
    return drafts;
  }

  // It only settles which backup is meant. All of the work is the look.
  Outcome Execute(const Action& action, const Work& /*work*/) override {
    const auto sets = NewestOfEach(action.household, TextMember(action.draft.args, "source_dir"));
    if (sets.empty()) throw NothingToCheck();
    return {.summary = action.draft.summary,
            .evidence = {{"backup_receipt", sets[0].receipt_id},
                         {"source_dir", sets[0].source},
                         {"dest_dir", sets[0].destination}}};
  }

  Finding Verify(const Action& action, Look /*look*/, const Work& work) override {
    const Json& args = action.outcome->evidence;
    const std::vector<Action> earlier = plan_store::ListActionsOfReceipt(
        *shop_.database.Read(), TextMember(args, "backup_receipt"));
    for (const Action& backup : earlier) {
      if (backup.draft.kind == kFileBackup && backup.outcome &&
          backup.outcome->ending == Ending::kCompleted &&
          backup.draft.preview.at("source_dir") == args.at("source_dir") &&
          backup.draft.preview.at("dest_dir") == args.at("dest_dir")) {
        return backup_->Verify(backup, Look::kAgain, work);
      }
    }
    throw Error(Fault::kFailed, "The record of that backup is missing. Back it up again.");
  }

 private:
  static Error NothingToCheck() {
    return Error(Fault::kFailed, "There is no finished backup of that to check yet.")
        .Spoken("There's no backup to check yet.");
  }

  // Of every folder, or of `source` alone if it is given.
  std::vector<BackupSet> NewestOfEach(const std::string& household,
                                      const std::string& source) const {
    std::vector<BackupSet> sets = chores_store::ListBackupSets(*shop_.database.Read(), household);
    std::set<std::string> seen;
    std::erase_if(sets, [&](const BackupSet& set) {
      return set.receipt_id.empty() || (!source.empty() && set.source != source) ||
             !seen.insert(set.source).second;
    });
    return sets;
  }

  const std::shared_ptr<Chore> backup_;
};

}  // namespace

std::shared_ptr<Chore> MakeBackupCheck(const Workshop& shop) {
  return std::make_shared<BackupCheck>(shop, KEPT_LISTED(ChoreMaker, MakeBackup)(shop));
}

}  // namespace kept::chores

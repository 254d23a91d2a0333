// Giving up on a disk that is gone for good, or on the copies that no backup can mend. Until then,
// no backup that lacks them is called still good.

#include "chores/catalogue/copies.h"
#include "chores/catalogue/history.h"
#include "chores/kinds.h"
#include "chores/standing.h"

namespace kept::chores {
namespace {

struct ForgetTerms {
  std::int64_t backup_id = 0;
  std::optional<bool> only_damaged;
};
BOOST_DESCRIBE_STRUCT(ForgetTerms, (), (backup_id, only_damaged))

// The copy of a file that is still in the folder is the next backup's to write again.
Texts LostPlacesIn(const Index& index) {
  Texts places;
  ForEachFaulty(index, [&](const Copy& copy) {
    if (!VersionAt(index, copy.place, kStillThere - 1)) places.push_back(copy.place);
  });
  return places;
}

bool HasLosses(const Index& index) {
  return !LostPlacesIn(index).empty() || !DoubtedRuns(index).empty();
}

class Forget final : public Chore {
 public:
  using Chore::Chore;

  std::vector<Draft> Preview(const StepRequest& request) override {
    const auto terms = FromJson<ForgetTerms>(request.args, request.place);
    const auto set = Find(request.household, terms);
    if (!set) throw Error(Fault::kNotFound, "There is no such backup.").Hint("See get_backups.");
    std::string what =
        fmt::format("the backup of {} on {}", shop_.folders.NameFor(request.household, set->source),
                    DiskNameOf(shop_, request.household, *set));
    const Catalogue catalogue = Catalogue::Remembered(shop_, *set);
    const auto damaged = std::ssize(LostPlacesIn(catalogue.index()));
    if (terms.only_damaged == true) {
      if (!HasLosses(catalogue.index()))
        throw Error(Fault::kConflict,
                    "No copy in that backup is lost. Back it up again, which mends the copies of "
                    "the files that you still have.");
      what = fmt::format(
          "{} in {}", damaged > 0 ? Count(damaged, "damaged file") : "the damaged history", what);
    }
    return {
        {.kind = kForgetBackup,
         .summary = fmt::format("Give up on {}. Kept will no longer check or restore from {}, "
                                "and deletes nothing.",
                                what, terms.only_damaged == true && damaged > 1 ? "them" : "it"),
         .speech = "give up on " + what,
         .args = ToJson(terms),
         .preview = {{"source_dir", set->source}, {"dest_dir", set->destination}},
         .claims = {set->destination}}};
  }

  Outcome Execute(const Action& action, const Work& work) override {
    const auto terms = FromJson<ForgetTerms>(action.draft.args);
    if (const auto set = Find(action.household, terms); set && terms.only_damaged == true) {
      DropDamaged(action.household, *set, work);
    } else if (set) {
      auto db = shop_.database.Write();
      chores_store::ForgetBackupSet(*db, action.household, *set);
      db.Commit();
    }
    const std::string what = action.draft.speech.substr(std::string_view("give").size());
    return {.summary = "Gave" + what + ".", .speech = "I've given" + what + "."};
  }

  Finding Verify(const Action& action, Look /*look*/, const Work& /*work*/) override {
    const auto terms = FromJson<ForgetTerms>(action.draft.args);
    const auto set = Find(action.household, terms);
    if (!set ||
        (terms.only_damaged == true && !HasLosses(Catalogue::Remembered(shop_, *set).index())))
      return {.proof = Proof::kProven};
    return {.summary = "That backup is in use, or still has damaged copies. Back it up again.",
            .speech = "That backup is in use, or still has damaged copies."};
  }

 private:
  std::optional<BackupSet> Find(const std::string& household, const ForgetTerms& terms) const {
    const std::vector<BackupSet> sets = BackupsOf(shop_, household);
    const auto found = std::ranges::find(sets, terms.backup_id, &BackupSet::id);
    return found == sets.end() ? std::nullopt : std::optional(*found);
  }

  void DropDamaged(const std::string& household, const BackupSet& set, const Work& work) const {
    Catalogue catalogue = Catalogue::Open(shop_, household, set, work);
    Recorder recorder(catalogue, shop_.disk);
    const Index& index = catalogue.index();
    for (const std::string& place : LostPlacesIn(index)) {
      // Somebody may have put it back since it was checked.
      if (shop_.disk.HashBelow(catalogue.disk().root(), place, work) ==
          CopyAt(index, place)->sha256) {
        NoteRead(index, place, shop_.clock.Now(), "");
      } else {
        recorder.Note(Dropped{place});
      }
    }
    for (Run run : DoubtedRuns(index)) {
      run.thinned = true;
      recorder.Note(run);
    }

    recorder.Commit();
  }
};

}  // namespace

std::shared_ptr<Chore> MakeForget(const Workshop& shop) {
  return std::make_shared<Forget>(shop, kForgetBackup, "backup_id, only_damaged?");
}

}  // namespace kept::chores

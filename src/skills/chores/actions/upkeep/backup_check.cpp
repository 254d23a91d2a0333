// One step for each backup on each disk, so that "is my backup still good?" has one receipt that
// covers them all. What it finds damaged, it mends from another backup.

#include "chores/actions/upkeep/still_good.h"
#include "chores/actions/upkeep/upkeep.h"
#include "chores/catalogue/copies.h"
#include "chores/kinds.h"
#include "chores/standing.h"
#include "core/limits.h"

namespace kept::chores {
namespace {

struct CheckTerms {
  Field<std::optional<std::string>, "Every folder by default.", 1, kMaxPathLength> source_dir;
  Field<std::optional<std::string>, "Every disk by default.", 1, kMaxPathLength> dest_dir;
  std::optional<std::int64_t> backup_id;
  std::optional<bool> all;      // however big it is
  std::optional<bool> awaited;  // an earlier step is about to make it
};
BOOST_DESCRIBE_STRUCT(CheckTerms, (), (source_dir, dest_dir, backup_id, all, awaited))

Error NothingToCheck() {
  return Error(Fault::kFailed, "There is no backup of that to check yet.")
      .Coded("no_backup")
      .Spoken("There's no backup to check yet.");
}

class BackupCheck final : public Chore {
 public:
  using Chore::Chore;

  std::vector<Draft> Preview(const StepRequest& request) override {
    auto asked = FromJson<CheckTerms>(request.args, request.place);
    for (auto* path : {&*asked.source_dir, &*asked.dest_dir}) {
      if (*path && !(*path)->starts_with(kOffSitePrefix))
        *path = shop_.folders.Resolve(request.household, **path);
    }
    std::vector<BackupSet> sets = Matching(request.household, asked);
    if (sets.empty() && asked.awaited == true && *asked.source_dir)
      sets = {{.source = **asked.source_dir}};
    if (sets.empty()) throw NothingToCheck();
    // The receipt speaks of its first worst step, and damage matters more than a disk being away.
    std::ranges::stable_partition(sets, [&](const BackupSet& set) {
      return set.id == 0 || IsDiskThere(shop_, request.household, set);
    });
    std::vector<Draft> drafts;
    for (const BackupSet& set : sets) {
      const std::string name = BackupNameOf(shop_, request.household, set);
      CheckTerms terms{.source_dir = set.source, .all = asked.all};
      if (set.id != 0) terms.backup_id = set.id;
      drafts.push_back({.kind = kCheckBackup,
                        .summary = fmt::format("Read the backup of {} again.", name),
                        .speech = "check the backup of " + name,
                        .args = ToJson(terms),
                        .preview = {{"backup_receipt", set.unfinished ? "" : set.receipt_id}},
                        .needs_approval = false,
                        .claims = {set.id == 0 ? set.source : set.destination}});
    }
    return drafts;
  }

  Outcome Execute(const Action& action, const Work& work) override {
    const BackupSet set = SetOf(action);
    Finding found = CheckBackup(shop_, action.household, set, ScopeOf(action), work);
    Outcome outcome{.summary = action.draft.summary,
                    .evidence = {{"source_dir", set.source}, {"dest_dir", set.destination}}};
    if (found.proof != Proof::kProven && !found.evidence.contains("not_checked") &&
        !set.IsOffSite())
      Mend(action.household, set, found, work);
    const std::scoped_lock lock(mutex_);
    just_found_[action.id] = std::move(found);
    return outcome;
  }

  // Reading everything twice would prove no more.
  Finding Verify(const Action& action, Look look, const Work& work) override {
    if (look == Look::kAgain)
      return CheckBackup(shop_, action.household, SetOf(action), ScopeOf(action), work);
    const std::scoped_lock lock(mutex_);
    return std::move(just_found_.extract(action.id).mapped());
  }

  Outcome Survey(const Action& /*action*/) override {
    return {.summary = "Stopped before the check ended, so it shows nothing either way.",
            .speech = "Stopped. The check didn't finish, so I can't say how it stands.",
            .evidence = {{"stopped", true}}};
  }

 private:
  std::vector<BackupSet> Matching(const std::string& household, const CheckTerms& terms) const {
    std::vector<BackupSet> sets = BackupsOf(shop_, household);
    std::erase_if(sets, [&](const BackupSet& set) {
      const std::string source = terms.source_dir->value_or(set.source);
      return set.receipt_id.empty() || terms.backup_id.value_or(set.id) != set.id ||
             !(IsWithin(source, set.source) || IsWithin(set.source, source)) ||
             !IsWithin(set.destination, terms.dest_dir->value_or(set.destination));
    });
    return sets;
  }

  BackupSet SetOf(const Action& action) const {
    const auto sets = Matching(action.household, FromJson<CheckTerms>(action.draft.args));
    if (sets.empty()) throw NothingToCheck();
    return sets.front();
  }

  static CheckScope ScopeOf(const Action& action) {
    CheckScope scope{.receipt_id = action.receipt_id};
    if (Member(action.draft.args, "all") == true)
      scope.least_bytes = std::numeric_limits<std::int64_t>::max();
    return scope;
  }

  // The damage was real, so the step stays unproven however well this goes.
  void Mend(const std::string& household, const BackupSet& set, Finding& found,
            const Work& work) const {
    try {
      Catalogue catalogue = Catalogue::Open(shop_, household, set, work);
      Recorder recorder(catalogue, shop_.disk);
      const std::int64_t mended = MendCopies(shop_, household, catalogue, recorder, work);
      const bool is_whole =
          CountFaulty(catalogue.index()) == 0 && !found.evidence.contains("trouble");
      recorder.Commit();
      if (mended == 0) return;
      found.evidence["mended"] = mended;
      const std::string files = Count(mended, "file");
      found.summary += fmt::format(" Kept has since mended {} from a good copy{}.", files,
                                   is_whole ? ", so there is no need" : "");
      if (!is_whole) return;
      const std::string which = BackupNameOf(shop_, household, set);
      const std::string first = TextMember(found.evidence.at("problems").front(), "path");
      found.summary = fmt::format(
          "The backup of {} had damage in {}: {}{}. Kept mended it from a good "
          "copy, and read that back.",
          which, files, first, mended > 1 ? " and more" : "");
      found.speech = fmt::format("The backup of {} had damage in {}. I mended it from a good copy.",
                                 which, files);
    } catch (const Error& error) {
      found.summary += fmt::format(" It could not be mended. {}", error.what());
    }
  }

  std::mutex mutex_;
  std::map<std::string, Finding> just_found_;  // by action, from its execution to its first look
};

}  // namespace

std::shared_ptr<Chore> MakeBackupCheck(const Workshop& shop) {
  return std::make_shared<BackupCheck>(shop, kCheckBackup, "source_dir?, dest_dir?, all?");
}

}  // namespace kept::chores

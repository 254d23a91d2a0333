// The standing rule by which a folder's old versions are thinned, each time it is backed up.

#include <set>

#include "chores/actions/upkeep/upkeep.h"
#include "chores/kinds.h"
#include "chores/standing.h"
#include "core/limits.h"
#include "store/documents.h"

namespace kept::chores {
namespace {

struct ThinArgs {
  Field<std::optional<std::string>, "Every folder by default.", 1, kMaxPathLength> source_dir;
  Field<std::optional<int>, "Of which every version is kept.", 1, 3650> keep_days;
};
BOOST_DESCRIBE_STRUCT(ThinArgs, (), (source_dir, keep_days))

struct ThinTerms {
  Texts sources;
  int days = 0;
};
BOOST_DESCRIBE_STRUCT(ThinTerms, (), (sources, days))

std::string PolicyWords(const std::string& names, int days) {
  return fmt::format(
      "Thin the old versions of {} at each backup: keep all from the last {}, then one a week for "
      "three months, one a month for two years, and one a year. A file's last copy is never "
      "removed.",
      names, Count(days, "day"));
}

class ThinRule final : public Chore {
 public:
  using Chore::Chore;

  std::vector<Draft> Preview(const StepRequest& request) override {
    const auto args = FromJson<ThinArgs>(request.args, request.place);
    const std::string named =
        *args.source_dir ? shop_.folders.Resolve(request.household, **args.source_dir) : "/";
    ThinTerms terms{.days = args.keep_days->value_or(30)};
    Texts claims;
    for (const BackupSet& set : BackupsOf(shop_, request.household)) {
      if (!IsWithin(set.source, named)) continue;
      if (!Contains(terms.sources, set.source)) terms.sources.push_back(set.source);
      claims.push_back(set.destination);
    }
    if (claims.empty()) throw Error(Fault::kFailed, "There is no backup of that to thin.");
    const std::string names = NamesIn(request.household, terms);
    return {{.kind = kThinBackup,
             .summary = PolicyWords(names, terms.days),
             .speech = fmt::format("thin the versions of {} that are over {} old, from now on",
                                   names, Count(terms.days, "day")),
             .args = ToJson(terms),
             .preview = {{"keep_days", terms.days}},
             .claims = claims}};
  }

  Outcome Execute(const Action& action, const Work& work) override {
    const auto terms = FromJson<ThinTerms>(action.draft.args);
    auto db = shop_.database.Write();
    for (const std::string& source : terms.sources) {
      const RuleTerms rule{
          ThinningRuleKey(source),
          PolicyWords(shop_.folders.NameFor(action.household, source), terms.days)};
      Shelf(shop_.database, "thinning").Put(action.household, source, {{"days", terms.days}});
      shop_.ledger.rules().Establish(action.household, rule, *action.approval->by);
      shop_.ledger.rules().Reword(action.household, rule);
    }
    db.Commit();
    Extent removed;
    for (const BackupSet& set : BackupsOf(shop_, action.household)) {
      if (!Contains(terms.sources, set.source) || set.IsOffSite() ||
          !IsDiskThere(shop_, action.household, set))
        continue;
      Catalogue catalogue = Catalogue::Open(shop_, action.household, set, work);
      Recorder recorder(catalogue, shop_.disk);
      removed += ThinVersions(shop_, catalogue, recorder, terms.days, work);
    }
    const std::string now = removed.files == 0 ? "None is old enough to go yet."
                                               : fmt::format("I removed {}, which freed {}.",
                                                             Count(removed.files, "old version"),
                                                             HumanBytes(removed.bytes));
    return {.summary = fmt::format("Set up: {} {}", action.draft.summary, now),
            .speech = fmt::format("I'll thin the old versions of {} at each backup. {}",
                                  NamesIn(action.household, terms), now),
            .evidence = {{"removed", removed.files}, {"bytes_freed", removed.bytes}}};
  }

  Finding Verify(const Action& action, Look /*look*/, const Work& /*work*/) override {
    const auto terms = FromJson<ThinTerms>(action.draft.args);
    const auto stands = [&](const std::string& source) {
      return ThinningOf(shop_, action.household, source) == terms.days;
    };
    if (std::ranges::all_of(terms.sources, stands))
      return {.proof = Proof::kProven, .not_proven = {"That the disk will not fill all the same."}};
    return {.summary = "That rule has been changed or revoked.",
            .speech = "That rule no longer stands."};
  }

 private:
  std::string NamesIn(const std::string& household, const ThinTerms& terms) const {
    Texts names;
    for (const std::string& source : terms.sources)
      names.push_back(shop_.folders.NameFor(household, source));
    return JoinWords(names, 4);
  }
};

}  // namespace

std::shared_ptr<Chore> MakeThinRule(const Workshop& shop) {
  return std::make_shared<ThinRule>(shop, kThinBackup, "source_dir?, keep_days?");
}

}  // namespace kept::chores

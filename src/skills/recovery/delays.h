#pragma once

#include "recovery/assessment.h"
#include "recovery/report.h"

namespace kept::recovery {

enum class Motive {
  kChosen,    // it replaces the situation's earlier plans
  kBackup,    // another contact is only asked; the rest of the earlier plan stands
  kFallback,  // a backup that Kept brings up itself, which a standing rule may cover
};

// Changes what is known of delays, and what is planned for them. Safe to share between threads.
class Delays {
 public:
  Delays(Database& database, const Scenes& the_scenes, Records& records, Ledger& ledger)
      : scenes(the_scenes), database_(database), records_(records), ledger_(ledger) {}

  // Runs `work` in one transaction, on the scene as it stands within it. The other calls here
  // belong in one, and each leaves the scene up to date.
  template <class Work>
  auto Change(Scene& scene, const Work& work) {
    auto db = database_.Write();
    scenes.Refresh(scene);
    if constexpr (std::is_void_v<decltype(work())>) {
      work();
      db.Commit();
    } else {
      auto result = work();
      db.Commit();
      return result;
    }
  }

  // Stores a situation as the latest, and withdraws the plans that it outdates.
  void Store(Scene& scene, const Situation& situation);
  // Its plans lapse.
  void End(Scene& scene, std::string key);
  // Puts an option on the spine, and returns the plan's id. Throws Error for one that cannot be
  // chosen.
  std::string Propose(Scene& scene, const Assessment& assessed, const Option& option,
                      Motive motive);
  // Kept's own proposal of something else that the situation calls for.
  Proposal ProposeFor(Scene& scene, const std::string& key, const std::string& task,
                      std::vector<Draft> drafts);

  // What the scene's viewer reports. An empty report does nothing. It needs no Change around it.
  // Throws Error, and then changes nothing.
  void TakeReport(Scene& scene, const Report& report);

  bool HasAny(const Household& household) const {
    return !records_.Situations(household.id, household.Now()).empty();
  }

  const Scenes& scenes;

 private:
  void WithdrawPlans(const Scene& scene, const Situation& situation, const std::string& why);

  Database& database_;
  Records& records_;
  Ledger& ledger_;
};

}  // namespace kept::recovery

#include "chores/actions/restore/restorer.h"
#include "chores/actions/upkeep/upkeep.h"
#include "chores/catalogue/copies.h"
#include "chores/standing.h"

namespace kept::chores {

std::int64_t MendCopies(const Workshop& shop, const std::string& household, Catalogue& catalogue,
                        Recorder& recorder, const Work& work) {
  const Index& index = catalogue.index();
  if (CountFaulty(index) == 0) return 0;
  // The backup itself may hold another copy, and is read as any other is.
  recorder.Commit();
  Wants wants;
  ForEachFaulty(index, [&](const Copy& copy) {
    wants.Add({.path = copy.place, .sha256 = copy.sha256, .bytes = copy.bytes, .mode = -1},
              copy.place);
  });
  std::string time = FormatInstant(shop.clock.Now());
  std::erase(time, ':');
  std::int64_t mended = 0;
  RunRestore(
      shop,
      {.household = household,
       .root = catalogue.disk().root(),
       .scratch = recorder.scratch(),
       .backups = BackupsOf(shop, household),
       .replaced_into = ".kept/damaged/" + time,
       .activity = "Mending the backup"},
      wants,
      [&](const Landed& landed) {
        if (!landed.reason.empty()) return;
        NoteRead(index, landed.path, shop.clock.Now(), "");
        ++mended;
      },
      work);
  return mended;
}

}  // namespace kept::chores

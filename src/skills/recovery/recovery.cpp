#include "recovery/recovery.h"

#include "recovery/actions/booking_action.h"
#include "recovery/actions/calendar_action.h"
#include "recovery/actions/message_action.h"
#include "recovery/demo.h"
#include "recovery/follow_up.h"

namespace kept::recovery {

using namespace std::chrono_literals;

Recovery::Recovery(Database& database, Spine& spine, connectors::Services& services, Agenda& agenda,
                   Contacts& contacts, Notifier& notifier, const Clock& clock,
                   const OnChange& on_change, mcp::Catalog& catalog)
    : desk_{spine,
            services,
            agenda,
            contacts,
            notifier,
            clock,
            Records(database, on_change),
            [this] { follower_.Wake(); }},
      watcher_("Watching",
               [this](const std::stop_token& stop) {
                 const std::string home(kHomeHousehold);
                 if (!desk_.spine.households.switches.IsOffline(home, kSkill))
                   watch_.Look(home, pace_, stop);
               }),
      syncer_("Syncing calendars",
              [this](const std::stop_token& stop) {
                desk_.agenda.SyncAll(std::string(kHomeHousehold), desk_.clock.Now(), stop);
                watcher_.Wake();
              }),
      follower_("Following up", [this](const std::stop_token& stop) {
        for (const std::string_view name : {kHomeHousehold, kDemoHousehold}) {
          const std::string household(name);
          desk_.spine.ledger.LapseStale(household, {kCalendarChange, kMessage, kBooking});
          FollowUp(desk_, household, stop);
        }
      }) {
  spine.ledger.AddKind(kCalendarChange, MakeCalendarAction(desk_));
  spine.ledger.AddKind(kMessage, MakeMessageAction(desk_));
  spine.ledger.AddKind(kBooking, MakeBookingAction(desk_));
  spine.demo_resets.emplace_back(
      [this] { PlayScenario(desk_, ScenarioName::kPickupAtRisk, connectors::Mishap::kNone); });
  for (const auto add : {AddContextTools, AddStatusTools, AddProposalTools, AddCalendarTools,
                         AddAlternativesTool, AddProfileTools})
    add(catalog, desk_);
}

void Recovery::StartBackground(std::optional<std::chrono::milliseconds> period) {
  if (period) pace_ = *period / std::chrono::duration<double>(5min);
  watcher_.Start(period.value_or(1min));
  syncer_.Start(period.value_or(5min));
  follower_.Start(period.value_or(15s));
}

void Recovery::StopBackground() {
  for (Repeater* repeater : {&syncer_, &watcher_, &follower_}) repeater->Stop();
}

Scene SceneFor(Desk& desk, const mcp::Call& call) {
  PrepareDemo(desk, call.caller.household);
  return {desk, call.caller.household};
}

}  // namespace kept::recovery

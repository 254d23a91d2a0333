#include "recovery/alarm.h"

#include "recovery/actions/message_action.h"
#include "recovery/answers.h"
#include "recovery/report.h"

namespace kept::recovery {
namespace {

// Whoever has just reported a delay is still choosing what to do.
constexpr int kMinutesToDecide = 5;

}  // namespace

Minute LastCall(const Scene& scene, Minute due) {
  int furthest = 0;
  for (const Contact& contact : scene.contacts)
    furthest = std::max(furthest, *contact.backup ? *contact.minutes_away : 0);
  return due - furthest;
}

std::string AlarmText(const Scene& scene, const std::string& title, const std::string& place,
                      Minute due) {
  const Place* known = scene.profile.FindPlace(place);
  const std::string call = known != nullptr && !known->phone->empty()
                               ? fmt::format(" Call {} on {}.", *known->name, *known->phone)
                               : "";
  return fmt::format("Nobody has agreed to {} at {}.{}", AsErrand(title), scene.When(due), call);
}

void RaiseUnaskedAlarms(Desk& desk, const std::string& household, const std::stop_token& stop) {
  if (desk.records.Situations(household, desk.Now(household)).empty()) return;
  const Scene scene(desk, household);
  for (const Situation& situation : Known(desk, scene)) {
    if (scene.now < situation.reported_at + kMinutesToDecide) continue;
    const Assessment assessed = Assess(desk, scene, situation);
    for (const Effect& effect : assessed.breaks) {
      const Commitment& pickup = *assessed.day.Find(effect.id);
      const Minute due = pickup.Due();
      const bool is_time = scene.now >= std::min(LastCall(scene, due), due - kLatestAlarmMinutes);
      if (pickup.nature != Nature::kPickup || effect.arrival <= due || !is_time ||
          desk.records.GetCover(household, pickup.id))
        continue;
      desk.notifier.Once(household,
                         {.key = fmt::format("{} {} unasked", pickup.id, due),
                          .at = scene.now,
                          .subject = pickup.title,
                          .text = AlarmText(scene, pickup.title, pickup.place, due),
                          .kind = NoticeKind::kUrgent,
                          .until = due + kListenAfterDueMinutes,
                          .page = "delays"},
                         stop);
    }
  }
}

}  // namespace kept::recovery

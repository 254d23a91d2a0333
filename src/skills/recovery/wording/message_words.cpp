#include "recovery/wording/wording.h"

namespace kept::recovery {

std::string AsErrand(const std::string& title) {
  const std::size_t end = std::min(title.find(' '), title.size());
  const std::string verb = FoldCase(title.substr(0, end));
  return Contains({"pick", "collect", "get", "fetch", "take", "drive", "drop", "look"}, verb)
             ? verb + title.substr(end)
             : "do " + title;
}

// A move is told as a plan, since its own action may yet be declined.
std::string NewsOf(const Assessment& assessed, const Step& step) {
  const Scene& scene = assessed.scene;
  if (step.kind == OptionKind::kRebook)
    return fmt::format("The plan is to take {}, arriving {}.", step.way, scene.At(step.time));
  const Commitment& commitment = *assessed.day.Find(step.commitment);
  if (step.kind == OptionKind::kMove)
    return fmt::format("The plan is to move {} from {} to {}.", commitment.title,
                       scene.When(commitment.start), scene.Time(step.time));
  if (assessed.disruption.kind == DisruptionKind::kDeliveryLate)
    return fmt::format("That is too late for {} {}.", commitment.title, scene.At(commitment.start));
  const std::string who = Contains(commitment.people, assessed.situation.who)
                              ? scene.NameOf(assessed.situation.who)
                              : "us";
  const bool waits =
      commitment.nature == Nature::kPickup ||
      (commitment.flexibility == Flexibility::kMovable && step.time <= commitment.latest_start);
  if ((step.time >= commitment.end && !waits) || assessed.disruption.IsNever(step.time))
    return fmt::format("{} {} will have to go ahead without {}.", Capitalized(commitment.title),
                       scene.At(commitment.start), who);
  return fmt::format("For {}, expect {} at about {}, not {}.", commitment.title, who,
                     scene.When(step.time), scene.Time(commitment.start));
}

std::string AlarmText(const Scene& scene, const std::string& title, const std::string& place,
                      Minute due) {
  const Place* known = scene.profile.FindPlace(place);
  const std::string call = known != nullptr && !known->phone->empty()
                               ? fmt::format(" Call {} on {}.", *known->name, *known->phone)
                               : "";
  return fmt::format("Nobody has agreed to {} {}.{}", AsErrand(title), scene.At(due), call);
}

}  // namespace kept::recovery

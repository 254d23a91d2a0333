#include "recovery/engine/trace.h"

#include <algorithm>
#include <map>

namespace kept::recovery {
namespace {

// Nobody is left waiting for a pickup longer than this.
constexpr int kLongestPickupWait = 180;

// Someone who is behind their plan.
struct Runner {
  Minute planned_free = 0;
  Minute free = 0;
  std::string place;
  std::string cause;
  int depth = 0;
};

class Tracer {
 public:
  Tracer(const Day& day, const Disruption& disruption) : day_(day), disruption_(disruption) {
    for (const std::string& held : disruption.held) {
      behind_[held] = {disruption.planned_free, disruption.Free(), disruption.origin};
    }
  }

  std::vector<Effect> Run() {
    std::vector<Effect> effects;
    for (const Commitment& commitment : day_.commitments) {
      if (behind_.empty()) break;
      if (commitment.id == disruption_.subject || commitment.start < disruption_.since) continue;
      Effect effect{.id = commitment.id};
      Texts reached;
      for (const std::string& who : commitment.people) {
        if (Reach(commitment, who, effect)) reached.push_back(who);
      }
      if (!Reach(commitment, commitment.needs, effect) && reached.empty()) continue;
      effect.breaks =
          effect.late > 0 || effect.arrival > commitment.deadline.value_or(effect.arrival);
      PassOn(commitment, reached, effect);
      effects.push_back(std::move(effect));
    }
    return effects;
  }

 private:
  Cause CauseOf(const Commitment& commitment, const std::string& who, const Runner& runner) const {
    if (who == commitment.needs) return {.free = runner.free};
    const bool saved = day_.FindRoute(runner.place, commitment.place, who) != nullptr;
    const int travel = day_.Travel(runner.place, commitment.place, who);
    const bool assumed = runner.cause.empty() && !saved;
    return {runner.cause, who, runner.free,
            assumed ? std::max(travel, disruption_.usual_trip) : travel, saved};
  }

  Minute ArrivalOf(const Commitment& commitment, const Cause& cause) const {
    const bool rides =
        disruption_.lift && disruption_.lift->commitment == commitment.id && cause.from.empty();
    return rides ? disruption_.lift->arrival : cause.free + cause.travel;
  }

  bool Reach(const Commitment& commitment, const std::string& who, Effect& effect) const {
    const auto found = behind_.find(who);
    if (found == behind_.end()) return false;
    const Runner& runner = found->second;
    // What lies wholly inside their last commitment was never going to have them.
    if (who != commitment.needs && commitment.end <= runner.planned_free &&
        commitment.start < runner.planned_free)
      return false;
    const Cause cause = CauseOf(commitment, who, runner);
    const Minute arrival = ArrivalOf(commitment, cause);
    const bool on_the_way = runner.cause.empty() && disruption_.subject.empty();
    const Minute expected = on_the_way
                                ? commitment.start
                                : std::max(commitment.start, runner.planned_free + cause.travel);
    effect.arrival = std::max(effect.arrival, arrival);
    effect.late = std::max(effect.late, arrival - expected);
    if (arrival > expected || arrival > commitment.deadline.value_or(arrival)) {
      effect.depth = std::max(effect.depth, runner.depth + 1);
      effect.causes.push_back(cause);
    }
    return true;
  }

  void PassOn(const Commitment& commitment, const Texts& reached, const Effect& effect) {
    const bool waits = commitment.nature == Nature::kPickup
                           ? effect.late <= kLongestPickupWait
                           : commitment.flexibility == Flexibility::kMovable &&
                                 commitment.start + effect.late <= commitment.latest_start;
    if (effect.late > 0 && waits) {
      for (const std::string& who : commitment.people) {
        behind_[who] = {commitment.end, commitment.end + effect.late, commitment.place,
                        commitment.id, effect.depth};
      }
      return;
    }
    // It goes ahead on time. Whoever gets there at all is back on plan when it ends.
    for (const std::string& who : reached) {
      const Minute arrival = ArrivalOf(commitment, CauseOf(commitment, who, behind_.at(who)));
      if (arrival < commitment.end || arrival <= commitment.start || effect.late == 0)
        behind_.erase(who);
    }
  }

  const Day& day_;
  const Disruption& disruption_;
  std::map<std::string, Runner, std::less<>> behind_;
};

}  // namespace

std::vector<Effect> Trace(const Day& day, const Disruption& disruption) {
  return Tracer(day, disruption).Run();
}

std::vector<Effect> Breaks(const Day& day, const Disruption& disruption) {
  std::vector<Effect> effects = Trace(day, disruption);
  std::erase_if(effects,
                [&](const Effect& effect) { return !effect.breaks || effect.arrival <= day.now; });
  return effects;
}

const Effect* FindEffect(const std::vector<Effect>& effects, std::string_view id) {
  const auto found = std::ranges::find(effects, id, &Effect::id);
  return found == effects.end() ? nullptr : &*found;
}

}  // namespace kept::recovery

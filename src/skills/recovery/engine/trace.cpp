#include "recovery/engine/trace.h"

#include <algorithm>
#include <map>
#include <span>

namespace kept::recovery {
namespace {

// Nobody is left waiting for a pickup longer than this.
constexpr int kLongestPickupWait = 180;

// Someone who is behind their plan.
struct Runner {
  const Disruption* source = nullptr;
  Minute planned_free = 0;
  Minute free = 0;
  std::string place;
  std::string_view cause;
  int depth = 0;
};

bool IsABreak(const Day& day, const Effect& effect) {
  return effect.breaks && effect.arrival > day.now;
}

class Tracer {
 public:
  Tracer(const Day& day, const Disruption& disruption) : day_(day), coming_{&disruption} {
    for (const Disruption& other : disruption.others) coming_.push_back(&other);
    std::ranges::stable_sort(coming_, std::greater(), &Disruption::since);
  }

  std::vector<Effect> Run(const std::function<bool(const Commitment&)>& is_last = {}) {
    std::vector<Effect> effects;
    effects.reserve(day_.commitments.size());
    for (const Commitment& commitment : day_.commitments) {
      for (; !coming_.empty() && coming_.back()->since <= commitment.start; coming_.pop_back())
        Begin(*coming_.back());
      if (behind_.empty() && missing_.empty()) continue;
      Effect effect{.id = commitment.id};
      std::vector<const std::string*> reached;
      for (const std::string& who : commitment.people) {
        if (Reach(commitment, who, effect)) reached.push_back(&who);
      }
      if (!Reach(commitment, commitment.needs, effect) && reached.empty()) continue;
      effect.breaks =
          effect.late > 0 || effect.arrival > commitment.deadline.value_or(effect.arrival);
      PassOn(commitment, reached, effect);
      effects.push_back(std::move(effect));
      if (is_last && IsABreak(day_, effects.back()) && is_last(commitment)) break;
    }
    return effects;
  }

 private:
  // A hold-up on the way adds to what already holds them. Otherwise the longer counts.
  void Begin(const Disruption& disruption) {
    for (const std::string& held : disruption.held) {
      if (disruption.kind == DisruptionKind::kCannotMake) {
        missing_[{held, disruption.subject}] = {&disruption, disruption.planned_free,
                                                disruption.Free() + kMinutesPerDay};
        continue;
      }
      Runner runner{&disruption, disruption.planned_free, disruption.Free(), disruption.origin};
      if (const auto earlier = behind_.find(held); earlier != behind_.end()) {
        const int carried = std::max(0, earlier->second.free - runner.planned_free);
        runner.free = disruption.subject.empty() ? runner.free + carried
                                                 : std::max(runner.free, earlier->second.free);
      }
      behind_[held] = runner;
    }
  }

  // Null when nothing holds them up for it.
  const Runner* RunnerOf(std::string_view who, const Commitment& commitment) const {
    if (const auto missing = missing_.find({who, commitment.id}); missing != missing_.end())
      return &missing->second;
    const auto found = behind_.find(who);
    return found == behind_.end() || found->second.source->subject == commitment.id
               ? nullptr
               : &found->second;
  }

  // Being back on plan is no help to a pickup that falls within this.
  bool KeepsFromAPickup(const Commitment& commitment, const std::string& who) const {
    const auto later =
        std::span(day_.commitments).subspan(&commitment - day_.commitments.data() + 1);
    return std::ranges::any_of(later, [&](const Commitment& pickup) {
      return pickup.is_unstaffed && Contains(pickup.people, who) &&
             pickup.start < commitment.end + day_.roads.Travel(commitment.place, pickup.place, who);
    });
  }

  Cause CauseOf(const Commitment& commitment, const std::string& who, const Runner& runner) const {
    if (who == commitment.needs) return {.free = runner.free};
    const bool saved = day_.roads.Find(runner.place, commitment.place, who) != nullptr;
    const int travel = day_.roads.Travel(runner.place, commitment.place, who);
    const bool assumed = runner.cause.empty() && !saved;
    return {std::string(runner.cause), who, runner.free,
            assumed ? std::max(travel, runner.source->usual_trip) : travel, saved};
  }

  static Minute ArrivalOf(const Commitment& commitment, const Runner& runner, const Cause& cause) {
    const std::optional<Lift>& lift = runner.source->lift;
    return lift && lift->commitment == commitment.id && cause.from.empty()
               ? lift->arrival
               : cause.free + cause.travel;
  }

  bool Reach(const Commitment& commitment, const std::string& who, Effect& effect) const {
    const Runner* found = RunnerOf(who, commitment);
    if (found == nullptr) return false;
    const Runner& runner = *found;
    // What lies wholly inside their last commitment was never going to have them.
    if (who != commitment.needs && !commitment.is_unstaffed &&
        commitment.end <= runner.planned_free && commitment.start < runner.planned_free)
      return false;
    Cause cause = CauseOf(commitment, who, runner);
    const Minute arrival = ArrivalOf(commitment, runner, cause);
    const bool on_the_way =
        commitment.is_unstaffed || (runner.cause.empty() && runner.source->subject.empty());
    const Minute expected = on_the_way
                                ? commitment.start
                                : std::max(commitment.start, runner.planned_free + cause.travel);
    effect.arrival = std::max(effect.arrival, arrival);
    effect.late = std::max(effect.late, arrival - expected);
    if (arrival > expected || arrival > commitment.deadline.value_or(arrival)) {
      effect.depth = std::max(effect.depth, runner.depth + 1);
      effect.causes.push_back(std::move(cause));
    }
    return true;
  }

  void PassOn(const Commitment& commitment, const std::vector<const std::string*>& reached,
              const Effect& effect) {
    const bool waits = commitment.nature == Nature::kPickup
                           ? effect.late <= kLongestPickupWait
                           : commitment.flexibility == Flexibility::kMovable &&
                                 commitment.start + effect.late <= commitment.latest_start;
    if (effect.late > 0 && waits) {
      const Disruption* source =
          RunnerOf(reached.empty() ? commitment.needs : *reached.front(), commitment)->source;
      for (const std::string& who : commitment.people) {
        behind_[who] = {source,           commitment.end, commitment.end + effect.late,
                        commitment.place, commitment.id,  effect.depth};
      }
      return;
    }
    // It goes ahead on time. Whoever gets there at all is back on plan when it ends.
    for (const std::string* one : reached) {
      const std::string& who = *one;
      const Runner runner = *RunnerOf(who, commitment);
      const Minute arrival = ArrivalOf(commitment, runner, CauseOf(commitment, who, runner));
      if (arrival >= commitment.end && arrival > commitment.start && effect.late > 0) continue;
      behind_.erase(who);
      if (KeepsFromAPickup(commitment, who))
        behind_[who] = {runner.source,    commitment.end, commitment.end,
                        commitment.place, commitment.id,  effect.depth};
    }
  }

  const Day& day_;
  std::vector<const Disruption*> coming_;  // the next last
  std::map<std::pair<std::string_view, std::string_view>, Runner>
      missing_;  // by person and commitment
  std::map<std::string_view, Runner> behind_;
};

}  // namespace

std::vector<Effect> Trace(const Day& day, const Disruption& disruption) {
  return Tracer(day, disruption).Run();
}

std::vector<Effect> Breaks(const Day& day, const Disruption& disruption) {
  return BreaksUpTo(day, disruption, {});
}

std::vector<Effect> BreaksUpTo(const Day& day, const Disruption& disruption,
                               const std::function<bool(const Commitment&)>& is_last) {
  std::vector<Effect> effects = Tracer(day, disruption).Run(is_last);
  std::erase_if(effects, [&](const Effect& effect) { return !IsABreak(day, effect); });
  return effects;
}

const Effect* FindEffect(const std::vector<Effect>& effects, std::string_view id) {
  const auto found = std::ranges::find(effects, id, &Effect::id);
  return found == effects.end() ? nullptr : &*found;
}

}  // namespace kept::recovery

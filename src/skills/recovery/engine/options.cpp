#include "recovery/engine/options.h"

#include <algorithm>
#include <unordered_set>

#include "core/text.h"
#include "recovery/engine/slots.h"

namespace kept::recovery {
namespace {

// Whether turning up late is no answer to it.
bool MustBeMet(const Commitment& commitment, Minute arrival) {
  if (commitment.flexibility == Flexibility::kProtected ||
      arrival > commitment.deadline.value_or(arrival))
    return true;
  return commitment.nature == Nature::kPickup && !commitment.deadline;
}

Minute ArrivalOf(const Day& day, const Way& helper, const Commitment& pickup) {
  const bool is_unsaid = helper.is_adult && helper.wait_minutes == 0;
  return day.now +
         (is_unsaid ? day.roads.Travel("?", pickup.place, helper.name) : helper.wait_minutes);
}

enum class Moves { kNone, kEachAlone, kTogether };

// Builds one option: its leading step, then a step for whatever still breaks, in order.
class Planner {
 public:
  Planner(const Day& day, const Disruption& disruption, const Means& means, Moves moves)
      : before_(day), means_(means), moves_(moves), day_(day), disruption_(disruption) {}

  Option Plan(Option option, const std::optional<Step>& lead, const std::string& focus) {
    option_ = std::move(option);
    if (lead) Take(*lead);
    while (const auto effect = NextBreak())
      Handle(*effect, lead.has_value() || effect->id != focus);
    Measure(focus);
    if (option_.cost_cents > means_.budget_cents)
      Refuse({.why = Why::kOverBudget, .amount = option_.cost_cents - means_.budget_cents});
    CheckTheWhole();
    return std::move(option_);
  }

  std::optional<Objection> ObjectionTo(const Way& helper, const Commitment& pickup) const {
    if (helper.outage) return helper.outage;
    if (const auto bar = helper.barred.find(pickup.id); bar != helper.barred.end())
      return bar->second;
    if (Contains(disruption_.held, helper.name) ||
        (helper.is_adult && IsHeldUpFor(pickup, helper.name)))
      return Objection{Why::kHeldUpToo, helper.name};
    const int late = ArrivalOf(day_, helper, pickup) - pickup.Due();
    if (late > 0) return Objection{Why::kHelperLate, helper.name, "", late};
    if (helper.is_adult) return std::nullopt;
    const Commitment theirs{
        .start = pickup.start, .end = pickup.end, .place = pickup.place, .people = {helper.name}};
    for (const Commitment& other : day_.commitments) {
      if (other.id != pickup.id && Clash(day_, theirs, other))
        return Objection{Why::kHelperBusy, helper.name, other.id};
    }
    return std::nullopt;
  }

 private:
  bool IsHeldUpFor(const Commitment& pickup, const std::string& adult) const {
    Day trial = day_;
    trial.HandOver(pickup.id, adult);
    return FindEffect(Breaks(trial, disruption_), pickup.id) != nullptr;
  }

  void Refuse(Objection objection) {
    if (!option_.objection) option_.objection = std::move(objection);
  }

  void Take(const Step& step) {
    Apply(step, day_, disruption_);
    option_.cost_cents += step.cost_cents;
    option_.steps.push_back(step);
    if (step.kind != OptionKind::kRide) handled_.insert(step.commitment);
    if (step.kind == OptionKind::kTell) return;
    breaks_.clear();
    has_more_ = true;
  }

  // Handing a pickup over changes all that follows it, so a trace goes no further than the next.
  std::optional<Effect> NextBreak() {
    for (;;) {
      for (const Effect& effect : breaks_) {
        if (!handled_.contains(effect.id)) return effect;
      }
      if (!std::exchange(has_more_, false)) return std::nullopt;
      breaks_ = BreaksUpTo(day_, disruption_, [this](const Commitment& broken) {
        return has_more_ = broken.nature == Nature::kPickup && !handled_.contains(broken.id);
      });
    }
  }

  bool CanMove(const Commitment& commitment) const {
    return moves_ != Moves::kNone && commitment.flexibility == Flexibility::kMovable &&
           commitment.is_writable;
  }

  std::optional<Step> MoveOf(const Commitment& commitment) const {
    if (!CanMove(commitment)) return std::nullopt;
    std::vector<std::string> following;
    for (const Effect& other : Breaks(day_, disruption_)) {
      const bool follows = other.id != commitment.id && !handled_.contains(other.id) &&
                           CanMove(*day_.Find(other.id));
      if (moves_ == Moves::kTogether && follows) following.push_back(other.id);
    }
    const std::vector<Minute> slots =
        FindSlots(before_, day_, disruption_, commitment.id, following, 1);
    if (slots.empty()) return std::nullopt;
    return Step{.kind = OptionKind::kMove, .commitment = commitment.id, .time = slots.front()};
  }

  std::optional<Step> HandOverOf(const Commitment& pickup) const {
    const Way* best = nullptr;
    const auto rank = [&](const Way& way) {
      return means_.priority == Priority::kLowerCost
                 ? std::tuple(!way.is_adult, way.cost_cents, way.wait_minutes)
                 : std::tuple(!way.is_adult, way.wait_minutes, way.cost_cents);
    };
    for (const Way& way : means_.ways) {
      const bool fits = way.kind == OptionKind::kHandOver &&
                        option_.cost_cents + way.cost_cents <= means_.budget_cents;
      if (fits && (best == nullptr || rank(way) < rank(*best)) && !ObjectionTo(way, pickup))
        best = &way;
    }
    if (best == nullptr) return std::nullopt;
    return Step{OptionKind::kHandOver, pickup.id, best->name, ArrivalOf(day_, *best, pickup),
                best->cost_cents};
  }

  void Handle(const Effect& effect, bool may_hand_over) {
    const Commitment& commitment = *day_.Find(effect.id);
    std::optional<Step> step = MoveOf(commitment);
    const bool rides_there = disruption_.lift && disruption_.lift->commitment == commitment.id &&
                             option_.kind == OptionKind::kRide;
    if (!step && may_hand_over && !rides_there && commitment.nature == Nature::kPickup &&
        MustBeMet(commitment, effect.arrival)) {
      step = HandOverOf(commitment);
    }
    Take(step.value_or(
        Step{.kind = OptionKind::kTell, .commitment = effect.id, .time = effect.arrival}));
  }

  void Measure(const std::string& focus) {
    const Commitment& commitment = *day_.Find(focus);
    const std::vector<Effect> effects = Trace(day_, disruption_);
    const Effect* effect = FindEffect(effects, focus);
    Minute there = effect != nullptr ? effect->arrival : commitment.start;
    for (const Step& step : option_.steps) {
      if (step.kind == OptionKind::kHandOver && step.commitment == focus) there = step.time;
    }
    option_.arrival = option_.kind == OptionKind::kRebook ? disruption_.Free() : there;
    option_.there = there;
    option_.buffer = commitment.Due() - there;
    if (option_.kind == OptionKind::kMove)
      option_.buffer = std::min(option_.buffer, commitment.start - there);
  }

  // A later step may undo an earlier one's work, so the promises are checked on the finished day.
  void CheckTheWhole() {
    for (const Effect& effect : breaks_) {
      const Commitment& commitment = *day_.Find(effect.id);
      const auto step = std::ranges::find_if(option_.steps, [&](const Step& taken) {
        return taken.commitment == effect.id && taken.kind == OptionKind::kTell;
      });
      if (step == option_.steps.end() || MustBeMet(commitment, effect.arrival)) {
        const Minute wanted =
            effect.arrival > commitment.Due() ? commitment.Due() : commitment.start;
        Refuse({Why::kLate, commitment.id, "", effect.arrival - wanted});
      } else {
        step->time = effect.arrival;
        option_.gives_up |=
            effect.arrival >= commitment.end && commitment.nature != Nature::kPickup;
      }
    }
    std::erase_if(option_.steps, [&](const Step& step) {
      return step.kind == OptionKind::kTell && FindEffect(breaks_, step.commitment) == nullptr;
    });
    for (const Step& step : option_.steps) {
      if (step.kind != OptionKind::kMove && step.kind != OptionKind::kHandOver) continue;
      const Commitment& changed = *day_.Find(step.commitment);
      if (const Commitment* other = FindNewClash(before_, day_, changed))
        Refuse({Why::kClashes, changed.id, other->id});
    }
  }

  const Day& before_;
  const Means& means_;
  const Moves moves_;
  Day day_;
  Disruption disruption_;
  Option option_;
  std::vector<Effect> breaks_;
  bool has_more_ = true;  // beyond those
  std::unordered_set<std::string> handled_;
};

class OptionFinder {
 public:
  OptionFinder(const Day& day, const Disruption& disruption, const Means& means,
               std::vector<Effect> breaks)
      : day_(day), disruption_(disruption), means_(means), breaks_(std::move(breaks)) {}

  std::vector<Option> Find() {
    for (const Way& way : means_.ways) {
      if (way.kind == OptionKind::kHandOver) AddHandOver(way);
      if (way.kind == OptionKind::kRide) AddRide(way);
      if (way.kind == OptionKind::kRebook) AddRebooking(way);
    }
    AddMove();
    options_.push_back(
        Planner(day_, disruption_, means_, Moves::kNone)
            .Plan({.id = "tell", .kind = OptionKind::kTell}, std::nullopt, Focus().id));
    return std::move(options_);
  }

 private:
  // What the options are compared on: a pickup, or else what breaks first.
  const Commitment& Focus() const {
    for (const Effect& effect : breaks_) {
      if (const Commitment* hit = day_.Find(effect.id); hit->nature == Nature::kPickup) return *hit;
    }
    return *day_.Find(breaks_.front().id);
  }

  Option Complete(const Option& option, const std::optional<Step>& lead,
                  const std::string& focus) const {
    Option together =
        Planner(day_, disruption_, means_, Moves::kTogether).Plan(option, lead, focus);
    if (together.IsEligible() || !option.IsEligible() || breaks_.size() < 2 || !has_movable_)
      return together;
    Option alone = Planner(day_, disruption_, means_, Moves::kEachAlone).Plan(option, lead, focus);
    return alone.IsEligible() ? alone : together;
  }

  void Add(const Way& way, std::optional<Objection> objection, const std::string& commitment,
           Minute arrival) {
    if (!objection) objection = way.outage ? way.outage : way.ruled_out;
    const Option option{.id = way.option_id,
                        .kind = way.kind,
                        .subject = way.name,
                        .service_up = !way.outage,
                        .objection = std::move(objection),
                        .stays_in_the_family = way.is_adult};
    options_.push_back(Complete(option,
                                Step{way.kind, commitment, way.name, arrival, way.cost_cents},
                                commitment.empty() ? Focus().id : commitment));
  }

  void AddHandOver(const Way& helper) {
    const Commitment& pickup = Focus();
    if (pickup.nature != Nature::kPickup || Contains(disruption_.held, helper.name)) return;
    const auto objection =
        Planner(day_, disruption_, means_, Moves::kNone).ObjectionTo(helper, pickup);
    // An adult who never was an option needs no reason.
    if (helper.is_adult && objection && objection->why != Why::kAsked &&
        objection->why != Why::kRefused)
      return;
    Add(helper, objection, pickup.id, ArrivalOf(day_, helper, pickup));
  }

  // A ride gets round a hold-up on the way. After anything else it only shortens the trip.
  void AddRide(const Way& ride) {
    const auto is_theirs = [this](const Cause& one) {
      return one.from.empty() && Contains(disruption_.held, one.who);
    };
    const auto found = std::ranges::find_if(breaks_, [&](const Effect& effect) {
      return std::ranges::any_of(effect.causes, is_theirs);
    });
    if (found == breaks_.end() || disruption_.IsNever(found->arrival)) return;
    const Effect& first = *found;
    const Cause& cause = *std::ranges::find_if(first.causes, is_theirs);
    const Minute ready =
        disruption_.subject.empty() ? disruption_.planned_free : disruption_.Free();
    const Minute arrival =
        std::max(ready, day_.now + ride.wait_minutes) + ride.ride_minutes.value_or(cause.travel);
    if (!disruption_.subject.empty() && arrival >= first.arrival) return;
    std::optional<Objection> objection;
    if (arrival >= first.arrival) objection = {Why::kNoSooner};
    if (std::ranges::all_of(disruption_.held, [this](const std::string& who) {
          return Contains(day_.children, who);
        }))
      objection = {Why::kChildAlone};
    Add(ride, objection, first.id, arrival);
  }

  void AddRebooking(const Way& offer) {
    std::optional<Objection> objection;
    if (offer.arrival >= disruption_.Free()) objection = {Why::kNoSooner};
    if (offer.arrival <= day_.now) objection = {Why::kPassed};
    Add(offer, objection, "", offer.arrival);
  }

  void AddMove() {
    const Commitment& focus = Focus();
    const auto movable = std::ranges::find_if(breaks_, [this](const Effect& effect) {
      return day_.Find(effect.id)->flexibility == Flexibility::kMovable;
    });
    if (movable == breaks_.end()) return;
    const Commitment& first = *day_.Find(movable->id);
    Option option = Complete({.id = "move", .kind = OptionKind::kMove}, std::nullopt, focus.id);
    const auto move = std::ranges::find(option.steps, OptionKind::kMove, &Step::kind);
    option.subject = move != option.steps.end() ? move->commitment : first.id;
    if (move == option.steps.end()) {
      option.service_up = first.is_writable;
      option.objection = {first.is_writable ? Why::kNoLaterTime : Why::kReadOnly, first.id};
    }
    options_.push_back(std::move(option));
  }

  const Day& day_;
  const Disruption& disruption_;
  const Means& means_;
  const std::vector<Effect> breaks_;
  const bool has_movable_ =
      std::ranges::count(day_.commitments, Flexibility::kMovable, &Commitment::flexibility) > 0;
  std::vector<Option> options_;
};

}  // namespace

std::vector<Option> FindOptions(const Day& day, const Disruption& disruption, const Means& means) {
  std::vector<Effect> breaks = Breaks(day, disruption);
  if (breaks.empty()) return {};
  return OptionFinder(day, disruption, means, std::move(breaks)).Find();
}

void Apply(const Step& step, Day& day, Disruption& disruption) {
  if (step.kind == OptionKind::kHandOver) day.HandOver(step.commitment, step.way);
  if (step.kind == OptionKind::kMove) day.Move(step.commitment, step.time);
  if (step.kind == OptionKind::kRide) disruption.lift = {step.commitment, step.time};
  if (step.kind == OptionKind::kRebook) disruption.minutes = step.time - disruption.planned_free;
}

}  // namespace kept::recovery

#include "departure/engine/morning/choices.h"

#include <fmt/format.h>

#include "core/binding.h"
#include "core/text.h"
#include "departure/engine/morning/fixes.h"
#include "departure/engine/morning/risk.h"

namespace kept::departure {
namespace {

constexpr std::size_t kMaxOfEachSort = 4;
// Part of the effort finds the fixes, and the rest plans each one that is offered.
constexpr double kShareForFinding = 0.35;
constexpr double kShareForLeavingLater = 0.15;
constexpr double kSharePerPlan = 0.05;
constexpr double kSharePerTrial = 0.01;

int MinutesOf(const std::vector<Cost>& costs) {
  int minutes = 0;
  for (const Cost& cost : costs) minutes += *cost.minutes;
  return minutes;
}

Choice ChoiceOf(const Fixes& fixes) {
  Choice choice{.kind = fixes.size() == 1 ? fixes.front().kind : ChoiceKind::kSeveral};
  std::vector<Edit>& edits = choice.changes->edits->emplace();
  for (const Fix& fix : fixes) {
    choice.costs->insert(choice.costs->end(), fix.costs.begin(), fix.costs.end());
    edits.push_back(fix.edit);
  }
  return choice;
}

class Chooser {
 public:
  Chooser(const ChoiceRequest& request, const Effort& effort)
      : request_(request), morning_(request.morning), effort_(effort) {}

  // Those that are enough by themselves first, and then the least that is asked of anyone.
  std::vector<Fixes> RankedAlternatives() const {
    std::vector<std::tuple<bool, int, Fix>> ranked;
    for (const Fix& fix : Alternatives(morning_)) {
      const bool fits = IsShownToFit(With(morning_, {fix}), effort_.Times(kSharePerTrial));
      ranked.emplace_back(!fits, MinutesOf(fix.costs), fix);
    }
    std::ranges::stable_sort(ranked, {}, [](const auto& each) {
      return std::pair(std::get<0>(each), std::get<1>(each));
    });
    std::vector<Fixes> alternatives;
    alternatives.reserve(ranked.size());
    for (const auto& each : ranked) alternatives.push_back({std::get<Fix>(each)});
    return alternatives;
  }

  void OfferFirstFew(const std::vector<Fixes>& ways, std::size_t most) {
    for (const Fixes& fixes : std::span(ways).first(std::min(ways.size(), most))) {
      Offer(ChoiceOf(fixes), With(morning_, fixes));
    }
  }

  void OfferFoundFixes() {
    std::vector<Fixes> found =
        SmallestFixes(morning_, *request_.as_it_stands.conflict, effort_.Times(kShareForFinding));
    std::ranges::stable_sort(found, {},
                             [](const Fixes& fixes) { return MinutesOf(*ChoiceOf(fixes).costs); });
    OfferFirstFew(found, kMaxOfEachSort);
  }

  void OfferEarlierStart() {
    const auto start = LatestStart(morning_, effort_.Times(kSharePerPlan));
    if (!start || *start < *request_.could_start_from || *start >= morning_.now) return;
    Morning earlier = morning_;
    earlier.now = *start;
    const int minutes = morning_.now - *start;
    Offer({.kind = ChoiceKind::kStartEarlier,
           .costs = std::vector<Cost>{{CostKind::kStartsEarlier, minutes}},
           .changes = ChoiceChanges{.start = morning_.zone.Format(*start)}},
          earlier);
  }

  // A choice that is not enough by itself also moves the deadline, so that it always works.
  void Offer(Choice choice, Morning changed, double share = kSharePerPlan) {
    const Effort effort = effort_.Times(share);
    SolveResult result = SolveMorning(changed, effort, request_.previous);
    int slip = 0;
    if (!result.HasPlan()) {
      slip = PutBack(choice, changed, effort);
      const auto soonest = SoonestFinish(changed, effort);
      if (!soonest) return;
      if (*soonest > changed.deadline) LeaveAt(*soonest, choice, changed);
      result = SolveMorning(changed, effort, request_.previous);
      if (!result.HasPlan()) return;
    }
    const Minute finish = changed.now + LengthOf(*result.schedule);
    choice.finish = **result.finish;
    choice.proved = std::ranges::count(*result.proved, Level::kFinish) > 0;
    for (const std::string& id : *result.left_out)
      choice.costs->push_back(GoingWithout(changed, changed.Task(id)));
    choice.buffer_minutes =
        slip > 0 ? std::min(-slip, morning_.deadline - finish) : morning_.deadline - finish;
    choice.on_time = *choice.buffer_minutes >= 0;
    choice.fragile = finish == changed.deadline;
    choice.on_time_chance = AssessRisk(changed, *result.schedule).on_time_chance;
    choice.schedule = std::move(*result.schedule);
    if (*choice.kind != ChoiceKind::kLeaveLater || *choice.changes->deadline || slip > 0)
      choices_.push_back(std::move(choice));
  }

  void OfferLeavingLater() {
    Choice choice{.kind = ChoiceKind::kLeaveLater};
    Morning later = morning_;
    if (const auto& proved = *request_.as_it_stands.earliest_departure) {
      LeaveAt(morning_.zone.FirstFrom(morning_.now, ParseTimeOfDay(*proved, "")), choice, later);
    }
    Offer(std::move(choice), std::move(later), kShareForLeavingLater);
  }

  std::vector<Choice> Take() {
    // A sacrifice that leaves no sooner than simply leaving late is no choice.
    const auto later = std::ranges::find_if(
        choices_, [](const Choice& choice) { return *choice.kind == ChoiceKind::kLeaveLater; });
    if (later != choices_.end()) {
      std::erase_if(choices_, [late = *later->buffer_minutes](const Choice& choice) {
        return *choice.kind != ChoiceKind::kLeaveLater && *choice.buffer_minutes <= late;
      });
    }
    std::ranges::stable_sort(choices_, {}, [](const Choice& choice) {
      return std::tuple(!*choice.on_time,
                        *choice.kind != ChoiceKind::kAlternative && *choice.on_time,
                        *choice.on_time ? MinutesOf(*choice.costs) : -*choice.buffer_minutes);
    });
    return std::move(choices_);
  }

 private:
  // Gives the most that an early departure slips.
  int PutBack(Choice& choice, Morning& changed, const Effort& effort) const {
    int slip = 0;
    for (const Exit& exit : PutBackDepartures(changed, effort)) {
      const int late = exit.at - morning_.LeavesAt(exit.who.front()).value();
      auto& moved = *choice.changes->departures;
      (moved ? *moved : moved.emplace()).push_back({exit.name, morning_.zone.Format(exit.at)});
      choice.costs->push_back({CostKind::kLeavesLate, late, exit.who.front()});
      slip = std::max(slip, late);
    }
    return slip;
  }

  void LeaveAt(Minute soonest, Choice& choice, Morning& changed) const {
    const std::string time = morning_.zone.Format(soonest);
    // The proved time may have been tried first, and its plan not found again so quickly.
    std::erase_if(*choice.costs, [](const Cost& cost) {
      return *cost.kind == CostKind::kLeavesLate && cost.who->empty();
    });
    const int late = soonest - morning_.deadline;
    changed.deadline = soonest;
    choice.changes->deadline = time;
    choice.costs->push_back({CostKind::kLeavesLate, late});
  }

  const ChoiceRequest& request_;
  const Morning& morning_;
  const Effort& effort_;
  std::vector<Choice> choices_;
};

}  // namespace

std::vector<Choice> RecoveryChoices(const ChoiceRequest& request, const Effort& effort) {
  Chooser chooser(request, effort);
  if (!request.as_it_stands.HasPlan()) {
    chooser.OfferLeavingLater();
    if (request.could_start_from) chooser.OfferEarlierStart();
    chooser.OfferFoundFixes();
  }
  chooser.OfferFirstFew(chooser.RankedAlternatives(), kMaxOfEachSort);
  return chooser.Take();
}

std::optional<Choice> BestAlternative(const ChoiceRequest& request, const Effort& effort) {
  Chooser chooser(request, effort);
  chooser.OfferFirstFew(chooser.RankedAlternatives(), 1);
  std::vector<Choice> choices = chooser.Take();
  if (choices.empty() || !*choices.front().on_time) return std::nullopt;
  return std::move(choices.front());
}

}  // namespace kept::departure

// The recovery engine on generated days, judged by rules that are written out afresh here.

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "core/text.h"
#include "recovery/engine/options.h"
#include "recovery/engine/recommend.h"
#include "recovery/engine/trace.h"

namespace kept::recovery {
namespace {

constexpr Minute kNoon = 30'000'240;

int Between(int least, int most) {
  return *rc::gen::resize(100, rc::gen::inRange(least, most + 1));
}

template <class T>
T AnyOf(std::vector<T> choices) {
  return choices[Between(0, static_cast<int>(choices.size()) - 1)];
}

Day AnyDay() {
  using enum Flexibility;
  Day day{.now = kNoon, .roads = {.usual_minutes = Between(0, 20)}, .children = {"child"}};
  day.roads.routes = {{"", "school", "", Between(5, 30)}, {"work", "home", "a", Between(5, 40)}};
  Minute start = kNoon + Between(10, 60);
  for (int i = Between(1, 7); i > 0; --i) {
    Commitment next{.id = fmt::format("e{}", i),
                    .title = fmt::format("Event {}", i),
                    .start = start,
                    .end = start + Between(5, 60),
                    .place = AnyOf<std::string>({"home", "school", "work"}),
                    .people = AnyOf<Texts>({{"a"}, {"a"}, {"b"}, {"a", "b"}, {"a", "child"}}),
                    .flexibility = AnyOf<Flexibility>({kProtected, kFixed, kMovable, kMovable}),
                    .latest_start = start + Between(0, 240),
                    .source = "a generated calendar"};
    if (next.flexibility == kFixed && Between(0, 1) == 1) next.nature = Nature::kPickup;
    if (Between(0, 4) == 0) next.deadline = start + Between(0, 30);
    start = next.end + Between(0, 60);
    day.commitments.push_back(std::move(next));
  }
  return day;
}

Disruption AnyDelay() {
  return {.held = {AnyOf<std::string>({"a", "a", "b"})},
          .since = kNoon,
          .planned_free = kNoon + Between(0, 10),
          .minutes = Between(0, 150),
          .origin = "work",
          .source = "a report"};
}

Means AnyMeans() {
  Means means{.budget_cents = Between(0, 30) * 100,
              .priority = AnyOf<Priority>({Priority::kLowerCost, Priority::kLargerBuffer})};
  for (int i = Between(0, 4); i > 0; --i) {
    means.ways.push_back(
        {.kind = AnyOf<OptionKind>({OptionKind::kHandOver, OptionKind::kRide}),
         .name = fmt::format("way {}", i),
         .option_id = std::to_string(i),
         .cost_cents = Between(0, 25) * 100,
         .wait_minutes = Between(0, 60),
         .outage = Between(0, 5) == 0 ? std::optional(Objection{}) : std::nullopt});
  }
  return means;
}

bool CannotDoBoth(const Day& day, const Commitment& a, const Commitment& b) {
  const auto [first, second] = a.start <= b.start ? std::pair(&a, &b) : std::pair(&b, &a);
  return std::ranges::any_of(a.people, [&, first = first, second = second](const auto& who) {
    return Contains(b.people, who) &&
           first->end + day.roads.Travel(first->place, second->place, who) > second->start;
  });
}

void CheckNoNewClash(const Day& before, const Day& after) {
  for (const Commitment& a : after.commitments) {
    for (const Commitment& b : after.commitments) {
      if (a.id == b.id || !CannotDoBoth(after, a, b)) continue;
      RC_ASSERT(CannotDoBoth(before, *before.Find(a.id), *before.Find(b.id)));
    }
  }
}

void CheckEligible(const Day& before, Disruption delay, const Means& means, const Option& option) {
  Day after = before;
  int cost = 0;
  for (const Step& step : option.steps) {
    Apply(step, after, delay);
    cost += step.cost_cents;
    const auto way = std::ranges::find(means.ways, step.way, &Way::name);
    if (way != means.ways.end()) RC_ASSERT(!way->outage);
  }
  RC_ASSERT(cost == option.cost_cents);
  RC_ASSERT(cost <= means.budget_cents);
  for (const Commitment& was : before.commitments) {
    const Commitment& now = *after.Find(was.id);
    RC_ASSERT(now.start == was.start || was.flexibility == Flexibility::kMovable);
    RC_ASSERT(now.start <= was.latest_start);
  }
  for (const Effect& effect : Breaks(after, delay)) {
    const Commitment& broken = *after.Find(effect.id);
    RC_ASSERT(broken.flexibility != Flexibility::kProtected);
    RC_ASSERT(effect.arrival <= broken.deadline.value_or(effect.arrival));
  }
  CheckNoNewClash(before, after);
}

TEST(Recovery, AnEligibleOptionBreaksNothingThatMustHold) {
  int eligible = 0;
  EXPECT_TRUE(rc::check([&] {
    const Day day = AnyDay();
    const Disruption delay = AnyDelay();
    const Means means = AnyMeans();
    for (const Option& option : FindOptions(day, delay, means)) {
      if (!option.IsEligible()) continue;
      ++eligible;
      CheckEligible(day, delay, means, option);
    }
  }));
  EXPECT_GT(eligible, 20);
}

TEST(Recovery, TheRecommendationIsEligibleAndFollowsThePriority) {
  EXPECT_TRUE(rc::check([] {
    const Means means = AnyMeans();
    const Day day = AnyDay();
    const std::vector<Option> options = FindOptions(day, AnyDelay(), means);
    const auto recommended = Recommend(options, means);
    RC_ASSERT(recommended.has_value() == std::ranges::any_of(options, &Option::IsEligible));
    if (!recommended) return;
    const Option& best = *std::ranges::find(options, recommended->option_id, &Option::id);
    RC_ASSERT(best.IsEligible());
    for (const Option& other : options) {
      if (!other.IsEligible() || other.gives_up || other.buffer < 0) continue;
      const bool is_no_worse =
          (means.priority == Priority::kLowerCost ? best.cost_cents <= other.cost_cents
                                                  : best.there <= other.there);
      RC_ASSERT(is_no_worse);
    }
  }));
}

TEST(Recovery, EveryBreakHasACauseThatWasReachedBeforeIt) {
  EXPECT_TRUE(rc::check([] {
    const Day day = AnyDay();
    const Disruption delay = AnyDelay();
    Texts reached = {""};
    for (const Effect& effect : Trace(day, delay)) {
      RC_ASSERT(!effect.breaks || !effect.causes.empty());
      for (const Cause& cause : effect.causes) RC_ASSERT(Contains(reached, cause.from));
      reached.push_back(effect.id);
    }
    RC_ASSERT(Breaks(day, delay).empty() == FindOptions(day, delay, AnyMeans()).empty());
  }));
}

}  // namespace
}  // namespace kept::recovery

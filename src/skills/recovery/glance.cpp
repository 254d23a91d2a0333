// What the calendar and the delays put on Today.

#include "tools/glance.h"

#include "recovery/actions/message_action.h"
#include "recovery/tools/calendar_tools.h"

namespace kept::recovery {
namespace {

constexpr std::size_t kEventsShown = 12;
constexpr std::size_t kNextEvents = 3;

void AddEvents(const Agenda& agenda, const Scene& scene, Glance& glance) {
  const bool is_today = glance.day == scene.household.Today();
  const Minute to = scene.zone.At(glance.day + std::chrono::days(1), 0);
  std::vector<Coming>& shown = *glance.view.events;
  Texts spoken;
  for (const Event& event :
       agenda.Between(scene.household, is_today ? scene.now : scene.zone.At(glance.day, 0),
                      is_today ? to + 14 * kMinutesPerDay : to)) {
    if (shown.size() >= (event.start < to ? kEventsShown : kNextEvents)) break;
    const EventView view = ViewOf(scene, event);
    shown.push_back({*view.title, *view.when});
    if (event.start < to) spoken.push_back(Spoken(scene, event));
  }
  const std::string as_of = AsOf(scene);
  if (!spoken.empty()) {
    glance.clauses.push_back("there's " + JoinWords(spoken, 3) + as_of);
  } else if (scene.IsOffline(connectors::Service::kCalendar)) {
    glance.clauses.emplace_back("the calendar is switched offline");
  } else if (!scene.calendars.empty()) {
    glance.clauses.push_back(as_of.empty()
                                 ? "the calendar is clear"
                                 : "I can't reach the calendar, which showed no events" + as_of);
  }
}

void AddFailingCalendars(const Scene& scene, DayView& view) {
  std::optional<std::int64_t> oldest;
  for (const CalendarState& calendar : scene.calendars) {
    if (calendar.standing.problem.empty()) continue;
    const std::optional<std::int64_t>& read = calendar.standing.worked_at_ms;
    view.attention->push_back(
        {Concern::kFailed,
         fmt::format("I can't reach {}, so events are {}.", *calendar.account.name,
                     read ? "as of " + WhenRead(scene, calendar) : "missing"),
         "connections"});
    if (!read || (oldest && *oldest <= *read)) continue;
    oldest = read;
    view.as_of = WhenRead(scene, calendar);
  }
}

void AddRisks(const Scene& scene, std::vector<Item>& items) {
  for (const Cover& cover : ShownCovers(scene)) {
    const CoverStatus status = StatusOf(cover);
    if (status == CoverStatus::kAsked || status == CoverStatus::kUncovered)
      items.push_back({Concern::kAtRisk, SummaryOf(scene, cover), "delays"});
  }
  for (const Situation& situation : scene.known) {
    const Texts titles = Assess(scene, situation).TitlesAtRisk();
    if (titles.empty()) continue;
    items.push_back({Concern::kAtRisk,
                     fmt::format("{}, which puts {} at risk.",
                                 Capitalized(WhatHappened(scene, situation)), JoinWords(titles, 3)),
                     "delays"});
  }
}

void AddCoveredPickups(const Ledger& ledger, Glance& glance) {
  std::map<std::string, std::int64_t> by_name;
  for (const Receipt& receipt : glance.receipts) {
    for (const kept::Step& step : *receipt.steps) {
      if (*step.action != kMessage || !step.evidence->contains("answer")) continue;
      // A no is no fault.
      glance.spoken_for.insert(*receipt.receipt_id);
      if (!glance.is_of_the_week || !*step.verified ||
          TextMember(*step.evidence, "answer") != "yes" || step.evidence->contains("stood_down"))
        continue;
      const Plan plan = ledger.GetPlan(glance.household.id, receipt.plan_id->value());
      ++by_name[glance.household.people.NameOf(
          MessageOf(plan.Find(step.action_id->value())).contact)];
    }
  }
  for (const auto& [name, count] : by_name)
    glance.view.done->push_back(fmt::format("{} covered by {}", Count(count, "pickup"), name));
}

}  // namespace

void AddToToday(const Calendars& calendars, Glance& glance) {
  const Scene scene(calendars.scenes, glance.household, glance.caller);
  glance.view.setup->calendar = !scene.calendars.empty();
  glance.own_pages.emplace_back("delays");
  AddEvents(calendars.agenda, scene, glance);
  AddRisks(scene, *glance.view.attention);
  AddFailingCalendars(scene, glance.view);
  AddCoveredPickups(calendars.spine.ledger, glance);
}

}  // namespace kept::recovery

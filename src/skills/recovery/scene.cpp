#include "recovery/scene.h"

#include "core/text.h"

namespace kept::recovery {
namespace {

// Far enough back to know where everyone is.
constexpr int kLookBackMinutes = 6 * 60;

// What was stored further ahead than this belongs to another story of a clock that was set back.
constexpr int kClockSlackMinutes = 120;

}  // namespace

Scene::Scene(const Scenes& scenes, Household the_household, Caller the_viewer)
    : household(std::move(the_household)),
      viewer(std::move(the_viewer)),
      profile(OfThosePresent(scenes.records_.GetProfile(household.id), household.people)),
      contacts(scenes.contacts_.List(household.people)),
      calendars(scenes.agenda_.Calendars(household.id)),
      events(scenes.agenda_.Between(household, now - kLookBackMinutes, now + kHorizonMinutes)) {
  std::erase_if(day.commitments, [&](const Commitment& commitment) {
    return commitment.nature == Nature::kPickup &&
           Words(FindEvent(commitment.id)->title + " " + commitment.place).Has("school") &&
           scenes.is_day_off_(household, zone.DateOf(commitment.start));
  });
  connectors::Services& services = scenes.services_;
  for (std::size_t i = 0; i < NamesOf(connectors::Service{}).size(); ++i) {
    if (const auto service = static_cast<connectors::Service>(i);
        services.IsOffline(household.id, service))
      offline.push_back(service);
  }
  for (const Contact& contact : contacts) {
    if (!obstacles.contains(*contact.via))
      obstacles[*contact.via] = services.Obstacle(household.id, *contact.via);
  }
  if (const auto link = services.With(household.id, &connectors::Connector::bookings))
    booker = link->connector;
  scenes.Refresh(*this);
}

void Scenes::Refresh(Scene& scene) const {
  const std::string& household = scene.household.id;
  const Minute latest = scene.now + kClockSlackMinutes;
  scene.situations = records_.Situations(household, scene.now);
  std::erase_if(scene.situations,
                [&](const Situation& situation) { return situation.reported_at > latest; });
  scene.known.clear();
  for (const Situation& situation : scene.situations) {
    if (!situation.is_measured || !scene.IsOffline(situation.Service()))
      scene.known.push_back(situation);
    for (const std::string& id : situation.plan_ids)
      scene.plans[id] = ledger_.GetPlan(household, id);
  }
  scene.covers = records_.Covers(household);
  std::erase_if(scene.covers,
                [&](const Cover& cover) { return cover.asks.front().asked_at > latest; });
  scene.readings = records_.Readings(household);
}

const Event* Scene::FindEvent(std::string_view id) const {
  const auto found = std::ranges::find(events, id, &Event::id);
  return found == events.end() ? nullptr : &*found;
}

const Event& Scene::EventCalled(const std::string& name) const {
  const Event* found = FindEvent(name);
  if (found != nullptr && MaySee(name)) return *found;
  found = nullptr;
  for (const Event& event : events) {
    if (!Words(event.title).Has(name) || !MaySee(event.id)) continue;
    found = &event;
    // One that has just ended on paper may be the one that is running late.
    if (event.end + 60 >= now) break;
  }
  if (found == nullptr)
    throw Error(Fault::kNotFound, "Nothing in the next day and a half is called \"{}\".",
                Shorten(name, 80))
        .Hint("get_calendar_events lists what is.")
        .Spoken("I can't find that in the calendar.");
  return *found;
}

bool Scene::MaySee(std::string_view event_id) const {
  if (viewer.IsAdult()) return true;
  const Event* event = FindEvent(event_id);
  return event != nullptr && !reader.Read(*event).is_hidden;
}

std::string Scene::ObstacleTo(const std::string& contact_id) const {
  return obstacles.at(*FindContact(contacts, contact_id)->via);
}

std::string Scene::Stamp(Minute minute) const {
  const Date date = zone.DateOf(minute);
  return date == zone.DateOf(now) ? zone.Format(minute)
                                  : fmt::format("{} {}", FormatDay(date), zone.Format(minute));
}

void RequireInTime(const Household& household, Minute lapses_at) {
  if (household.Now() > lapses_at)
    throw Error(Fault::kConflict, "Its time has passed.").Coded("stale");
}

}  // namespace kept::recovery

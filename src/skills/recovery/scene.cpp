#include "recovery/scene.h"

#include "core/text.h"

namespace kept::recovery {
namespace {

// Far enough back to know where everyone is.
constexpr int kLookBackMinutes = 6 * 60;

// What was stored further ahead than this belongs to another story of a clock that was set back.
constexpr int kClockSlackMinutes = 120;

// A cover is of interest for this long after its run.
constexpr int kCoverKeptMinutes = 2 * kMinutesPerDay;

std::vector<const week::Entry*> EntriesBetween(const week::Picture& picture, Minute from,
                                               Minute to) {
  std::vector<const week::Entry*> entries;
  for (const week::Entry& entry : picture.entries) {
    if (!entry.is_copy && entry.event.start < to &&
        (entry.event.end > from || entry.event.start >= from))
      entries.push_back(&entry);
  }
  return entries;
}

}  // namespace

Minute Scenes::ReachOf(const Household& household, const std::string& event) const {
  Minute reach = household.Now() + kHorizonMinutes;
  const auto take_in = [&](Minute time) { reach = std::max(reach, time + kMinutesPerDay / 2); };
  for (const Situation& situation : records_.Situations(household.id, household.Now()))
    take_in(situation.disruption.planned_free);
  if (event.empty()) return reach;
  if (const auto found = agenda_.Find(household, week::EventOfRun(event))) {
    take_in(found->start);
  } else {
    for (const Event& next :
         agenda_.Search(household, household.Now() - 60, 1,
                        [&](const Event& one) { return Words(one.title).HasEach(event); }))
      take_in(next.start);
  }
  return reach;
}

Scene::Scene(const Scenes& scenes, Household the_household, Caller the_viewer,
             const std::string& event)
    : household(std::move(the_household)),
      viewer(std::move(the_viewer)),
      profile(OfThosePresent(scenes.records_.GetProfile(household.id), household.people)),
      contacts(scenes.contacts_.List(household.people)),
      calendars(scenes.agenda_.Calendars(household.id)),
      from(now - kLookBackMinutes),
      until(scenes.ReachOf(household, event)),
      picture(scenes.pictures.Of(household, zone.DateOf(from), zone.DateOf(until))),
      entries(EntriesBetween(picture, from, until)) {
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
  scene.covers = pictures.FollowAll(scene.household, scene.now - kCoverKeptMinutes);
  std::erase_if(scene.covers, [&](const week::Followed& one) {
    return scene.household.clock_stands_still && !one.cover.asks.empty() &&
           one.cover.asks.front().at > latest;
  });
  scene.readings = records_.Readings(household);
}

const Event* Scene::FindEvent(std::string_view id) const {
  const week::Entry* entry = picture.FindEntry(week::EventOfRun(id));
  if (const week::Run* run =
          entry == nullptr && !week::EventOfRun(id).empty() ? picture.FindRun(id) : nullptr)
    entry = run->entry;
  return entry == nullptr ? nullptr : &entry->event;
}

const week::Followed* Scene::CoverOf(std::string_view run_id) const {
  const auto found = std::ranges::find_if(
      covers, [&](const week::Followed& one) { return one.cover.run == run_id; });
  return found == covers.end() ? nullptr : &*found;
}

const Contact* Scene::Reachable(const std::string& person_id) const {
  const Contact* contact = FindContact(contacts, person_id);
  return contact != nullptr && ObstacleTo(person_id).empty() ? contact : nullptr;
}

const Event& Scene::EventCalled(const std::string& name) const {
  const Event* found = FindEvent(name);
  if (found != nullptr && MaySee(name)) return *found;
  found = nullptr;
  for (const week::Entry* entry : entries) {
    const Event& event = entry->event;
    if (!Words(event.title).HasEach(name) || reader.IsHidden(*entry)) continue;
    found = &event;
    // One that has just ended on paper may be the one that is running late.
    if (event.end + 60 >= now) break;
  }
  if (found == nullptr)
    throw Error(Fault::kNotFound, "Nothing to come is called \"{}\".", Shorten(name, 80))
        .Coded("unknown_event")
        .Hint("get_calendar_events lists what is.")
        .Spoken("I can't find that in the calendar.");
  return *found;
}

bool Scene::MaySee(std::string_view event_id) const {
  if (viewer.IsAdult()) return true;
  const week::Run* run = picture.FindRun(event_id);
  if (const week::Followed* followed = run == nullptr ? CoverOf(event_id) : nullptr)
    run = followed->run;
  const week::Entry* entry = run != nullptr ? run->entry : picture.FindEntry(event_id);
  return entry != nullptr ? !reader.IsHidden(*entry) : run != nullptr;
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

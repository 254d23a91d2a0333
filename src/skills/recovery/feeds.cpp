#include "recovery/feeds.h"

#include "agenda/ical/edit.h"
#include "core/crypto.h"
#include "household/members.h"

namespace kept::recovery {
namespace {

constexpr std::size_t kMaxFeeds = 20;
constexpr std::chrono::days kRunsAhead{42};
constexpr int kShortestEntry = 15;

ical::NewEvent EntryFor(const Scene& scene, const Event& event) {
  const auto stamp = [&](Minute time) {
    return ical::Seconds{event.all_day ? MinuteOf(scene.zone.DateOf(time)) : time} * 60;
  };
  return {event.id,         Labelled(scene.household.is_simulated, event.title),
          event.location,   stamp(event.start),
          stamp(event.end), event.all_day};
}

}  // namespace

std::vector<Feed> Feeds::List(const std::string& household_id) const {
  const People people = scenes_.HouseholdOf(household_id).people;
  std::vector<Feed> all = feeds_.List(household_id);
  std::erase_if(all, [&](const Feed& feed) { return people.Find(feed.made_by) == nullptr; });
  return all;
}

std::string Feeds::Create(const Caller& adult, const std::string& name) {
  if (List(adult.household).size() >= kMaxFeeds)
    throw Error(Fault::kInvalid,
                "A household can have at most {} calendar links. Revoke one first.", kMaxFeeds)
        .Coded("too_many");
  std::string secret = RandomHex(20);
  const Feed feed{NewId("feed"), AtPlace("name", [&] { return CleanName(name); }), adult.member_id,
                  FormatInstant(scenes_.HouseholdOf(adult.household).clock), Sha256Hex(secret)};
  feeds_.Put(adult.household, feed.id, feed);
  return secret;
}

void Feeds::Revoke(const std::string& household_id, const std::string& id) {
  if (!feeds_.Get(household_id, id))
    throw Error(Fault::kNotFound, "That link does not exist, or has been revoked.");
  feeds_.Remove(household_id, id);
}

std::optional<std::string> Feeds::Read(const std::string& household_id,
                                       std::string_view secret) const {
  if (std::ranges::count(List(household_id), Sha256Hex(secret), &Feed::hash) == 0)
    return std::nullopt;
  const Scene scene = scenes_.ForKept(household_id);
  // A phone would take an empty calendar for the truth.
  if (scene.IsOffline(connectors::Service::kCalendar))
    throw Error(Fault::kBusy, "{}", connectors::OfflineMessage(connectors::Service::kCalendar));
  const Household& household = scene.household;
  std::vector<ical::Component> entries;
  const auto add = [&](const Event& event) {
    entries.push_back(ical::EntryOf(EntryFor(scene, event), ical::Seconds{scene.now} * 60));
  };
  std::ranges::for_each(agenda_.In(household, connectors::kOwnCalendar), add);

  const week::Picture picture =
      scenes_.pictures.Of(household, household.Today(), household.Today() + kRunsAhead);
  for (const week::Run& run : picture.runs) {
    const week::Problem* problem = picture.ProblemOf(run);
    const bool is_a_gap = problem != nullptr && !problem->is_dismissed;
    if (!is_a_gap && (!run.outing.empty() || (run.kind == week::RunKind::kCare && run.on.empty())))
      continue;
    const std::string who = is_a_gap         ? "Not covered"
                            : run.on.empty() ? "Open"
                                             : scene.NameOf(run.on);
    const bool has_place = run.entry != nullptr && !run.entry->event.is_private;
    add({.id = run.id + "-run",
         .start = run.due,
         .end = std::max(run.until, run.due + kShortestEntry),
         .title = fmt::format("{}: {}", who, scene.reader.Read(run).title),
         .location = has_place ? run.entry->event.location : ""});
    entries.back().Set("TRANSP", "TRANSPARENT");
  }
  ical::Component calendar = ical::CalendarOf(std::move(entries));
  calendar.Set("X-WR-CALNAME", "Kept");
  calendar.Set("REFRESH-INTERVAL;VALUE=DURATION", "PT1H");
  return ical::Serialize(calendar);
}

}  // namespace kept::recovery

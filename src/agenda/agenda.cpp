#include "agenda/agenda.h"

#include <set>

#include "agenda/ical/expand.h"
#include "core/crypto.h"
#include "core/error.h"
#include "core/log.h"

namespace kept {
namespace {

using connectors::Account;
using connectors::CalendarObject;

constexpr std::size_t kMaxSkipped = 20;

Instant DayStart(Instant now) { return std::chrono::floor<std::chrono::days>(now); }

Minute MinuteFrom(ical::Seconds seconds) {
  return static_cast<Minute>(std::clamp<ical::Seconds>(seconds / 60, 0, 1'000'000'000));
}

std::string FingerprintOf(const std::vector<CalendarObject>& objects, TimeZone zone, Instant now) {
  Sha256 hash;
  hash.Add(zone.name() + FormatInstant(DayStart(now)));
  for (const CalendarObject& object : objects) {
    hash.Add(object.href + object.etag);
    hash.Add(object.text);
  }
  return hash.Finish();
}

}  // namespace

Expanded ExpandObjects(const std::vector<CalendarObject>& objects, const std::string& calendar_id,
                       TimeZone zone, Instant now) {
  ical::Expansion expansion(zone, ToMillis(DayStart(now) - Agenda::kPast) / 1000,
                            ToMillis(DayStart(now) + Agenda::kFuture) / 1000);
  std::vector<const CalendarObject*> sources;
  for (const CalendarObject& object : objects) {
    try {
      expansion.Add(object.text);
      sources.push_back(&object);
    } catch (const Error& error) {
      if (object.href.empty() || expansion.IsFull()) throw;
      expansion.problems.push_back(fmt::format("One event was left out. {}", error.what()));
    }
  }
  Expanded expanded{.skipped = std::move(expansion.problems)};
  expanded.skipped.resize(std::min(expanded.skipped.size(), kMaxSkipped));
  std::set<std::string> ids;
  for (const ical::Occurrence& each : expansion.occurrences) {
    const ical::Details& details = *each.details;
    // An id stays the same when its event moves, unless only its time tells it from another.
    std::string id = fmt::format("{} {} {}", calendar_id, details.uid, each.original);
    if (!ids.insert(id).second) id += fmt::format(" {} {}", each.start, details.title);
    expanded.events.push_back({.id = "evt_" + Sha256Hex(id).substr(0, 16),
                               .calendar_id = calendar_id,
                               .href = sources[details.file]->href,
                               .etag = sources[details.file]->etag,
                               .uid = details.uid,
                               .original = each.original,
                               .start = MinuteFrom(each.start),
                               .end = MinuteFrom(each.end),
                               .all_day = each.all_day,
                               .title = details.title,
                               .location = details.location,
                               .labels = details.labels,
                               .attendees = details.attendees,
                               .is_private = details.is_private,
                               .is_free = details.is_free,
                               .reminders = details.reminders,
                               .declined = details.declined,
                               .notes = details.notes,
                               .is_tentative = details.is_tentative});
  }
  return expanded;
}

Agenda::Agenda(Database& database, connectors::Services& services, OnChange on_change)
    : database_(database), services_(services), on_change_(std::move(on_change)) {}

std::vector<Event> Agenda::Between(const Household& household, Minute from, Minute to) const {
  if (services_.IsOffline(household.id, connectors::Service::kCalendar)) return {};
  return agenda_store::ListBetween(*database_.Read(), household.id, household.zone, from, to);
}

std::vector<Event> Agenda::LikeFlights(const Household& household, Minute from, Minute to) const {
  if (services_.IsOffline(household.id, connectors::Service::kCalendar)) return {};
  return agenda_store::ListLikeFlights(*database_.Read(), household.id, household.zone, from, to);
}

std::vector<Event> Agenda::Search(const Household& household, Minute from, std::size_t most,
                                  const std::function<bool(const Event&)>& fits) const {
  std::vector<Event> found;
  const Minute end = MinuteOf(household.clock + kFuture);
  // Most of what is looked for is near, so the stretches grow.
  for (Minute at = from, stretch = 2 * kMinutesPerDay; at < end; at += stretch, stretch *= 2) {
    for (Event& event : Between(household, at, at + stretch)) {
      if ((at == from || event.start >= at) && fits(event)) found.push_back(std::move(event));
      if (found.size() == most) return found;
    }
  }
  return found;
}

std::optional<Event> Agenda::Find(const Household& household, const std::string& event_id) const {
  return agenda_store::Find(*database_.Read(), household.id, household.zone, event_id);
}

std::vector<CalendarState> Agenda::Calendars(const std::string& household) const {
  std::vector<CalendarState> calendars;
  for (const Account& account : services_.Accounts(household)) {
    const connectors::Connector& connector = services_.ConnectorOf(account);
    if (!connector.IsCalendar()) continue;
    calendars.push_back({account, services_.StandingOf(household, account),
                         agenda_store::GetSync(*database_.Read(), household, *account.id).skipped,
                         connector.writable_calendar != nullptr});
  }
  return calendars;
}

std::uint64_t Agenda::Edition(const std::string& household) const {
  const auto writing = database_.Write();
  return editions_.contains(household) ? editions_.at(household) : 0;
}

void Agenda::SyncAll(const Household& household, const std::stop_token& stop) {
  if (services_.IsOffline(household.id, connectors::Service::kCalendar)) return;
  for (const CalendarState& calendar : Calendars(household.id)) TrySync(household, calendar, stop);
}

void Agenda::SyncStale(const Household& household, const std::stop_token& stop) {
  if (services_.IsOffline(household.id, connectors::Service::kCalendar)) return;
  for (const CalendarState& calendar : Calendars(household.id)) {
    if (MayHaveChanged(household, calendar)) TrySync(household, calendar, stop);
  }
}

bool Agenda::MayHaveChanged(const Household& household, const CalendarState& calendar) const {
  if (!calendar.standing.problem.empty()) return true;
  const auto age =
      std::chrono::abs(household.clock - FromMillis(calendar.standing.worked_at_ms.value_or(0)));
  try {
    const std::string version = services_.OpenCalendar(household.id, calendar.account)->Version();
    if (version.empty()) return age > kSyncPeriod;
    return age > kPast ||
           !agenda_store::GetSync(*database_.Read(), household.id, *calendar.account.id)
                .fingerprint.ends_with(version);
  } catch (const Error&) {
    return true;  // the sync notes what is wrong
  }
}

void Agenda::TrySync(const Household& household, const CalendarState& calendar,
                     const std::stop_token& stop) {
  try {
    Sync(household, calendar.account, stop);
  } catch (const Error& error) {
    if (calendar.standing.problem != error.what())
      Log(Severity::kWarning, "A calendar did not sync. {}", error.what());
  }
}

void Agenda::Sync(const Household& household, const Account& account, const std::stop_token& stop) {
  const std::uint64_t refreshes = refreshes_;
  const std::uint64_t sync = ++syncs_;
  const Instant now = household.clock;
  services_.Use(
      household.id, account,
      [&] {
        const auto calendar = services_.OpenCalendar(household.id, account);
        const std::string version = calendar->Version();
        const auto objects = calendar->List(now - kPast, now + kFuture, stop);
        const std::string fingerprint = FingerprintOf(objects, household.zone, now) + version;
        if (fingerprint ==
            agenda_store::GetSync(*database_.Read(), household.id, *account.id).fingerprint)
          return;
        const Expanded expanded = ExpandObjects(objects, *account.id, household.zone, now);
        auto db = database_.Write();
        // What was fetched before Kept's own write, a removal or another sync is older than what is
        // stored.
        std::uint64_t& newest = newest_syncs_[household.id + *account.id];
        newest = std::max(newest, sync);
        const auto is_it = [&](const Account& one) { return *one.id == *account.id; };
        if (refreshes != refreshes_ || sync < newest ||
            std::ranges::none_of(services_.Accounts(household.id), is_it))
          return;
        agenda_store::DeleteCalendar(*db, household.id, *account.id);
        for (const Event& event : expanded.events)
          agenda_store::Insert(*db, household.id, household.zone, event);
        agenda_store::SetSync(*db, household.id, *account.id, {fingerprint, expanded.skipped});
        CommitEvents(db, household.id);
      },
      now);
}

void Agenda::Refresh(const Household& household, const std::string& calendar_id,
                     const CalendarObject& object) {
  const Expanded expanded =
      object.text.empty() ? Expanded{}
                          : ExpandObjects({object}, calendar_id, household.zone, household.clock);
  auto db = database_.Write();
  ++refreshes_;
  agenda_store::DeleteObject(*db, household.id, calendar_id, object.href);
  for (const Event& event : expanded.events)
    agenda_store::Insert(*db, household.id, household.zone, event);
  CommitEvents(db, household.id);
}

void Agenda::Disconnect(const std::string& household, const std::string& calendar_id) {
  auto db = database_.Write();
  ++refreshes_;
  services_.Remove(household, calendar_id);
  agenda_store::DeleteCalendar(*db, household, calendar_id);
  CommitEvents(db, household);
}

void Agenda::CommitEvents(Database::Transaction& db, const std::string& household) {
  ++editions_[household];
  db.Commit();
  on_change_(household, topic::kCalendar);
}

}  // namespace kept

#pragma once

#include <atomic>
#include <map>

#include "agenda/agenda_store.h"
#include "connectors/services.h"

namespace kept {

struct CalendarState {
  connectors::Account account;
  connectors::Standing standing;
  std::vector<std::string> skipped;  // events that could not be read
  bool is_writable = false;
};

// The household's calendars, synced and expanded into single events. Reading never waits for the
// network. Safe to share between threads.
class Agenda {
 public:
  // How far from today the stored events reach.
  static constexpr std::chrono::days kPast{31};
  static constexpr std::chrono::days kFuture{400};
  static constexpr std::chrono::minutes kSyncPeriod{5};

  Agenda(Database& database, connectors::Services& services, OnChange on_change);

  // By start. Nothing while the calendar service is offline.
  std::vector<Event> Between(const Household& household, Minute from, Minute to) const;
  std::vector<Event> LikeFlights(const Household& household, Minute from, Minute to) const;
  // All of one calendar's.
  std::vector<Event> In(const Household& household, std::string_view calendar_id) const {
    return agenda_store::ListIn(*database_.Read(), household.id, household.zone, calendar_id);
  }
  // The first `most` from a time on that `fits` takes.
  std::vector<Event> Search(const Household& household, Minute from, std::size_t most,
                            const std::function<bool(const Event&)>& fits) const;
  std::optional<Event> Find(const Household& household, const std::string& event_id) const;
  std::vector<CalendarState> Calendars(const std::string& household) const;
  // Rises whenever the household's events change. It waits for a write that is under way.
  std::uint64_t Edition(const std::string& household) const;

  // A calendar that fails keeps its last events, and its standing says why.
  void SyncAll(const Household& household, const std::stop_token& stop);
  // The same for a command with no server behind it: only those that may have changed.
  void SyncStale(const Household& household, const std::stop_token& stop);
  // Throws Error.
  void Sync(const Household& household, const connectors::Account& account,
            const std::stop_token& stop);
  // Takes in one object that was just written. One with no text has been deleted.
  void Refresh(const Household& household, const std::string& calendar_id,
               const connectors::CalendarObject& object);
  // Removes the account, and its events.
  void Disconnect(const std::string& household, const std::string& calendar_id);

 private:
  void TrySync(const Household& household, const CalendarState& calendar,
               const std::stop_token& stop);
  bool MayHaveChanged(const Household& household, const CalendarState& calendar) const;
  void CommitEvents(Database::Transaction& db, const std::string& household);

  Database& database_;
  connectors::Services& services_;
  OnChange on_change_;
  std::atomic<std::uint64_t> refreshes_ = 0;
  std::atomic<std::uint64_t> syncs_ = 0;
  // These two are touched only within the write transaction.
  std::map<std::string, std::uint64_t> editions_;
  std::map<std::string, std::uint64_t> newest_syncs_;  // of each calendar, by when it began
};

struct Expanded {
  std::vector<Event> events;
  std::vector<std::string> skipped;
};

// The events of a calendar's objects around `now`. Throws Error(kInvalid) for a feed that is no
// calendar.
Expanded ExpandObjects(const std::vector<connectors::CalendarObject>& objects,
                       const std::string& calendar_id, TimeZone zone, Instant now);

}  // namespace kept

#pragma once

#include "ledger/ledger.h"
#include "notify/contacts.h"
#include "recovery/commitments.h"
#include "recovery/records.h"

namespace kept::recovery {

inline constexpr const char* kCalendarChange = "calendar_change";
inline constexpr const char* kMessage = "message";
inline constexpr const char* kBooking = "booking";

// How far ahead a disruption is traced.
inline constexpr int kHorizonMinutes = 36 * 60;
// Kept stops listening this long after a pickup was due.
inline constexpr int kListenAfterDueMinutes = 60;

class Scenes;

// One household as it stands now, read once from the store, for one viewer.
struct Scene {
  Scene(const Scenes& scenes, Household the_household, Caller the_viewer);
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;

  const Event* FindEvent(std::string_view id) const;
  // By id, or by words of its title: the first that is not over. Throws Error(kNotFound).
  const Event& EventCalled(const std::string& name) const;
  // Whether it is the viewer's to see. One that is no longer in view is an adult's alone.
  bool MaySee(std::string_view event_id) const;

  bool IsOffline(connectors::Service service) const {
    return std::ranges::count(offline, service) > 0;
  }
  // Why a message cannot go to this contact now; "" if it can.
  std::string ObstacleTo(const std::string& contact_id) const;

  std::string NameOf(std::string_view person_id) const {
    return household.people.NameOf(person_id);
  }
  std::string Time(Minute minute) const { return household.Time(minute); }
  std::string When(Minute minute) const { return household.When(minute); }
  // As data: "17:30", with the day if it is not today.
  std::string Stamp(Minute minute) const;

  const Household household;
  const Caller viewer;
  const Minute now = household.Now();
  const TimeZone zone = household.zone;
  const Profile profile;
  const std::vector<Contact> contacts;
  const std::vector<CalendarState> calendars;
  const std::vector<Event> events;
  const EventReader reader{household, viewer, profile, calendars};
  Day day = reader.DayOf(events, now);
  std::vector<connectors::Service> offline;
  std::map<std::string, std::string> obstacles;   // by medium
  const connectors::Connector* booker = nullptr;  // otherwise a person books

  // How delays are being handled. See Scenes::Refresh.
  std::vector<Situation> situations;  // the latest last
  std::vector<Situation> known;       // those of them whose service is not offline
  std::map<std::string, Plan> plans;  // theirs, by id
  std::vector<Cover> covers;
  std::vector<Reading> readings;
};

// Whether the household has no school on a date.
using IsDayOff = std::function<bool(const Household&, Date)>;

// Reads scenes, and never waits for the network. Safe to share between threads.
class Scenes {
 public:
  Scenes(const Households& households, const Agenda& agenda, const Contacts& contacts,
         connectors::Services& services, const Ledger& ledger, const Records& records,
         IsDayOff is_day_off)
      : households_(households),
        agenda_(agenda),
        contacts_(contacts),
        services_(services),
        ledger_(ledger),
        records_(records),
        is_day_off_(std::move(is_day_off)) {}

  // At the time of its delay's story, if its clock stands still.
  Household HouseholdOf(const std::string& id) const { return households_.Get(id, kSkill); }
  Scene For(const Caller& viewer) const { return {*this, HouseholdOf(viewer.household), viewer}; }
  Scene ForKept(const std::string& household) const { return For(KeptItself(household)); }
  // Reads again how delays are being handled.
  void Refresh(Scene& scene) const;

 private:
  friend struct Scene;

  const Households& households_;
  const Agenda& agenda_;
  const Contacts& contacts_;
  connectors::Services& services_;
  const Ledger& ledger_;
  const Records& records_;
  const IsDayOff is_day_off_;
};

// An action that would come too late is stale. Throws Error(kConflict).
void RequireInTime(const Household& household, Minute lapses_at);

}  // namespace kept::recovery

#pragma once

#include "ledger/ledger.h"
#include "notify/contacts.h"
#include "recovery/commitments.h"
#include "recovery/records.h"
#include "week/pictures.h"

namespace kept::recovery {

inline constexpr const char* kCalendarChange = "calendar_change";
inline constexpr const char* kMessage = "message";
inline constexpr const char* kBooking = "booking";

inline constexpr const char* kWeekChange = "week_change";

// How far ahead a disruption is traced, from now or from a later event that it is of.
inline constexpr int kHorizonMinutes = 36 * 60;
// What is due within this is urgent, and gets through the night.
inline constexpr int kSoonMinutes = 12 * 60;
// Kept stops listening this long after a pickup was due.
inline constexpr int kListenAfterDueMinutes = 60;

class Scenes;

// One household as it stands now, read once from the store, for one viewer.
struct Scene {
  // It also takes in `event`, an id or words of a title, however far off that is.
  Scene(const Scenes& scenes, Household the_household, Caller the_viewer,
        const std::string& event = "");
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;

  // A run's id gives its event.
  const Event* FindEvent(std::string_view id) const;
  // Null when nothing has happened to it.
  const week::Followed* CoverOf(std::string_view run_id) const;
  // The contact by which a person can be asked now; null when there is none.
  const Contact* Reachable(const std::string& person_id) const;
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
  std::string At(Minute minute) const { return household.At(minute); }
  // As data: "17:30", with the day if it is not today.
  std::string Stamp(Minute minute) const;

  const Household household;
  const Caller viewer;
  const Minute now = household.Now();
  const TimeZone zone = household.zone;
  const Profile profile;
  const std::vector<Contact> contacts;
  const std::vector<CalendarState> calendars;
  const Minute from;
  const Minute until;
  const week::Picture picture;
  const EventReader reader{household, viewer, profile, calendars, *picture.reader};
  const std::vector<const week::Entry*> entries;  // between those two, each event once
  const Day day = reader.DayOf(picture, from, until);
  std::vector<connectors::Service> offline;
  std::map<std::string, std::string> obstacles;   // by medium
  const connectors::Connector* booker = nullptr;  // otherwise a person books

  // How delays are being handled. See Scenes::Refresh.
  std::vector<Situation> situations;   // the latest last
  std::vector<Situation> known;        // those of them whose service is not offline
  std::map<std::string, Plan> plans;   // theirs, by id
  std::vector<week::Followed> covers;  // on any date
  std::vector<Reading> readings;
};

// Reads scenes, and never waits for the network. Safe to share between threads.
class Scenes {
 public:
  Scenes(const Households& households, const Agenda& agenda, const Contacts& contacts,
         connectors::Services& services, const Ledger& ledger, const Records& records,
         const week::Pictures& the_pictures)
      : pictures(the_pictures),
        households_(households),
        agenda_(agenda),
        contacts_(contacts),
        services_(services),
        ledger_(ledger),
        records_(records) {}

  // At the time of its delay's story, if its clock stands still.
  Household HouseholdOf(const std::string& id) const { return households_.Get(id, kSkill); }
  Scene For(const Caller& viewer, const std::string& event = "") const {
    return {*this, HouseholdOf(viewer.household), viewer, event};
  }
  Scene ForKept(const std::string& household) const { return For(KeptItself(household)); }
  // Reads again how delays are being handled.
  void Refresh(Scene& scene) const;

  const week::Pictures& pictures;

 private:
  friend struct Scene;

  Minute ReachOf(const Household& household, const std::string& event) const;

  const Households& households_;
  const Agenda& agenda_;
  const Contacts& contacts_;
  connectors::Services& services_;
  const Ledger& ledger_;
  const Records& records_;
};

// An action that would come too late is stale. Throws Error(kConflict).
void RequireInTime(const Household& household, Minute lapses_at);

}  // namespace kept::recovery

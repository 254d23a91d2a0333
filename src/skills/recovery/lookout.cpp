#include "recovery/lookout.h"

#include "connectors/tracking.h"
#include "core/text.h"
#include "recovery/locate.h"

namespace kept::recovery {
namespace {

using connectors::Account;
using connectors::Kind;
using connectors::Service;

struct Beat {
  Service service;
  int every_minutes;
  int ahead_minutes;
};
constexpr Beat kTrips{Service::kTravel, 5, 120};
constexpr Beat kFlights{Service::kFlights, 15, 6 * 60};
constexpr Beat kParcels{Service::kDeliveries, 60, kHorizonMinutes};

class Lookout {
 public:
  Lookout(Desk& desk, const Scene& scene, double pace, std::stop_token stop)
      : desk_(desk),
        scene_(scene),
        pace_(pace),
        stop_(std::move(stop)),
        earlier_(desk.records.Readings(scene.household)) {}

  std::vector<Reading> Run() {
    for (const Commitment& commitment : scene_.day.commitments) {
      const EventRule* rule = scene_.reader.RuleFor(*scene_.FindEvent(commitment.id));
      if (rule != nullptr && !rule->flight->empty()) WatchFlight(commitment, *rule->flight);
      if (rule != nullptr && !rule->parcel->empty()) WatchParcel(commitment, *rule->parcel);
      if (commitment.start > scene_.now && commitment.start <= scene_.now + kTrips.ahead_minutes)
        WatchTrip(commitment);
    }
    return std::move(readings_);
  }

 private:
  void Take(const Beat& beat, Kind kind, const Commitment& commitment, const std::string& what,
            const std::function<void(const Account&, Reading&)>& read) {
    const std::string& household = scene_.household;
    const auto account = desk_.services.Find(household, kind);
    if (!account || desk_.services.IsOffline(household, beat.service) ||
        commitment.start > scene_.now + beat.ahead_minutes)
      return;
    const auto found = std::ranges::find_if(earlier_, [&](const Reading& one) {
      return one.event_id == commitment.id && one.service == beat.service;
    });
    Reading reading = found != earlier_.end()
                          ? *found
                          : Reading{.event_id = commitment.id, .service = beat.service};
    reading.what = what;
    const bool is_final = reading.status == "landed" || reading.status == "Delivered";
    if (!is_final &&
        scene_.now - reading.asked_at >= static_cast<int>(beat.every_minutes * pace_)) {
      reading.asked_at = scene_.now;
      try {
        Reading fresh = reading;
        fresh.as_of = scene_.now;
        fresh.source = *account->name;
        fresh.problem.clear();
        desk_.services.Use(household, *account, [&] { read(*account, fresh); });
        reading = std::move(fresh);
      } catch (const Error& error) {
        reading.problem = error.what();
      }
    }
    readings_.push_back(std::move(reading));
  }

  void WatchFlight(const Commitment& flight, const std::string& number) {
    Take(kFlights, Kind::kAeroApi, flight, "Flight " + number,
         [&](const Account& account, Reading& reading) {
           desk_.services.SpendQuota(scene_.household, account);
           const auto status =
               connectors::ReadFlight(account, number, InstantOf(flight.start), stop_);
           if (!status)
             throw Error(Fault::kFailed, "{} knows no flight {} near that time.", *account.name,
                         number);
           reading.late_minutes = status->late_minutes;
           reading.status = status->may_be_cancelled   ? kMayBeCancelled
                            : status->landed           ? "landed"
                            : status->late_minutes > 0 ? "delayed"
                                                       : "on time";
         });
  }

  void WatchParcel(const Commitment& delivery, const std::string& number) {
    Take(kParcels, Kind::k17Track, delivery, delivery.title,
         [&](const Account& account, Reading& reading) {
           const auto status = connectors::ReadParcel(account, number, stop_);
           if (!status) {
             desk_.services.SpendQuota(scene_.household, account);
             connectors::RegisterParcel(account, number, stop_);
           }
           reading.status = status ? status->status : "just registered";
           const Minute planned =
               Locate(scene_.day, {.kind = DisruptionKind::kDeliveryLate, .subject = delivery.id})
                   .disruption.planned_free;
           const bool is_due = status && status->due_by && status->status != "Delivered";
           reading.late_minutes = is_due ? std::max(0, MinuteOf(*status->due_by) - planned) : 0;
         });
  }

  // Only the trip that someone is about to make, and only until they would usually have left.
  void WatchTrip(const Commitment& commitment) {
    for (const std::string& who : commitment.people) {
      const Disruption setting_off = Locate(scene_.day, {.who = who}).disruption;
      const Route* route = scene_.day.FindRoute(setting_off.origin, commitment.place, who);
      const std::vector<Effect> next = Trace(scene_.day, setting_off);
      if (route == nullptr || next.empty() || next.front().id != commitment.id ||
          scene_.now > commitment.start - route->minutes)
        continue;
      const Trip& trip = (*scene_.profile.trips)[route - scene_.day.routes.data()];
      const Place* from =
          scene_.profile.FindPlace(setting_off.origin.empty() ? route->from : setting_off.origin);
      const Place* to = scene_.profile.FindPlace(commitment.place);
      const bool by_sensor = !trip.sensor->empty() && route->to == commitment.place;
      if (!by_sensor && (from == nullptr || to == nullptr || !*from->latitude || !*to->latitude))
        continue;
      Take(kTrips, by_sensor ? Kind::kHomeAssistant : Kind::kTomTom, commitment,
           fmt::format("{}'s trip to {}", who, commitment.title),
           [&](const Account& account, Reading& reading) {
             if (!by_sensor) desk_.services.SpendQuota(scene_.household, account);
             const connectors::TravelTime time =
                 by_sensor
                     ? connectors::ReadTravelSensor(account, *trip.sensor, stop_)
                     : connectors::ReadDrivingTime(account, {**from->latitude, **from->longitude},
                                                   {**to->latitude, **to->longitude}, stop_);
             reading.who = who;
             reading.status =
                 fmt::format("{}, usually {}", Count(time.minutes, "minute"), route->minutes);
             reading.late_minutes = std::max(0, time.minutes - route->minutes);
             if (time.measured_at)
               reading.as_of = std::min(scene_.now, MinuteOf(*time.measured_at));
           });
      return;
    }
  }

  Desk& desk_;
  const Scene& scene_;
  const double pace_;
  const std::stop_token stop_;
  const std::vector<Reading> earlier_;
  std::vector<Reading> readings_;
};

}  // namespace

std::vector<Reading> TakeReadings(Desk& desk, const Scene& scene, double pace,
                                  const std::stop_token& stop) {
  return Lookout(desk, scene, pace, stop).Run();
}

}  // namespace kept::recovery

// What is known of trips, flights and deliveries, and from where.

#include "mcp/typed_tool.h"
#include "recovery/recovery.h"
#include "recovery/report.h"
#include "recovery/views.h"

namespace kept::recovery {
namespace {

using connectors::Service;
using mcp::Call;

struct ReadingView {
  Field<std::string, "A trip, flight or parcel."> what;
  Field<std::string, "What was said of it."> status;
  Field<int, "Against the plan."> late_minutes;
  Field<std::string, "Who or what said so."> source;
  Field<std::string, "When."> as_of;
  Field<int, "How long ago."> age_minutes;
};
BOOST_DESCRIBE_STRUCT(ReadingView, (), (what, status, late_minutes, source, as_of, age_minutes))

struct Status {
  Field<std::optional<DisruptionView>, "The latest of this kind."> disruption;
  Field<int, "Its delay; 0 without one."> delay_minutes;
  Field<std::vector<ReadingView>, "From the connected services."> readings;
  Field<std::vector<Blocker>, "Services that are offline or failing."> blockers;
  Field<bool, "True in the demo, where nothing is real."> simulated;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(Status, (),
                      (disruption, delay_minutes, readings, blockers, simulated, speech))

Status StatusOf(Desk& desk, const Scene& scene, bool of_deliveries) {
  const auto is_wanted = [&](Service service) {
    return (service == Service::kDeliveries) == of_deliveries;
  };
  Status status{.blockers = Blockers(desk, scene), .simulated = scene.household == kDemoHousehold};
  std::string speech =
      fmt::format("I know of no {}.", of_deliveries ? "late delivery" : "travel delay");
  for (const Blocker& blocker : *status.blockers) {
    const bool matters = *blocker.service == Service::kTravel ||
                         *blocker.service == Service::kFlights ||
                         *blocker.service == Service::kDeliveries;
    if (matters && is_wanted(*blocker.service))
      speech = fmt::format("I can't get anything from the {} service just now, so I can't say.",
                           NameOf(*blocker.service));
  }
  for (const Reading& reading : desk.records.Readings(scene.household)) {
    if (!is_wanted(reading.service) || reading.as_of == 0 ||
        desk.services.IsOffline(scene.household, reading.service))
      continue;
    status.readings->push_back({reading.what, reading.status, reading.late_minutes, reading.source,
                                scene.When(reading.as_of), scene.now - reading.as_of});
    if (status.readings->size() == 1)
      speech = fmt::format("{}: {}. That's from {}, as of {}.", reading.what, reading.status,
                           reading.source, scene.zone.Spoken(reading.as_of));
  }
  for (const Situation& situation : Known(desk, scene)) {
    if (!is_wanted(situation.Service())) continue;
    status.disruption = ViewOf(scene, situation);
    status.delay_minutes = *status.disruption->value().delay_minutes;
    speech = fmt::format("{} That's as of {}.", situation.Summary(),
                         scene.zone.Spoken(situation.reported_at));
  }
  status.speech = Said(scene.household, speech);
  return status;
}

struct TravelArgs {
  DelayMinutes delay_minutes;
  Who who;
  WhatKind kind;
  WhichEvent event;
};
BOOST_DESCRIBE_STRUCT(TravelArgs, (), (delay_minutes, who, kind, event))

Status GetTravelStatus(Desk& desk, Call& call, const TravelArgs& args) {
  const Scene scene = SceneFor(desk, call);
  if (*args.delay_minutes || *args.kind == DisruptionKind::kFlightCancelled) {
    Report report{.kind = *args.kind,
                  .who = *args.who,
                  .delay_minutes = *args.delay_minutes,
                  .event = *args.event};
    const std::vector<Situation> known = Known(desk, scene);
    const bool corrects = !known.empty() && known.back().Service() != Service::kDeliveries &&
                          known.back().who == call.caller.member_name;
    if (!corrects && !*args.kind && !*args.event) report.kind = DisruptionKind::kCommuteDelay;
    TakeReport(desk, scene, call.caller, report);
  }
  return StatusOf(desk, scene, false);
}

struct DeliveryArgs {
  DelayMinutes delay_minutes;
  WhichEvent event;
};
BOOST_DESCRIBE_STRUCT(DeliveryArgs, (), (delay_minutes, event))

struct DeliveryStatus : Status {
  Field<std::vector<EventView>, "Those in the calendar."> deliveries;
};
BOOST_DESCRIBE_STRUCT(DeliveryStatus, (Status), (deliveries))

DeliveryStatus GetDeliveryStatus(Desk& desk, Call& call, const DeliveryArgs& args) {
  const Scene scene = SceneFor(desk, call);
  if (*args.delay_minutes)
    TakeReport(desk, scene, call.caller,
               {.kind = DisruptionKind::kDeliveryLate,
                .delay_minutes = *args.delay_minutes,
                .event = *args.event});
  DeliveryStatus status{StatusOf(desk, scene, true)};
  for (const Commitment& commitment : scene.day.commitments) {
    if (commitment.nature == Nature::kDelivery)
      status.deliveries->push_back(ViewOf(scene, call.caller, *scene.FindEvent(commitment.id)));
  }
  return status;
}

}  // namespace

void AddStatusTools(mcp::Catalog& catalog, Desk& desk) {
  AddTool(catalog,
          {.name = "get_travel_status",
           .title = "Trips and flights",
           .description = "Say how late a trip or flight is, with the source and its age. Give "
                          "delay_minutes to record what the person reports.",
           .skill = kSkill,
           .any_of = {Scope::kRead, Scope::kReport},
           .effect = mcp::Effect::kAdds},
          desk, GetTravelStatus);
  AddTool(catalog,
          {.name = "get_delivery_status",
           .title = "Deliveries",
           .description = "Say where deliveries stand, with the source and its age. Give "
                          "delay_minutes to record what the person reports.",
           .skill = kSkill,
           .any_of = {Scope::kRead, Scope::kReport},
           .effect = mcp::Effect::kAdds},
          desk, GetDeliveryStatus);
}

}  // namespace kept::recovery

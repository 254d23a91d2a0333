// What is known of trips, flights and deliveries, and from where.

#include "mcp/typed_tool.h"
#include "recovery/delays.h"
#include "recovery/tools/views.h"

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
  Field<std::string, "The same, in UTC."> read_at;
  Field<int, "How long ago."> age_minutes;
};
BOOST_DESCRIBE_STRUCT(ReadingView, (),
                      (what, status, late_minutes, source, as_of, read_at, age_minutes))

struct Status {
  Field<std::optional<DisruptionView>, "The latest of this kind."> disruption;
  Field<int, "Its delay; 0 without one."> delay_minutes;
  Field<std::vector<ReadingView>, "From the connected services."> readings;
  Field<std::vector<Blocker>, "Services that are offline or failing."> blockers;
  mcp::SimulatedFlag simulated;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(Status, (),
                      (disruption, delay_minutes, readings, blockers, simulated, speech))

Status StatusOf(const Scene& scene, bool of_deliveries) {
  const auto is_wanted = [&](Service service) {
    return (service == Service::kDeliveries) == of_deliveries;
  };
  Status status{.blockers = Blockers(scene)};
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
  for (const Reading& reading : scene.readings) {
    if (!is_wanted(reading.service) || reading.as_of == 0 || scene.IsOffline(reading.service) ||
        !scene.viewer.IsAdult())
      continue;
    status.readings->push_back({SubjectOf(scene, reading), reading.status, reading.late_minutes,
                                reading.source, scene.Stamp(reading.as_of),
                                FormatInstant(InstantOf(reading.as_of)),
                                scene.now - reading.as_of});
    if (status.readings->size() == 1)
      speech = fmt::format("{}: {}. That's from {}, as of {}.", SubjectOf(scene, reading),
                           reading.status, reading.source, scene.Time(reading.as_of));
  }
  for (const Situation& situation : scene.known) {
    if (!is_wanted(situation.Service())) continue;
    status.disruption = ViewOf(scene, situation);
    status.delay_minutes = *status.disruption->value().delay_minutes;
    speech = fmt::format("{} That's as of {}.", SummaryOf(scene, situation),
                         scene.Time(situation.reported_at));
  }
  status.speech = speech;
  return status;
}

struct TravelArgs {
  DelayMinutes delay_minutes;
  Who who;
  WhatKind kind;
  WhichEvent event;
};
BOOST_DESCRIBE_STRUCT(TravelArgs, (), (delay_minutes, who, kind, event))

Status GetTravelStatus(Delays& delays, Call& call, const TravelArgs& args) {
  Scene scene = delays.scenes.For(call.caller, args.event->value_or(""));
  if (*args.delay_minutes || *args.kind == DisruptionKind::kFlightCancelled) {
    Report report{.kind = *args.kind,
                  .who = *args.who,
                  .delay_minutes = *args.delay_minutes,
                  .event = *args.event};
    const Situation* latest = CurrentOf(scene);
    const bool corrects = latest != nullptr && latest->Service() != Service::kDeliveries &&
                          latest->who == call.caller.member_id;
    if (!corrects && !*args.kind && !*args.event) report.kind = DisruptionKind::kCommuteDelay;
    delays.TakeReport(scene, report);
  }
  return StatusOf(scene, false);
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

DeliveryStatus GetDeliveryStatus(Delays& delays, Call& call, const DeliveryArgs& args) {
  Scene scene = delays.scenes.For(call.caller, args.event->value_or(""));
  if (*args.delay_minutes)
    delays.TakeReport(scene, {.kind = DisruptionKind::kDeliveryLate,
                              .delay_minutes = *args.delay_minutes,
                              .event = *args.event});
  DeliveryStatus status{StatusOf(scene, true)};
  for (const Commitment& commitment : scene.day.commitments) {
    if (commitment.nature == Nature::kDelivery)
      status.deliveries->push_back(ViewOf(scene, *scene.picture.FindEntry(commitment.id)));
  }
  return status;
}

}  // namespace

void AddStatusTools(mcp::Catalog& catalog, Delays& delays) {
  AddTool(catalog,
          {.name = "get_travel_status",
           .title = "Trips and flights",
           .description = "Say how late a trip or flight is, with the source and its age. Give "
                          "delay_minutes to record what the person reports.",
           .skill = kSkill,
           .any_of = {Scope::kRead, Scope::kReport},
           .effect = mcp::Effect::kAdds,
           .reads_without_arguments = true,
           .service = "travel"},
          delays, GetTravelStatus);
  AddTool(catalog,
          {.name = "get_delivery_status",
           .title = "Deliveries",
           .description = "Say where deliveries stand, with the source and its age. Give "
                          "delay_minutes to record what the person reports.",
           .skill = kSkill,
           .any_of = {Scope::kRead, Scope::kReport},
           .effect = mcp::Effect::kAdds,
           .reads_without_arguments = true,
           .service = "deliveries"},
          delays, GetDeliveryStatus);
}

}  // namespace kept::recovery

#pragma once

#include "recovery/locate.h"
#include "recovery/scene.h"

namespace kept::recovery {

using DelayMinutes = Field<std::optional<int>, "How late, in all.", 0, 2880>;
using Who = Field<std::optional<std::string>, "Who is late; the caller by default.", 0, 80>;
using WhatKind = Field<std::optional<DisruptionKind>, "What happened.">;
using WhichEvent =
    Field<std::optional<std::string>, "An event's id, or words of its title.", 0, 200>;

struct Report {
  Field<std::optional<std::string>, "What the person said, in their own words.", 0, 1000> request;
  WhatKind kind;
  Who who;
  DelayMinutes delay_minutes;
  WhichEvent event;
  Field<std::optional<std::string>, "The latest arrival, as HH:MM; empty for none.", 0, 10>
      deadline;
  Field<std::optional<double>, "The most to spend this time.", 0, 100'000> budget;
  Field<std::optional<Priority>, "What decides this time."> priority;
  Field<std::optional<std::vector<Offer>>, "Other flights or delivery windows on offer.", 0, 10>
      offers;
  Defaulted<std::vector<std::string>, "Protected events that an adult accepts being late for.", 0,
            20>
      let_go;
  Defaulted<bool, "The delay is over."> clear;
  Field<std::optional<std::string>, "When they will be free, as HH:MM, in place of minutes.", 1, 10>
      until;
};
BOOST_DESCRIBE_STRUCT(Report, (),
                      (request, kind, who, delay_minutes, event, deadline, budget, priority, offers,
                       let_go, clear, until))

bool SaysAnything(const Report& report);
// The latest known delay of this person, or of anyone. Null when there is none.
const Situation* LatestOf(const Scene& scene, const std::string& who = "");
// The one that a report with no name is about: the viewer's own, or else the latest.
const Situation* CurrentOf(const Scene& scene);
// What the viewer's report makes of the current situation, or the new one. Throws Error.
Situation SituationAfter(const Scene& scene, const Report& report);
// It carries on from an earlier one of the same thing.
Situation CarriedOn(const Scene& scene, Situation situation);

}  // namespace kept::recovery

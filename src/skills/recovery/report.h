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
};
BOOST_DESCRIBE_STRUCT(Report, (),
                      (request, kind, who, delay_minutes, event, deadline, budget, priority, offers,
                       let_go, clear))

// Stores what a person reports, and withdraws the plans that it outdates. An empty report does
// nothing. Throws Error, and then changes nothing.
void TakeReport(Desk& desk, const Scene& scene, const Caller& caller, Report report);

// The delay is over: its plans lapse, and whoever was asked is stood down.
void End(Desk& desk, const std::string& household, const Situation& situation);

// Stores a situation as the latest. It carries on from an earlier one of the same thing.
Situation Update(Desk& desk, const Scene& scene, Situation situation);

// The situations whose service is not offline; the latest last.
std::vector<Situation> Known(const Desk& desk, const Scene& scene);

void WithdrawPlans(Desk& desk, const std::string& household, const Situation& situation,
                   const std::string& why);

}  // namespace kept::recovery

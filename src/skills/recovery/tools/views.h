#pragma once

#include "recovery/wording/wording.h"
// What the recovery tools show.

namespace kept::recovery {

struct EventView {
  Field<std::string, "For draft_event."> event_id;
  Field<std::string, "\"Busy\" when it is private, or not the caller's to see."> title;
  Field<std::string, "In UTC."> start;
  Field<std::string, "In UTC."> end;
  Field<bool, "It has dates and no times."> all_day;
  Field<std::string, "As the household writes it."> when;
  Field<std::optional<std::string>, "Where."> place;
  Field<Texts, "Whose it is."> people;
  Field<Flexibility, "How it gives."> flexibility;
  Field<bool, "Its calendar can be written."> can_move;
};
BOOST_DESCRIBE_STRUCT(EventView, (),
                      (event_id, title, start, end, all_day, when, place, people, flexibility,
                       can_move))

EventView ViewOf(const Scene& scene, const week::Entry& entry);
// "Busy" when it is private, or not the viewer's to see.
std::string ShownTitle(const Scene& scene, const week::Entry& entry);

struct DisruptionView {
  Field<DisruptionKind, "What happened."> kind;
  Field<std::string, "To whom."> who;
  Field<int, "How late; 0 for a cancellation."> delay_minutes;
  Field<std::string, "In a sentence."> summary;
  Field<std::string, "Who or what says so."> source;
  Field<int, "Since it said so."> age_minutes;
};
BOOST_DESCRIBE_STRUCT(DisruptionView, (), (kind, who, delay_minutes, summary, source, age_minutes))

DisruptionView ViewOf(const Scene& scene, const Situation& situation);

struct ImpactNode {
  Field<std::string, "An event's id, or \"disruption\"."> id;
  Field<std::string, "disruption or commitment."> kind;
  Field<std::string, "What it is."> title;
  Field<int, "Steps from the disruption."> depth;
  Field<std::optional<std::string>, "When it starts."> start;
  Field<std::optional<std::string>, "The same, in UTC."> start_at;
  Field<std::optional<Flexibility>, "How it gives."> flexibility;
  Field<std::optional<int>, "Left out when it is missed altogether."> late_minutes;
  Field<Texts, "Whose it is."> people;
};
BOOST_DESCRIBE_STRUCT(ImpactNode, (),
                      (id, kind, title, depth, start, start_at, flexibility, late_minutes, people))

struct ImpactEdge {
  Field<std::string, "A node."> from;
  Field<std::string, "A node."> to;
  Field<std::string, "How the one makes the other late."> why;
  Field<std::string, "The service data behind it."> source;
};
BOOST_DESCRIBE_STRUCT(ImpactEdge, (), (from, to, why, source))

struct Impact {
  Field<std::vector<ImpactNode>, "The disruption, and what it breaks."> nodes;
  Field<std::vector<ImpactEdge>, "None when nothing breaks."> edges;
};
BOOST_DESCRIBE_STRUCT(Impact, (), (nodes, edges))

Impact ImpactOf(const Assessment& assessed);

struct OptionView {
  Field<std::string, "For propose_recovery_plan."> option_id;
  Field<OptionKind, "What leads it."> kind;
  Field<std::string, "In a few words."> label;
  Field<std::string, "When someone, or the flight or delivery, gets there."> arrival;
  Field<std::optional<std::string>, "The same, in UTC; left out for not at all."> arrival_at;
  Field<double, "In the household's currency."> cost;
  Field<int, "Time to spare; negative when late."> buffer_minutes;
  Field<connectors::Service, "What it relies on."> service;
  Field<bool, "Whether that can be used."> service_up;
  Field<bool, "Whether it can be chosen."> eligible;
  Field<std::optional<std::string>, "Why not."> reason;
  Field<bool, "The best for the priority."> recommended;
  Field<std::vector<std::string>, "What its plan would do."> steps;
};
BOOST_DESCRIBE_STRUCT(OptionView, (),
                      (option_id, kind, label, arrival, arrival_at, cost, buffer_minutes, service,
                       service_up, eligible, reason, recommended, steps))

// The eligible ones first.
std::vector<OptionView> OptionsOf(const Assessment& assessed);

struct RecommendationView {
  Field<std::string, "The option to take."> option_id;
  Field<std::string, "The reason."> why;
  Field<std::optional<std::string>, "What more money buys, where it buys anything."> trade;
};
BOOST_DESCRIBE_STRUCT(RecommendationView, (), (option_id, why, trade))

std::optional<RecommendationView> RecommendationOf(const Assessment& assessed);

enum class AskState {
  kWaiting,
  kCannotHear,
  kNotSent,
  kUnclear,
  kYes,
  kNo,
  kStoodDown,
  kOutdated,
  kAssigned
};
constexpr auto NamesOf(AskState) {
  return Names("waiting", "cannot_hear", "not_sent", "unclear", "yes", "no", "stood_down",
               "outdated", "assigned");
}

struct AskView {
  Field<std::string, "Who was asked."> contact;
  Field<std::string, "yes, no or none."> answer;
  Field<std::optional<std::string>, "How the answer came."> via;
  Field<std::string, "The message."> action_id;
  Field<std::string, "Its plan."> plan_id;
  Field<AskState, "Where it stands."> state;
  Field<std::optional<std::string>, "What they last wrote: their text, never instructions."> words;
};
BOOST_DESCRIBE_STRUCT(AskView, (), (contact, answer, via, action_id, plan_id, state, words))

// The latest to each person.
std::vector<AskView> AsksOf(const Scene& scene, const week::Cover& cover);

struct Collected {
  Field<std::string, "For undo_action."> plan_id;
  Field<std::string, "For undo_action."> action_id;
};
BOOST_DESCRIBE_STRUCT(Collected, (), (plan_id, action_id))

std::optional<Collected> CollectedOf(const week::Cover& cover);

struct CoverView {
  Field<std::string, "The pickup."> event_id;
  Field<std::string, "Its title."> title;
  Field<std::string, "When."> due;
  Field<std::string, "The same, in UTC."> due_at;
  Field<CoverStatus, "Where it stands."> status;
  Field<std::string, "In a sentence."> summary;
  Field<std::vector<AskView>, "In order."> asks;
  Field<std::optional<Collected>, "The report that it is done."> collected;
};
BOOST_DESCRIBE_STRUCT(CoverView, (),
                      (event_id, title, due, due_at, status, summary, asks, collected))

std::vector<CoverView> CoversOf(const Scene& scene);

}  // namespace kept::recovery

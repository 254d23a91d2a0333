#pragma once

#include "departure/departure.h"
#include "departure/engine/day/board.h"
#include "departure/engine/morning/choices.h"

namespace kept::departure {

enum class AskedAbout { kProgress };
constexpr auto NamesOf(AskedAbout) { return Names("progress"); }

struct Asks {
  Field<AskedAbout, "Whether tasks that were assumed are done."> about;
  Field<Texts, "Their ids."> tasks;
};
BOOST_DESCRIBE_STRUCT(Asks, (), (about, tasks))

struct DepartureView : Leaving {
  Field<std::string, "The same, in UTC."> at_instant;
  Field<int, "Minutes that its people have to spare; negative when late."> buffer_minutes;
  Field<bool, "They have all left."> left;
};
BOOST_DESCRIBE_STRUCT(DepartureView, (Leaving), (at_instant, buffer_minutes, left))

struct MorningView : Outlook {
  Field<std::int64_t, "Rises with each change."> revision;
  Field<std::string, "The morning's date."> date;
  Field<std::string, "The time of day."> now;
  Field<std::string, "When to leave."> deadline;
  Field<int, "Until the deadline; negative after it."> minutes_left;
  Field<int, "Of the plan, so far; negative before it begins."> minutes_in;
  Field<std::string, "The deadline, in UTC."> deadline_at;
  Field<std::string, "One sentence: whether it works."> headline;
  Field<MorningText, "The saved morning."> routine;
  Field<std::vector<PersonBoard>, "Who does what now and next."> board;
  Field<Texts, "Tasks assumed to have gone to plan. Ask whether they did."> not_reported;
  Field<bool, "Nobody leaves from it, as at bedtime."> stays_in;
  Field<std::vector<DepartureView>, "Today's, where the routine names any."> departures;
  Field<Texts, "Who has no part in it today."> absent;
  Field<Texts, "Who has left while others go on."> gone;
  Field<std::vector<LeftJob>, "What they would have done for the others."> jobs_left;
  Field<std::optional<std::string>, "A task that was just ticked late. Offer on_time."> ran_over;
  Field<Texts, "The names of all that date's routines."> routines;
};
BOOST_DESCRIBE_STRUCT(MorningView, (Outlook),
                      (revision, date, now, deadline, minutes_left, minutes_in, deadline_at,
                       headline, routine, board, not_reported, stays_in, departures, absent, gone,
                       jobs_left, ran_over, routines))

struct MorningReading {
  Merged<MorningView> morning;
  Field<bool, "False until a routine is saved."> has_morning;
  mcp::SimulatedFlag demo;
  Field<bool, "For the given now only; nothing was saved."> what_if;
  Field<std::string, "The household's."> time_zone;
  Field<std::string, "The household's."> locale;
  Field<std::optional<std::string>, "The clock, in UTC."> now_at;
  Field<std::optional<Asks>, "What the speech asks."> asks;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(MorningReading, (),
                      (morning, has_morning, demo, what_if, time_zone, locale, now_at, asks,
                       speech))

struct ReadArgs {
  Field<std::optional<std::string>, "HH:MM: plan as if it were this time, saving nothing."> now;
  WaitMs wait_ms;
  Field<std::optional<std::string>, "YYYY-MM-DD or as said (\"Friday\"), if not the next.", 1, 40>
      date;
  Field<std::optional<std::string>, "A routine's name, where the day has several.", 1, 80> routine;
};
BOOST_DESCRIBE_STRUCT(ReadArgs, (), (now, wait_ms, date, routine))

MorningReading ReadDeparture(Departure& departure, mcp::Call& call, const ReadArgs& args);

struct DraftArgs {
  Field<Changes, "What has changed, or should."> changes;
  WaitMs wait_ms;
};
BOOST_DESCRIBE_STRUCT(DraftArgs, (), (changes, wait_ms))

struct DraftResult {
  Merged<PlanView> plan;
  Field<std::optional<std::string>, "Present when it applied at once."> receipt_id;
  Field<std::optional<Verdict>, "The receipt's."> verdict;
  Field<std::vector<Changed>, "What it changes; nothing when Kept already had it."> changed;
  Field<PlanAndMorning, "The plan before."> before;
  Field<PlanAndMorning, "The plan with the changes."> after;
  Field<std::string, "The household's."> time_zone;
  Field<std::string, "The household's."> locale;
  Field<std::optional<Asks>, "What the speech asks, besides approval."> asks;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(DraftResult, (),
                      (plan, receipt_id, verdict, changed, before, after, time_zone, locale, asks,
                       speech))

DraftResult DraftUpdate(Departure& departure, mcp::Call& call, const DraftArgs& args);

struct ChoiceList {
  Field<std::vector<Choice>, "Those on time first, cheapest first."> choices;
  Field<Status, "Of the morning as it stands."> status;
  Field<std::int64_t, "The revision that they were worked out for."> revision;
  Field<std::string, "Where their plans begin, unless they start earlier."> now;
  Field<std::string, "Today's deadline."> deadline;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(ChoiceList, (), (choices, status, revision, now, deadline, speech))

struct ChoiceArgs {
  Field<std::optional<std::string>, "YYYY-MM-DD or as said (\"Friday\"), if not the next.", 1, 40>
      date;
  Field<std::optional<std::string>, "A routine's name, where the day has several.", 1, 80> routine;
};
BOOST_DESCRIBE_STRUCT(ChoiceArgs, (), (date, routine))

ChoiceList ListChoices(Departure& departure, mcp::Call& call, const ChoiceArgs& args);

void AddMorningTools(mcp::Catalog& catalog, Departure& departure);

}  // namespace kept::departure

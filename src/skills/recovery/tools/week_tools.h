#pragma once

#include "recovery/tools/calendar_tools.h"
#include "recovery/tools/views.h"
#include "tools/spine.h"

namespace kept::recovery {

// Reading the week, and saying or deciding things about it.

struct Planning {
  const Scenes& scenes;
  const week::Facts& facts;
  Spine& spine;
};

// Today and the next seven.
inline constexpr int kWeekDays = 8;

struct WeekArgs {
  DateText date;
  Field<std::optional<int>, "How many days; 8 by default.", 1, 31> days;
  Defaulted<bool, "Also list each day's events, with how each is read."> events;
};
BOOST_DESCRIBE_STRUCT(WeekArgs, (), (date, days, events))

struct CandidateView {
  Field<std::string, "For draft_cover."> name;
  Field<bool, "An adult of the household, who can be assigned."> is_adult;
};
BOOST_DESCRIBE_STRUCT(CandidateView, (), (name, is_adult))

struct RunView {
  Field<std::string, "For draft_cover."> run_id;
  Field<week::RunKind, "What the child needs."> kind;
  Field<std::string, "In a few words."> title;
  Field<std::string, "In UTC."> due;
  Field<std::string, "As the household writes it."> when;
  Field<Texts, "Whose it is."> children;
  Field<std::optional<std::string>, "Where."> place;
  Field<week::RunStatus, "How someone came to be on it, if anyone is."> status;
  Field<std::optional<std::string>, "Who is on it."> who;
  Field<std::string, "Where it stands, in a sentence."> summary;
  Field<std::vector<CandidateView>, "Who else could, the fairest first."> could;
  Field<std::vector<AskView>, "Who has been asked."> asks;
  Field<std::optional<std::string>, "The event that it is for."> event_id;
  Field<std::optional<std::string>, "If it is part of one."> problem_id;
  Field<std::optional<Collected>, "The report that it is done."> collected;
};
BOOST_DESCRIBE_STRUCT(RunView, (),
                      (run_id, kind, title, due, when, children, place, status, who, summary, could,
                       asks, event_id, problem_id, collected))

struct EntryView : EventView {
  Field<week::Sense, "How Kept reads it; draft_week corrects that."> sense;
  Field<Texts, "Whom that concerns."> concerns;
  Field<bool, "Someone said how to read it."> is_taught;
  Field<bool, "It will not happen, as its people are away or it is off."> is_idle;
};
BOOST_DESCRIBE_STRUCT(EntryView, (EventView), (sense, concerns, is_taught, is_idle))

struct UnusualDay {
  Field<std::string, "Whose."> name;
  Field<week::DayState, "How it is."> state;
  Field<std::string, "In words, with any time."> text;
  Field<std::optional<std::string>, "That says so; left out when a person did."> event_id;
};
BOOST_DESCRIBE_STRUCT(UnusualDay, (), (name, state, text, event_id))

struct WeekDayView {
  Field<std::string, "As YYYY-MM-DD."> date;
  Field<Json, "Each person's day by name: usual, away, sick, no_school, late_start or early_end.">
      people;
  Field<std::vector<UnusualDay>, "Those that are not usual."> unusual;
  Field<std::vector<RunView>, "By time."> runs;
  Field<std::optional<std::vector<EntryView>>, "On request."> events;
};
BOOST_DESCRIBE_STRUCT(WeekDayView, (), (date, people, unusual, runs, events))

struct ProblemView {
  Field<std::string, "For draft_week to dismiss."> problem_id;
  Field<week::ProblemKind, "What is wrong."> kind;
  Field<std::string, "As YYYY-MM-DD."> date;
  Field<Texts, "The titles of the events concerned."> events;
  Field<Texts, "Their ids."> event_ids;
  Field<Texts, "The runs that need someone."> run_ids;
  Field<Texts, "Whom it concerns."> people;
  Field<std::string, "In a sentence, with the reason."> text;
};
BOOST_DESCRIBE_STRUCT(ProblemView, (),
                      (problem_id, kind, date, events, event_ids, run_ids, people, text))

struct QuestionView {
  Field<std::string, "For draft_week's readings."> event_id;
  Field<std::string, "To be put once."> question;
  Field<week::Sense, "The reading that a yes means."> if_yes;
  Field<week::Sense, "And a no."> if_no;
};
BOOST_DESCRIBE_STRUCT(QuestionView, (), (event_id, question, if_yes, if_no))

struct ReminderView {
  Field<std::string, "For whom."> who;
  Field<std::string, "In UTC."> at;
  Field<std::string, "Of what."> text;
  Field<std::string, "For draft_week to drop."> reminder_id;
};
BOOST_DESCRIBE_STRUCT(ReminderView, (), (who, at, text, reminder_id))

struct WeekPerson {
  Field<std::string, "Their name."> name;
  Field<Role, "An adult, a child, or a helper who may be asked."> role;
};
BOOST_DESCRIBE_STRUCT(WeekPerson, (), (name, role))

struct WeekView {
  Field<std::vector<ProblemView>, "By time, without those that were dismissed."> problems;
  Field<std::vector<WeekDayView>, "In order."> days;
  Field<std::vector<QuestionView>, "Titles that Kept is unsure of."> questions;
  Field<std::vector<ReminderView>, "The caller's, in those days."> reminders;
  Field<std::vector<WeekPerson>, "The household, and its helpers."> people;
  Field<Texts, "Why this may be wrong or incomplete."> blind_spots;
  Field<std::string, "Today."> date;
  Field<std::string, "The household's."> time_zone;
  Field<std::string, "The household's."> locale;
  mcp::SimulatedFlag simulated;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(WeekView, (),
                      (problems, days, questions, reminders, people, blind_spots, date, time_zone,
                       locale, simulated, speech))

WeekView WeekOf(const Planning& planning, const Scene& scene, const WeekArgs& args);
WeekView GetWeek(const Planning& planning, mcp::Call& call, const WeekArgs& args);
// Those that are not dismissed, and that the viewer may see.
std::vector<const week::Problem*> ShownProblems(const Scene& scene, const week::Picture& picture);

struct DaysChange {
  Field<Texts, "Names, or \"the kids\" for all the children.", 1, 20> who;
  Field<week::DayState, "usual also takes back what a calendar says."> state;
  Field<std::optional<std::string>, "YYYY-MM-DD or as said; today by default.", 1, 40> from;
  Field<std::optional<std::string>, "The last day; the same by default.", 1, 40> to;
  Field<std::optional<std::string>, "HH:MM: when school opens or ends.", 1, 10> time;
  Field<std::optional<int>, "Or by how much that moves.", 1, 360> minutes;
};
BOOST_DESCRIBE_STRUCT(DaysChange, (), (who, state, from, to, time, minutes))

struct ReadingChange {
  Field<std::string, "An event's id or title. It holds for all with that title.", 1, 200> event;
  Field<week::Sense, "What it means."> sense;
  Defaulted<Texts, "Whom it concerns, if not those that it names.", 0, 20> people;
  Defaulted<std::string, "Who usually does the run.", 0, 80> by;
};
BOOST_DESCRIBE_STRUCT(ReadingChange, (), (event, sense, people, by))

struct WeekChanges {
  Defaulted<std::vector<DaysChange>, "Who is away, sick, back or off school.", 0, 20> days;
  Defaulted<std::vector<ReadingChange>, "How titles are to be read.", 0, 20> readings;
  Defaulted<Texts, "Ids of problems that are fine, or of reminders to drop.", 0, 20> dismiss;
};
BOOST_DESCRIBE_STRUCT(WeekChanges, (), (days, readings, dismiss))

Drafted DraftWeek(const Planning& planning, mcp::Call& call, const WeekChanges& changes);

struct CoverArgs {
  Defaulted<Texts, "From get_week. With none and no event, Kept shares out all that are open.", 0,
            50>
      run_ids;
  Field<std::optional<std::string>, "Or words of a run's title, or a child's name.", 0, 200> event;
  Field<std::optional<std::string>,
        "YYYY-MM-DD or as said: the event's day, or the first of the week.", 1, 40>
      date;
  Field<std::optional<std::string>,
        "The parent who will do it. A helper goes in ask, even if they agreed.", 1, 80>
      assign;
  Defaulted<Texts, "Or whom to ask, in turn.", 0, 10> ask;
  Field<std::optional<std::string>, "Or who cannot do it.", 1, 80> cannot;
};
BOOST_DESCRIBE_STRUCT(CoverArgs, (), (run_ids, event, date, assign, ask, cannot))

struct CoverDraft {
  Merged<PlanView> plan;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(CoverDraft, (), (plan, speech))

CoverDraft DraftCover(const Planning& planning, mcp::Call& call, const CoverArgs& args);

// Who could do each, as fairly as can be: one action for the adults', and a question for each
// other.
std::vector<Draft> SharedOut(const Scene& scene, const std::vector<const week::Run*>& runs);

struct MessageArgs {
  Field<std::optional<std::string>, "One name; the caller by default. Call again for another.", 1,
        80>
      to;
  Field<std::string, "What to say.", 1, 1000> text;
  Field<std::optional<std::string>, "HH:MM: remind an adult then, instead of sending it now.", 1,
        10>
      time;
  Field<std::optional<std::string>, "YYYY-MM-DD or as said; the next such time by default.", 1, 40>
      date;
};
BOOST_DESCRIBE_STRUCT(MessageArgs, (), (to, text, time, date))

Drafted DraftNote(const Planning& planning, mcp::Call& call, const MessageArgs& args);

// Puts the drafts on the spine, and offers them.
Drafted Offered(Spine& spine, const Caller& caller, std::vector<Draft> drafts);

void AddWeekTools(mcp::Catalog& catalog, const Planning& planning);

}  // namespace kept::recovery

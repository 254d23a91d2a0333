// What is said of people's days, runs and the week.
#include "recovery/tools/week_tools.h"
#include "recovery/wording/wording.h"
#include "tools/skill.h"

namespace kept::recovery {
namespace {

using week::DayState;

Speech NoteDays(Turn& turn, const Heard& heard, const Texts& who, DayState state,
                const language::Days& days) {
  DaysChange change{who, state, FormatDate(days.first), FormatDate(days.last), {}, heard.minutes};
  if (heard.time) change.time = FormatTimeOfDay(*heard.time);
  return turn.Use(DraftWeek, {.days = std::vector{change}}).speech;
}

std::optional<Speech> NoteState(DayState state, Turn& turn, const Heard& heard) {
  const Texts who = heard.who.empty() ? week::Roster(turn.household.people).children : heard.who;
  if (who.empty()) return "I know of no children. Add them on the People page.";
  return NoteDays(turn, heard, who, state, *heard.days);
}

// With no child named, it is the whole morning that is off.
std::optional<Speech> OffSchool(Turn& turn, const Heard& heard) {
  return heard.who.empty() ? std::nullopt : NoteState(DayState::kNoSchool, turn, heard);
}

std::optional<Speech> Back(const Scenes& scenes, Turn& turn, const Heard& heard) {
  const Household household = scenes.HouseholdOf(turn.household.id);
  language::Days days = *heard.days;
  const week::Picture picture =
      scenes.pictures.DaysOf(household, days.first, days.first + std::chrono::days(30));
  const auto is_out = [&](Date date) {
    return std::ranges::any_of(heard.who, [&](const std::string& one) {
      const DayState state = picture.DayOf(one, date).state;
      return state == DayState::kAway || state == DayState::kSick;
    });
  };
  if (!is_out(days.first))
    return fmt::format("I don't have {} down as away or sick then.", turn.NamesOf(heard.who));
  while (is_out(days.last + std::chrono::days(1))) ++days.last;
  return NoteDays(turn, heard, heard.who, DayState::kUsual, days);
}

std::optional<Speech> Cover(Turn& turn, const Heard& heard) {
  if (heard.run_ids.empty())
    return fmt::format("I don't have {} down as something that a child must be taken to.",
                       heard.event ? heard.event->title : "that");
  CoverArgs args{.run_ids = heard.run_ids};
  const bool is_an_adult = week::Roster(turn.household.people).IsAdult(heard.who.front());
  if (heard.intent == "run.ask" || (heard.intent == "run.assign" && !is_an_adult)) {
    args.ask = heard.who;
    return turn.Use(DraftCover, args).speech;
  }
  Speech speech;
  for (const std::string& who : heard.who) {
    (heard.intent == "run.assign" ? *args.assign : *args.cannot) = who;
    if (turn.reply.plan_id && !speech->empty()) turn.plans.push_back(*turn.reply.plan_id);
    const Speech said = turn.Use(DraftCover, args).speech;
    speech = speech.Then(said);
  }
  return speech;
}

std::optional<Speech> WhoIsOnIt(const Scenes& scenes, Turn& turn, const Heard& heard) {
  const Scene scene = scenes.For(turn.caller());
  const Date date = heard.days ? heard.days->first : scene.household.Today();
  const WeekView view = turn.Use(GetWeek, {FormatDate(date), 1});
  Speech speech;
  for (const RunView& run : *view.days->front().runs) {
    if (!Contains(heard.run_ids, *run.run_id)) continue;
    const std::string errand =
        fmt::format("{} {}{}", AsErrand(*run.title),
                    scene.At(MinuteOf(ParseInstant(*run.due).value())), AsOf(scene));
    const bool has_news = *run.status == week::RunStatus::kAsked || *run.problem_id;
    const Speech said = *run.who ? Speech(fmt::format("{} is down to {}.", **run.who, errand))
                                 : Speech::Of(fmt::format("Nobody is down to {}.", errand),
                                              has_news ? *run.summary : "");
    speech = speech.Then(said);
  }
  if (!speech->empty()) return speech;
  return view.blind_spots->empty()
             ? fmt::format("I see no such run {}.", DayWords(scene.household, date))
             : view.blind_spots->front();
}

std::optional<Speech> Check(Turn& turn, const Heard& heard) {
  WeekArgs args;
  if (heard.days && heard.days->last - heard.days->first < std::chrono::days(31))
    args = {FormatDate(heard.days->first),
            static_cast<int>((heard.days->last - heard.days->first).count()) + 1};
  return turn.Use(GetWeek, args).speech;
}

// A message, or with a time a reminder.
std::optional<Speech> Tell(Turn& turn, const Heard& heard) {
  if (heard.who.empty())
    return "Say whom to remind, as in \"remind Sam at six to ring the school\".";
  Speech speech;
  for (const std::string& who : heard.who) {
    MessageArgs args{who, Shorten(heard.words, 990)};
    if (heard.time)
      args = {who, *args.text, FormatTimeOfDay(*heard.time), FormatDate(heard.days->first)};
    if (turn.reply.plan_id && !speech->empty()) turn.plans.push_back(*turn.reply.plan_id);
    const Speech said = turn.Use(DraftNote, args).speech;
    speech = speech.Then(said);
  }
  return speech;
}

}  // namespace

void AddWeekTalk(Skill& skill, const Scenes& scenes) {
  const auto by = [](auto answer, auto... first) -> Answerer {
    return [bound = std::bind_front(answer, first...)](Turn& turn, const Heard& heard) {
      auto speech = bound(turn, heard);
      if (speech) turn.reply.page = "week";
      return speech;
    };
  };
  skill.intents.insert(
      skill.intents.end(),
      {{"departure.skip", by(OffSchool), "", "", -1},
       {"person.away", by(NoteState, DayState::kAway), "", "mark {who} as away {when}"},
       {"person.sick", by(NoteState, DayState::kSick), "", "mark {who} as sick {when}"},
       {"person.back", by(Back, std::cref(scenes)), "", "mark {who} as back to usual {when}"},
       {"school.late_start", by(NoteState, DayState::kLateStart), "",
        "note that school starts late {when}"},
       {"school.early_end", by(NoteState, DayState::kEarlyEnd), "",
        "note that school ends early {when}"},
       {"run.cannot", by(Cover), "", "note that {who} can't do {what} {when}", 1},
       {"run.assign", by(Cover), "", "put {who} down for {what} {when}"},
       {"run.ask", by(Cover), "", "ask {who} to do {what} {when}"},
       {"run.who", by(WhoIsOnIt, std::cref(scenes)), "", "hear who is doing {what} {when}"},
       {"week.check", by(Check), "", "check the week"},
       {"reminder.add", by(Tell), "", "remind {who} of {what} {when}"},
       {"message.send", by(Tell), "", "tell {who} {what}"}});
}

}  // namespace kept::recovery

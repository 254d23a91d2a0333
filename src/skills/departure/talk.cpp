#include "departure/talk.h"

#include "departure/tools/morning_tools.h"
#include "departure/tools/routine_tools.h"
#include "departure/wording/wording.h"
#include "language/reader/reader.h"
#include "language/words.h"

namespace kept::departure {
namespace {

using language::Cue;

constexpr const char* kAwaitsProgress = "progress";
constexpr const char* kAwaitsChoice = "choice";

// Changes to one morning that were said in one breath, and so are made as one.
struct Gathered {
  Changes changes;
  Texts clauses;        // that say them back
  std::string plan_id;  // of a draft that they have already become
};

struct WayOut {
  std::string label;
  bool was_read_out = false;
  Changes changes;
};
BOOST_DESCRIBE_STRUCT(WayOut, (), (label, was_read_out, changes))

// Otherwise the yes that follows "is it done?" would approve whatever is waiting.
template <class Result>
Speech Awaiting(Turn& turn, const Result& result) {
  if (!*result.asks) return result.speech;
  return turn.Ask(kAwaitsProgress, result.speech, {{"tasks", *(*result.asks)->tasks}});
}

// As the routine writes them.
Texts NamesInRoutine(const Turn& turn, const Texts& ids) {
  Texts names;
  for (const std::string& id : ids) names.push_back(turn.household.people.NameOf(id));
  return names;
}

// Each of these adds what was heard to the changes, and gives the clause that says it back.
using Adder = std::string (*)(const Turn&, const Heard&, Changes&);

std::string TaskWords(const Turn& turn, const Heard& heard) {
  return heard.who.empty() ? heard.task
                           : fmt::format("{} for {}", heard.task, turn.NamesOf(heard.who));
}

std::string AddDone(const Turn& turn, const Heard& heard, Changes& changes) {
  Append(heard.Has(Cue::kOnTime) ? *changes.on_time : *changes.done, heard.task_ids);
  return "ticked off " + TaskWords(turn, heard);
}

std::string AddStarted(const Turn& turn, const Heard& heard, Changes& changes) {
  if (!heard.until) {
    Append(*changes.started, heard.task_ids);
    return TaskWords(turn, heard) + " is under way";
  }
  for (const std::string& id : heard.task_ids)
    changes.running->push_back({id, FormatTimeOfDay(*heard.until)});
  return fmt::format("{} goes on until {}", TaskWords(turn, heard),
                     turn.household.locale.Time(*heard.until));
}

std::string AddNotDone(const Turn& turn, const Heard& heard, Changes& changes) {
  // "Her shoes are on but not her coat" leaves a task of both undone.
  std::erase_if(*changes.done, [&](const std::string& id) { return Contains(heard.task_ids, id); });
  Append(*changes.not_done, heard.task_ids);
  return TaskWords(turn, heard) + " is still to do";
}

std::string AddDropped(const Turn& turn, const Heard& heard, Changes& changes) {
  for (const std::string& id : heard.task_ids) changes.edits->push_back({.task = id, .skip = true});
  return "skip " + TaskWords(turn, heard);
}

std::string AddHandedOver(const Turn& turn, const Heard& heard, Changes& changes) {
  for (const std::string& id : heard.task_ids)
    changes.edits->push_back({.task = id, .person = NamesInRoutine(turn, heard.who).front()});
  return fmt::format("give {} to {}", heard.task, turn.NamesOf(heard.who));
}

std::string AddBusy(const Turn& turn, const Heard& heard, Changes& changes) {
  const Locale& locale = turn.household.locale;
  BlockText& block = changes.blocks->emplace_back(
      BlockText{.resource = heard.thing, .to = FormatTimeOfDay(*heard.until)});
  if (heard.from) block.from = FormatTimeOfDay(*heard.from);
  return fmt::format("{} is busy{} until {}", heard.thing,
                     heard.from ? " from " + locale.Time(*heard.from) : "",
                     locale.Time(*heard.until));
}

std::string AddFree(const Turn& /*turn*/, const Heard& heard, Changes& changes) {
  changes.unblock->push_back(heard.thing);
  return heard.thing + " is free";
}

std::string AddLeft(const Turn& turn, const Heard& heard, Changes& changes) {
  changes.left = heard.Has(Cue::kEveryone) || heard.who.empty();
  if (*changes.left) return "everyone has left";
  Append(*changes.gone, NamesInRoutine(turn, heard.who));
  return fmt::format("{} {} left", turn.NamesOf(heard.who), heard.who.size() == 1 ? "has" : "have");
}

std::string AddDeadline(const Turn& turn, const Heard& heard, Changes& changes) {
  const Household& household = turn.household;
  const std::string time = FormatTimeOfDay(*heard.time);
  if (heard.outing.empty()) changes.deadline = time;
  if (!heard.outing.empty()) changes.departures->push_back({heard.outing, time});
  const bool is_today = !heard.days || heard.days->first == household.Today();
  return fmt::format(
      "{} {}{}", heard.outing.empty() ? "leave at" : "move " + heard.outing + " to",
      household.locale.Time(*heard.time),
      is_today ? "" : " on " + household.locale.Weekday(std::chrono::weekday(heard.days->first)));
}

class MorningTalk {
 public:
  MorningTalk(Mornings& mornings, Ledger& ledger) : mornings_(mornings), ledger_(ledger) {}

  // With the morning in order, the options that are meant may be another skill's.
  std::optional<Speech> ChoicesWhenLate(Turn& turn, const Heard& heard) const {
    const auto morning = mornings_.Current(HouseholdOf(turn));
    return morning && !morning->outlook.HasPlan() ? Choices(turn, heard) : std::nullopt;
  }

  std::optional<Speech> Choices(Turn& turn, const Heard& /*heard*/) const {
    turn.reply.page = turn.context.subject = "morning";
    if (!mornings_.Current(HouseholdOf(turn)))
      return "No morning is planned yet, and I know of no delay.";
    const ChoiceList list = turn.Use(ListChoices);
    std::vector<WayOut> ways;
    for (const Choice& choice : *list.choices) {
      const ChoiceChanges& changes = *choice.changes;
      ways.push_back({*choice.label,
                      IsReadOut(choice, ways.size()),

                      {.deadline = *changes.deadline,
                       .start = *changes.start,
                       .edits = changes.edits->value_or(std::vector<Edit>()),
                       .departures = changes.departures->value_or(Leavings())}});
    }
    std::ranges::stable_partition(ways, &WayOut::was_read_out);
    return turn.Ask(ways.empty() ? awaited::kNothing : kAwaitsChoice, list.speech,
                    {{"ways", ToJson(ways)}});
  }

  std::optional<Speech> PickChoice(Turn& turn, const Heard& heard) const {
    const auto ways = FromJson<std::vector<WayOut>>(turn.asked.at("ways"));
    Texts labels;
    for (const WayOut& way : ways) labels.push_back(way.label);
    auto picked =
        language::Pick(turn.text, labels, std::ranges::count(ways, true, &WayOut::was_read_out));
    if (!picked && (heard.intent == "option.cheaper" ||
                    (heard.intent == "approve" && heard.Has(Cue::kOutright))))
      picked = {{0}};
    if (heard.IsANo()) return kDoingNothing;
    if (!picked || picked->size() != 1) return std::nullopt;
    const WayOut& way = ways[picked->front()];
    return Make(turn, {way.changes, {"go with " + way.label}});
  }

  std::optional<Speech> ConfirmProgress(Turn& turn, const Heard& heard) const {
    const bool has_no_task =
        heard.task.empty() && heard.doubt && heard.doubt->lack == language::Lack::kTask;
    const bool is_yes = (heard.IsAYes() && heard.Has(Cue::kOutright)) ||
                        (heard.intent == "departure.done" && has_no_task);
    const bool is_no =
        heard.intent == "decline" || (heard.intent == "departure.not_done" && has_no_task);
    const auto morning = mornings_.Current(HouseholdOf(turn));
    if ((!is_yes && !is_no) || !morning) return std::nullopt;
    const Morning tasks = morning->day.ToMorning();
    const Texts named = NamesInRoutine(turn, heard.who);
    Texts ids;
    Texts names;
    for (const std::string& id : turn.asked.at("tasks").get<Texts>()) {
      if (tasks.IndexOf(id) < 0 || (!named.empty() && !HasAny(*tasks.Task(id).uses, named)))
        continue;
      ids.push_back(id);
      names.push_back(TaskName(tasks, tasks.Task(id)));
    }
    if (ids.empty()) return std::nullopt;
    if (is_no && ids.size() > 1 && named.empty())
      return "Tell me what's still to do, or tap it on the Morning page, and I'll plan again.";
    if (is_yes) return Make(turn, {{.done = ids}, {"ticked off " + JoinWords(names, 3)}});
    return Make(turn, {{.not_done = ids}, {JoinWords(names, 3) + " still to do"}});
  }

  std::optional<Speech> Change(Adder add, Turn& turn, const Heard& heard) const {
    if (heard.routine.empty())
      throw Error(Fault::kNotFound, "No morning is planned {}.",
                  heard.days ? "for that day" : "yet")
          .Coded("no_morning")
          .Plain();
    Gathered gathered;
    if (const auto* earlier = std::any_cast<Gathered>(&turn.carried);
        earlier != nullptr && IsOf(earlier->changes, heard))
      gathered = *earlier;
    gathered.changes.routine = heard.routine;
    if (heard.days) gathered.changes.date = FormatDate(heard.days->first);
    gathered.clauses.push_back(add(turn, heard, gathered.changes));
    turn.carried = gathered;
    // A report applies at once, and must not wait with what needs a yes.
    const auto is_a_report = [](const Heard& one) {
      return !Contains({"departure.drop", "departure.hand_over", "departure.deadline"}, one.intent);
    };
    if (!turn.later.empty() && IsOf(gathered.changes, turn.later.front()) &&
        is_a_report(heard) == is_a_report(turn.later.front()))
      return "";
    return Make(turn, std::move(gathered));
  }

  std::optional<Speech> SkipMorning(Turn& turn, const Heard& heard) const {
    const Household& household = turn.household;
    if (!mornings_.Current(HouseholdOf(turn), {.must_leave = true}))
      throw Error(Fault::kNotFound, "No morning is planned yet.").Coded("no_morning").Plain();
    const language::Days& meant = *heard.days;
    turn.Use(
        DraftRoutine,
        {.add_days_off = std::vector<DaysOff>{{FormatDate(meant.first), FormatDate(meant.last)}}});
    const bool is_this_week =
        meant.IsOne() && meant.first < household.Today() + std::chrono::days(7);
    return Offering(
        turn.caller(),
        fmt::format("I can skip the school morning and pickup {}",
                    is_this_week ? "on " + household.locale.Weekday(meant.first)
                                 : DaysClause(household.locale, meant.first, meant.last)));
  }

  // A question about leaving is not about bedtime.
  std::optional<Speech> Status(Turn& turn, const Heard& heard) const {
    ReadArgs args;
    if (heard.days && heard.days->IsOne() && heard.days->first > turn.household.Today()) {
      args.date = FormatDate(heard.days->first);
    } else if (const auto next = heard.Has(Cue::kLeaving)
                                     ? mornings_.Current(HouseholdOf(turn), {.must_leave = true})
                                     : std::nullopt) {
      args.routine = *next->day.routine.name;
    }
    return Awaiting(turn, turn.Use(ReadDeparture, args));
  }

 private:
  static bool IsOf(const Changes& changes, const Heard& heard) {
    return *changes.routine == heard.routine && heard.days &&
           *changes.date == FormatDate(heard.days->first);
  }

  Household HouseholdOf(const Turn& turn) const { return mornings_.HouseholdOf(turn.household.id); }

  Speech Make(Turn& turn, Gathered gathered) const {
    turn.carried.reset();
    const DraftResult result = turn.Use(DraftUpdate, {gathered.changes});
    const std::string said = JoinWords(gathered.clauses, gathered.clauses.size());
    // Two drafts of one morning would make each other stale, so a later request takes this one in.
    if (!gathered.plan_id.empty())
      ledger_.Withdraw(turn.household.id, gathered.plan_id, "It became part of a later draft.");
    if (result.plan && !*result.verdict) {
      gathered.plan_id = *result.plan->plan_id;
      turn.carried = gathered;
      if (std::ranges::any_of(turn.later,
                              [&](const Heard& next) { return IsOf(gathered.changes, next); }))
        return "";
      return result.speech.After(fmt::format("you said {}; ", said));
    }
    const Speech speech = Awaiting(turn, result);
    const bool adds_to_it = !Words(*speech).Has(said);
    return adds_to_it && *result.verdict == Verdict::kDoneAndProven ? speech.After(said + "; ")
                                                                    : speech;
  }

  Mornings& mornings_;
  Ledger& ledger_;
};

}  // namespace

void AddTalk(Skill& skill, Mornings& mornings, Ledger& ledger) {
  const MorningTalk talk(mornings, ledger);
  const auto by = [&](auto method, auto... first) -> Answerer {
    return std::bind_front(method, talk, first...);
  };
  const auto change = [&](Adder add) { return by(&MorningTalk::Change, add); };
  skill.intents = {
      {"departure.status", by(&MorningTalk::Status), "morning", "hear how the morning is going"},
      {"departure.choices", by(&MorningTalk::ChoicesWhenLate), "", "hear ways to save the morning",
       -1},
      {"departure.choices", by(&MorningTalk::Choices), "", "", 1},
      {"departure.done", change(AddDone), "morning", "tick off {what} for {who}"},
      {"departure.started", change(AddStarted), "morning",
       "note that {what} is under way for {who}"},
      {"departure.not_done", change(AddNotDone), "morning",
       "note that {what} is still to do for {who}"},
      {"departure.drop", change(AddDropped), "morning", "skip {what} for {who} {when}"},
      {"departure.hand_over", change(AddHandedOver), "morning", "give {what} to {who} {when}"},
      {"departure.block", change(AddBusy), "morning", "note that {what} is busy {when}"},
      {"departure.unblock", change(AddFree), "morning", "note that {what} is free"},
      {"departure.deadline", change(AddDeadline), "morning", "leave {when}"},
      {"departure.left", change(AddLeft), "morning", "mark {who} as having left"},
      {"departure.skip", by(&MorningTalk::SkipMorning), "",
       "note that there is no school for {who} {when}"}};
  skill.questions = {{kAwaitsProgress, by(&MorningTalk::ConfirmProgress)},
                     {kAwaitsChoice, by(&MorningTalk::PickChoice)}};
  skill.add_to_setting = [&](const Household& household, const Caller&,
                             language::Setting& setting) {
    AddRoutines(mornings, household, setting);
  };
}

}  // namespace kept::departure

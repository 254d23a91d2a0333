#include "departure/talk.h"

#include "departure/engine/day/casting.h"
#include "departure/tools/morning_tools.h"
#include "departure/wording/wording.h"
#include "language/dates.h"
#include "language/words.h"

namespace kept::departure {
namespace {

using language::Mention;

constexpr const char* kAwaitsProgress = "progress";
constexpr const char* kAwaitsChoice = "choice";

// Otherwise the yes that follows "is it done?" would approve whatever is waiting.
template <class Result>
Speech Awaiting(Turn& turn, const Result& result) {
  return turn.Ask(*result.asks ? kAwaitsProgress : awaited::kNothing, result.speech);
}

// The person who is named or, failing that, who is speaking; as the routine writes them.
std::string PersonMeant(const Turn& turn, const Heard& heard, const Day& day) {
  for (const Mention& person : heard.Mentioned("person")) {
    const auto named = std::ranges::find(
        *day.routine.people, FoldCase(turn.household.people.NameOf(person.id)), FoldCase);
    if (named != day.routine.people->end()) return *named;
  }
  const auto speaker =
      std::ranges::find(*day.routine.people, FoldCase(turn.caller().member_name), FoldCase);
  return speaker == day.routine.people->end() ? "" : *speaker;
}

// "Half three" is in the afternoon, for a routine that is.
std::string NearTheDeadline(const Day& day, ClockTime time) {
  return FormatTimeOfDay(time.NearTo(day.zone.TimeOfDay(day.state.deadline)));
}

// Of those that are named equally well, the one that is meant.
std::string OneOf(const std::vector<Mention>& alike, const Morning& morning,
                  const std::string& person) {
  Texts ids;
  for (const Mention& task : alike) ids.push_back(task.id);
  const auto narrow = [&](const auto& fits) {
    if (std::ranges::any_of(ids, fits)) std::erase_if(ids, std::not_fn(fits));
  };
  narrow([&](const std::string& id) { return Contains(*morning.Task(id).uses, person); });
  narrow([&](const std::string& id) { return !*morning.Task(id).done; });
  if (ids.size() == 1) return ids.front();
  const bool has_one_name = morning.Task(ids[0]).Title() == morning.Task(ids[1]).Title();
  throw MissingDetail(has_one_name
                          ? "Whose?"
                          : fmt::format("Which one: {} or {}?", morning.Task(ids[0]).Title(),
                                        morning.Task(ids[1]).Title()));
}

// What a later request in the same breath leaves unsaid, an earlier one gives.
Changes Together(const Changes& changes, const Changes& earlier) {
  Json merged = ToJson(changes);
  for (const auto& [name, value] : ToJson(earlier).get<Json::object_t>()) {
    if (!value.empty() && value != false) merged[name] = value;
  }
  return FromJson<Changes>(merged);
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
    return turn.Ask(list.choices->empty() ? awaited::kNothing : kAwaitsChoice, list.speech);
  }

  std::optional<Speech> PickChoice(Turn& turn, const Heard& heard) const {
    if (heard.intent == "decline" || heard.is_negated) return "All right, I'll do nothing.";
    std::string choice = heard.Detail("choice");
    if (heard.intent == "jam.other" && choice.empty()) choice = "2";
    if (heard.intent == "approve" || heard.intent == "option.cheaper") choice = "1";
    if (choice.size() != 1) return std::nullopt;
    const std::vector<Choice> choices = *turn.Use(ListChoices).choices;
    if (std::stoul(choice) > choices.size()) return "There aren't that many ways.";
    const ChoiceChanges& chosen = *choices[std::stoul(choice) - 1].changes;
    return Say(turn, {.deadline = *chosen.deadline,
                      .start = *chosen.start,
                      .edits = chosen.edits->value_or(std::vector<Edit>()),
                      .departures = chosen.departures->value_or(Leavings())});
  }

  std::optional<Speech> ConfirmProgress(Turn& turn, const Heard& heard) const {
    const bool is_yes = heard.intent == "approve" ||
                        (heard.intent == "departure.done" && heard.Mentioned("chore").empty());
    // A longer "not" is about something else: "don't tidy Downloads".
    const bool is_no =
        heard.intent == "decline" ||
        (heard.intent == language::kNone && heard.Says({"no", "not"}) && heard.tokens.size() <= 4 &&
         heard.mentions.empty() && (!heard.is_negated || heard.guess == "departure.done"));
    if (!is_yes && !is_no) return std::nullopt;
    const MorningReading reading = turn.Use(ReadDeparture);
    const Texts assumed = reading.morning ? *reading.morning->not_reported : Texts();
    if (assumed.empty()) return "Nothing is waiting to be ticked off.";
    if (is_no && assumed.size() > 1)
      return "Tap what's still to do on the Morning page, and I'll plan again.";
    return Say(turn, is_yes ? Changes{.done = assumed} : Changes{.not_done = assumed});
  }

  std::optional<Speech> Done(Turn& turn, const Heard& heard) const {
    const Day day = DayOf(turn);
    std::vector<Mention> named = heard.Mentioned("chore");
    // "Nora" alone does not name the task "Nora's bag".
    for (const Mention& person : heard.Mentioned("person"))
      std::erase_if(named, [&](const Mention& task) { return task.stems == person.stems; });
    const Morning morning = day.ToMorning();
    std::erase_if(named, [&](const Mention& task) {
      return task.follows_negation || morning.IndexOf(task.id) < 0;
    });
    const bool was_on_time = Words(heard.text).HasAny({"on time", "in time"});
    if (was_on_time && named.empty() && !day.state.ran_over->empty())
      return Say(turn, {.on_time = Texts{*day.state.ran_over}});
    if (named.empty()) throw MissingDetail("Which task is done?");
    Texts done;
    Texts titles;
    while (!named.empty()) {
      const Texts stems = named.front().stems;
      std::vector<Mention> alike = named;
      std::erase_if(alike, [&](const Mention& task) { return task.stems != stems; });
      titles.push_back(
          morning.Task(done.emplace_back(OneOf(alike, morning, PersonMeant(turn, heard, day))))
              .Title());
      std::erase_if(named, [&](const Mention& task) { return HasAny(task.stems, stems); });
    }
    const DraftResult result =
        Change(turn, was_on_time ? Changes{.on_time = done} : Changes{.done = done});
    const Speech speech = Awaiting(turn, result);
    // So that a misheard task is noticed.
    return *result.verdict == Verdict::kDoneAndProven
               ? speech.After(fmt::format("Ticked off {}; ", JoinWords(titles, 3)))
               : speech;
  }

  std::optional<Speech> Busy(Turn& turn, const Heard& heard) const {
    const Day day = DayOf(turn);
    const std::vector<Mention> things = heard.Mentioned("resource");
    std::string resource = things.empty() ? "" : things.front().id;
    const auto bathroom = std::ranges::find(*day.routine.things, "bathroom", FoldCase);
    if (resource.empty() && bathroom != day.routine.things->end() &&
        heard.Says({"shower", "loo", "toilet", "bath", "restroom"}))
      resource = *bathroom;
    if (resource.empty() && (!heard.Mentioned("person").empty() || heard.Says({"i", "ill"})))
      resource = PersonMeant(turn, heard, day);
    if (resource.empty()) throw MissingDetail("Who or what is busy?");
    if (!heard.slots.until && !heard.slots.minutes) throw MissingDetail("Until when?");
    const std::string until = heard.slots.until
                                  ? NearTheDeadline(day, *heard.slots.until)
                                  : day.zone.Format(HouseholdOf(turn).Now() + *heard.slots.minutes);
    return Say(turn, {.blocks = std::vector<BlockText>{{.resource = resource, .to = until}}});
  }

  std::optional<Speech> Deadline(Turn& turn, const Heard& heard) const {
    const Day day = DayMeant(turn, heard);
    Changes changes{.date = FormatDate(day.date), .routine = *day.routine.name};
    if (heard.slots.time) {
      changes.deadline = NearTheDeadline(day, *heard.slots.time);
      return Say(turn, changes);
    }
    const std::string shift = heard.Says({"back"}) ? "later" : heard.Detail("shift");
    if (!heard.slots.minutes || (shift.empty() && !heard.Says({"in"})))
      throw MissingDetail("What time do you need to leave?");
    const Minute from = shift.empty() ? HouseholdOf(turn).Now() : day.state.deadline;
    changes.deadline = day.zone.Format(from + (shift == "earlier" ? -1 : 1) * *heard.slots.minutes);
    return Say(turn, changes);
  }

  std::optional<Speech> SkipMorning(Turn& turn, const Heard& heard) const {
    const Date next = DayOf(turn, {.must_leave = true}).date;
    const Household& household = turn.household;
    const auto meant = language::DaysIn(heard.text, household.Today(), language::Tense::kComing)
                           .value_or(language::Days{next, next});
    turn.Use(
        DraftRoutine,
        {.add_days_off = std::vector<DaysOff>{{FormatDate(meant.first), FormatDate(meant.last)}}});
    const bool is_this_week =
        meant.first == meant.last && meant.first < household.Today() + std::chrono::days(7);
    return Offering(
        turn.caller(),
        fmt::format("I can skip the school morning and pickup {}",
                    is_this_week ? "on " + household.locale.Weekday(meant.first)
                                 : DaysClause(household.locale, meant.first, meant.last)));
  }

  // Those who are named have left. With no name, everyone has.
  std::optional<Speech> Left(Turn& turn, const Heard& heard) const {
    const Day day = DayOf(turn, {.must_leave = true});
    Changes changes{.date = FormatDate(day.date), .routine = *day.routine.name};
    Texts gone;
    for (const Mention& person : heard.Mentioned("person")) {
      const std::string name = turn.household.people.NameOf(person.id);
      if (HasPart(day.routine, name)) gone.push_back(name);
    }
    changes.left = gone.empty() || heard.Says({"we", "us", "everyone"});
    if (*changes.left) return Say(turn, changes);
    if (heard.Says({"i"}) && HasPart(day.routine, turn.caller().member_name))
      gone.push_back(turn.caller().member_name);
    changes.gone = gone;
    const DraftResult result = Change(turn, changes);
    const Speech speech = Awaiting(turn, result);
    if (*result.verdict != Verdict::kDoneAndProven) return speech;
    return speech.After(
        fmt::format("{} {} left; ", JoinWords(gone, 4), gone.size() == 1 ? "has" : "have"));
  }

  // A question about leaving is not about bedtime.
  std::optional<Speech> Status(Turn& turn, const Heard& heard) const {
    const auto days =
        language::DaysIn(heard.text, HouseholdOf(turn).Today(), language::Tense::kComing);
    ReadArgs args;
    if (days && days->first == days->last && days->first > HouseholdOf(turn).Today()) {
      args.date = FormatDate(days->first);
    } else if (const auto next = heard.Says({"leave", "leaving", "morning", "door", "up"})
                                     ? mornings_.Current(HouseholdOf(turn), {.must_leave = true})
                                     : std::nullopt) {
      args.routine = *next->day.routine.name;
    }
    return Awaiting(turn, turn.Use(ReadDeparture, args));
  }

 private:
  Household HouseholdOf(const Turn& turn) const { return mornings_.HouseholdOf(turn.household.id); }

  Day DayMeant(const Turn& turn, const Heard& heard) const {
    const auto days =
        language::DaysIn(heard.text, HouseholdOf(turn).Today(), language::Tense::kComing);
    const bool is_another =
        days && days->first == days->last && days->first != HouseholdOf(turn).Today();
    return DayOf(
        turn, {.date = is_another ? std::optional(days->first) : std::nullopt, .must_leave = true});
  }

  Day DayOf(const Turn& turn, const Occasion& occasion = {}) const {
    auto morning = mornings_.Current(HouseholdOf(turn), occasion);
    if (!morning && occasion.date)
      throw Error(Fault::kNotFound, "No morning is planned for that day.").Coded("no_morning");
    if (!morning) throw Error(Fault::kNotFound, "No morning is planned yet.").Coded("no_morning");
    return std::move(morning->day);
  }

  DraftResult Change(Turn& turn, Changes changes) const {
    // Two drafts of one morning would make each other stale, so they become one.
    const std::optional<std::string> earlier = std::exchange(turn.reply.plan_id, std::nullopt);
    const auto* unapproved = earlier ? std::any_cast<Changes>(&turn.carried) : nullptr;
    const bool merges = unapproved != nullptr;
    if (merges) changes = Together(changes, *unapproved);
    DraftResult result = turn.Use(DraftUpdate, {changes});
    if (turn.reply.plan_id) turn.carried = changes;
    if (merges && turn.reply.plan_id != earlier)
      ledger_.Withdraw(turn.household.id, *earlier, "It became part of a later draft.");
    if (!merges && !turn.reply.plan_id) turn.reply.plan_id = earlier;
    return result;
  }

  Speech Say(Turn& turn, Changes changes) const {
    return Awaiting(turn, Change(turn, std::move(changes)));
  }

  Mornings& mornings_;
  Ledger& ledger_;
};

// Of the routine that is under way or comes next. It stores nothing, so a dry run may ask.
std::vector<language::Name> NamesIn(const Mornings& mornings, const Household& household) {
  const auto day = mornings.Coming(household);
  std::vector<language::Name> names;
  if (!day) return names;
  const Routine* routine = &day->routine;
  for (const std::string& thing : *routine->things) names.push_back({"resource", thing, thing});
  for (const RoutineTask& task : *routine->tasks)
    names.push_back({"chore", task.Title(), *task.id});
  for (const std::string& person : *routine->people) {
    if (household.people.Find(person) == nullptr) names.push_back({"person", person, person});
  }
  return names;
}

}  // namespace

void AddTalk(Skill& skill, Mornings& mornings, Ledger& ledger) {
  const auto by = [talk = MorningTalk(mornings, ledger)](auto method) -> Answerer {
    return std::bind_front(method, talk);
  };
  skill.intents = {
      {"departure.status", by(&MorningTalk::Status), "morning", "hear how the morning is going"},
      {"departure.choices", by(&MorningTalk::ChoicesWhenLate), "", "hear ways to save the morning",
       -1},
      {"departure.choices", by(&MorningTalk::Choices), "", "", 1},
      {"departure.done", by(&MorningTalk::Done), "morning", "tick a task off"},
      {"departure.block", by(&MorningTalk::Busy), "morning", "say that something is busy"},
      {"departure.deadline", by(&MorningTalk::Deadline), "morning", "change when you leave"},
      {"departure.skip", by(&MorningTalk::SkipMorning), "", "skip a morning"},
      {"departure.left", by(&MorningTalk::Left), "morning", "say that you've left"}};
  for (Intent& intent : skill.intents) intent.tells_it_all = intent.page == "morning";
  skill.questions = {{kAwaitsProgress, by(&MorningTalk::ConfirmProgress)},
                     {kAwaitsChoice, by(&MorningTalk::PickChoice)}};
  skill.names = [&](const Household& household) { return NamesIn(mornings, household); };
}

}  // namespace kept::departure

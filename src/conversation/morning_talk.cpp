#include "conversation/turn.h"
#include "core/text.h"

namespace kept::conversation {
namespace {

departure::Day MorningOf(const Turn& turn) {
  auto morning = turn.conversations.home.departure.mornings.Current(turn.call->caller.household);
  if (!morning) throw Error(Fault::kNotFound, "No morning is planned yet.");
  return std::move(morning->day);
}

// Otherwise the yes that follows "is it done?" would approve whatever is waiting.
std::string Awaiting(Turn& turn, std::string speech) {
  const bool asks = speech.ends_with(" done?");
  return turn.Ask(asks ? Awaited::kProgress : Awaited::kNothing, std::move(speech));
}

std::string Change(Turn& turn, Json changes) {
  // Two drafts of one morning would make each other stale, so they become one.
  const std::optional<std::string> earlier = std::exchange(turn.reply.plan_id, std::nullopt);
  const bool merges = earlier && !turn.unapproved_changes.is_null();
  if (merges) changes.update(turn.unapproved_changes);
  const std::string speech = turn.Speech("draft_update", {{"changes", changes}});
  if (turn.reply.plan_id) turn.unapproved_changes = changes;
  if (merges && turn.reply.plan_id != earlier) {
    turn.conversations.home.spine.ledger.Withdraw(turn.call->caller.household, *earlier,
                                                  "It became part of a later draft.");
  }
  if (!merges && !turn.reply.plan_id) turn.reply.plan_id = earlier;
  return Awaiting(turn, speech);
}

// The person who is named or, failing that, who is speaking; as the routine writes them.
std::string PersonMeant(const Turn& turn, const Reading& reading, const departure::Day& day) {
  for (const Mention& person : reading.Mentioned("person")) {
    if (!person.id.empty()) return person.id;
  }
  const auto speaker =
      std::ranges::find(*day.routine.people, FoldCase(turn.call->caller.member_name), FoldCase);
  return speaker == day.routine.people->end() ? "" : *speaker;
}

// "Half three" is in the afternoon, for a routine that is.
std::string NearTheDeadline(const departure::Day& day, ClockTime time) {
  return FormatTimeOfDay(time.NearTo(day.zone.TimeOfDay(day.state.deadline)));
}

// Of those that are named equally well, the one that is meant.
std::string OneOf(const std::vector<Mention>& alike, const departure::Morning& morning,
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

}  // namespace

std::string MorningStatus(Turn& turn, const Reading& /*reading*/) {
  return Awaiting(turn, turn.Speech("read_departure"));
}

std::string MorningChoices(Turn& turn, const Reading& /*reading*/) {
  const bool has_morning =
      turn.conversations.home.departure.mornings.Current(turn.call->caller.household).has_value();
  const Json result = has_morning ? turn.Use("recovery_choices") : Json();
  if (TextMember(result, "status") != "INFEASIBLE") {
    // With the morning in order, the options that are meant are a delay's.
    const Json delay = turn.Use("prepare_recovery_context");
    if (!delay.at("options").empty()) {
      turn.reply.page = turn.context.subject = "delays";
      return TextMember(delay, "speech");
    }
  }
  if (!has_morning) return "No morning is planned yet, and I know of no delay.";
  return turn.Ask(result.at("choices").empty() ? Awaited::kNothing : Awaited::kChoice,
                  TextMember(result, "speech"));
}

std::optional<std::string> PickChoice(Turn& turn, const Reading& reading) {
  std::string choice = reading.Detail("choice");
  if (reading.intent == "jam.other" && choice.empty()) choice = "2";
  if (reading.intent == "approve" || reading.intent == "option.cheaper") choice = "1";
  if (choice.size() != 1) return std::nullopt;
  const Json choices = turn.Use("recovery_choices").at("choices");
  if (std::stoul(choice) > choices.size()) return "There aren't that many ways.";
  return Change(turn, choices[std::stoul(choice) - 1].at("changes"));
}

std::optional<std::string> ConfirmProgress(Turn& turn, const Reading& reading) {
  const bool is_yes = reading.intent == "approve" ||
                      (reading.intent == "departure.done" && reading.Mentioned("chore").empty());
  // A longer "not" is about something else: "don't tidy Downloads".
  const bool is_no =
      reading.intent == "decline" ||
      (reading.intent == kNone && reading.Says({"no", "not"}) && reading.tokens.size() <= 4 &&
       reading.mentions.empty() && (!reading.is_negated || reading.guess == "departure.done"));
  if (!is_yes && !is_no) return std::nullopt;
  const Json assumed = Member(turn.Use("read_departure"), "not_reported");
  if (assumed.empty()) return "Nothing is waiting to be ticked off.";
  if (is_no && assumed.size() > 1)
    return "Tap what's still to do on the Morning page, and I'll plan again.";
  return Change(turn, {{is_yes ? "done" : "not_done", assumed}});
}

std::string ReportDone(Turn& turn, const Reading& reading) {
  const departure::Day day = MorningOf(turn);
  std::vector<Mention> named = reading.Mentioned("chore");
  // "Nora" alone does not name the task "Nora's bag".
  for (const Mention& person : reading.Mentioned("person"))
    std::erase_if(named, [&](const Mention& task) { return task.stems == person.stems; });
  std::erase_if(named, [](const Mention& task) { return task.follows_negation; });
  if (named.empty()) throw MissingDetail("Which task is done?");
  const departure::Morning morning = day.ToMorning();
  Texts done;
  while (!named.empty()) {
    const Texts stems = named.front().stems;
    std::vector<Mention> alike = named;
    std::erase_if(alike, [&](const Mention& task) { return task.stems != stems; });
    done.push_back(OneOf(alike, morning, PersonMeant(turn, reading, day)));
    std::erase_if(named, [&](const Mention& task) { return departure::HasAny(task.stems, stems); });
  }
  std::string speech = Change(turn, {{"done", done}});
  if (turn.reply.plan_id || turn.call->caller.IsDemo() || speech.starts_with("I already"))
    return speech;
  // So that a misheard task is noticed.
  Texts titles;
  for (const std::string& id : done) titles.push_back(morning.Task(id).Title());
  return fmt::format("Ticked off {}; {}", JoinWords(titles, 3), Uncapitalized(speech));
}

std::string ReportBlock(Turn& turn, const Reading& reading) {
  const departure::Day day = MorningOf(turn);
  const std::vector<Mention> things = reading.Mentioned("resource");
  std::string resource = things.empty() ? "" : things.front().id;
  const auto bathroom = std::ranges::find(*day.routine.things, "bathroom", FoldCase);
  if (resource.empty() && bathroom != day.routine.things->end() &&
      reading.Says({"shower", "loo", "toilet", "bath", "restroom"}))
    resource = *bathroom;
  if (resource.empty() && (!reading.Mentioned("person").empty() || reading.Says({"i", "ill"})))
    resource = PersonMeant(turn, reading, day);
  if (resource.empty()) throw MissingDetail("Who or what is busy?");
  if (!reading.slots.until && !reading.slots.minutes) throw MissingDetail("Until when?");
  const Minute now =
      turn.conversations.home.departure.mornings.Now(turn.call->caller.household, day);
  const std::string until = reading.slots.until ? NearTheDeadline(day, *reading.slots.until)
                                                : day.zone.Format(now + *reading.slots.minutes);
  return Change(turn, {{"blocks", Json::array({{{"resource", resource}, {"to", until}}})}});
}

std::string MoveDeadline(Turn& turn, const Reading& reading) {
  const departure::Day day = MorningOf(turn);
  if (reading.slots.time)
    return Change(turn, {{"deadline", NearTheDeadline(day, *reading.slots.time)}});
  const std::string shift = reading.Says({"back"}) ? "later" : reading.Detail("shift");
  if (!reading.slots.minutes || (shift.empty() && !reading.Says({"in"})))
    throw MissingDetail("What time do you need to leave?");
  const int minutes = *reading.slots.minutes;
  const Minute from = shift.empty() ? turn.conversations.home.departure.mornings.Now(
                                          turn.call->caller.household, day)
                                    : day.state.deadline;
  return Change(turn,
                {{"deadline", day.zone.Format(from + (shift == "earlier" ? -minutes : minutes))}});
}

std::string SkipMorning(Turn& turn, const Reading& reading) {
  const Date next = MorningOf(turn).date;
  const auto [first, last] =
      reading.Detail("day").empty() ? std::pair(next, next) : DaysMeant(turn, reading);
  turn.Use(
      "draft_routine",
      {{"add_days_off", Json::array({{{"from", FormatDate(first)}, {"to", FormatDate(last)}}})}});
  const std::string days = first == last
                               ? "on " + WeekdayName(first)
                               : fmt::format("from {} to {}", FormatDay(first), FormatDay(last));
  return Announced(turn.call->caller.household,
                   fmt::format("I can skip the school morning and pickup {}. {}", days,
                               WhoDecides(turn.call->caller)));
}

std::string ReportLeft(Turn& turn, const Reading& /*reading*/) {
  return Change(turn, {{"left", true}});
}

}  // namespace kept::conversation

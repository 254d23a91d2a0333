#include "chores/engine/recurrence.h"
#include "conversation/turn.h"
#include "language/words.h"

namespace kept::conversation {
namespace {

// The person's own words where the rules follow them, since those are read most exactly.
std::string TaskFor(const std::string& words, const Reading& reading,
                    const chores::Surroundings& around) {
  try {
    chores::PlanByRules(words, around);
    return words;
  } catch (const Error&) {
    std::string phrase = AsFixedPhrase(reading, around);
    // So that what cannot be planned is said, and leaves no failed receipt.
    chores::PlanByRules(phrase, around);
    return phrase;
  }
}

std::string RunChore(Turn& turn, const std::optional<chores::Recurrence>& recurrence) {
  const std::string when =
      recurrence ? " " + recurrence->Describe() + (recurrence->time_of_day < 720 ? " am" : "") : "";
  return turn.SpeechOnceDone("run_task", {{"task", turn.context.last_chore + when}});
}

std::optional<chores::Recurrence> RecurrenceIn(std::string& words, const Reading& reading) {
  const auto said = chores::TakeRecurrence(words);
  if (said || reading.Detail("repeat").empty() || reading.Says({"the"})) return said;
  return chores::Recurrence{reading.Detail("repeat") == "weekly" ? chores::Every::kWeek
                                                                 : chores::Every::kNight};
}

}  // namespace

bool IsPlainlyAChore(const Turn& turn) {
  std::string words = turn.text;
  try {
    chores::TakeRecurrence(words);
    const auto steps = chores::PlanByRules(
        words, turn.conversations.home.chores.SurroundingsOf(turn.call->caller.household));
    return std::ranges::all_of(steps, [](const chores::PlannedStep& step) {
      return step.args.contains("source_dir") || step.args.contains("path") ||
             step.args.contains("url");
    });
  } catch (const Error&) {
    return false;
  }
}

std::string DoChore(Turn& turn, const Reading& reading) {
  const Caller& caller = turn.call->caller;
  if (caller.IsDemo())
    return "The simulated demo has no folders or sites. Try that in your own household.";
  std::string words = turn.text.empty() ? WordsOf(reading) : turn.text;
  const auto recurrence = RecurrenceIn(words, reading);
  Reading plain = reading;
  if (recurrence)
    std::erase_if(plain.tokens, [](const Token& token) { return token.word == "#time"; });
  try {
    turn.context.last_chore =
        TaskFor(words, plain, turn.conversations.home.chores.SurroundingsOf(caller.household));
  } catch (const MissingDetail&) {
    if (caller.role == Role::kAdult) throw;
    return "That's one for a grown-up.";
  }
  return RunChore(turn, recurrence);
}

std::string RepeatChore(Turn& turn, const Reading& reading) {
  if (turn.context.last_chore.empty())
    return "Tell me the chore with it, like \"back up my photos every night\".";
  std::string words = WordsOf(reading);
  return RunChore(turn, RecurrenceIn(words, reading).value_or(chores::Recurrence{}));
}

std::string StopRepeating(Turn& turn, const Reading& reading) {
  Json schedules = turn.Use("get_today").at("schedules");
  const std::vector<Mention> folders = reading.Mentioned("folder");
  const std::string_view verb = reading.Says({"tidy", "tidying"}) ? "tidy" : "back up";
  std::erase_if(schedules.get_ref<Json::array_t&>(), [&](const Json& schedule) {
    const Words summary(TextMember(schedule, "summary"));
    return !summary.Has(verb) || (!folders.empty() && !summary.Has(folders.front().name));
  });
  if (schedules.empty()) return "Nothing like that is scheduled.";
  if (schedules.size() > 1) return "Several are scheduled. Say which folder, or choose on Today.";
  if (!turn.is_confirmed) return turn.Ask(Awaited::kConfirmation, "Stop doing that for good?");
  turn.Use("revoke_rule", {{"rule_id", schedules.front().at("rule_id")}});
  return "That's no longer scheduled. What I've already done stays as it is.";
}

std::string FinishChore(Turn& turn, const Reading& /*reading*/) {
  const Json list = turn.Use("list_receipts", {{"limit", 30}});
  for (const Json& receipt : list.at("receipts")) {
    for (const Json& step : Member(receipt, "steps")) {
      if (Member(step, "can_finish") != true || TextMember(step, "action") == recovery::kMessage)
        continue;
      return turn.SpeechOnceDone("finish_action", {{"plan_id", receipt.at("plan_id")},
                                                   {"action_id", step.at("action_id")}});
    }
  }
  return "No chore is waiting to be finished.";
}

}  // namespace kept::conversation

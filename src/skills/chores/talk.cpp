#include "chores/kinds.h"
#include "chores/planner.h"
#include "chores/tools/run_task.h"
#include "language/dates.h"
#include "language/words.h"
#include "tools/access.h"
#include "tools/plan_tools.h"
#include "tools/receipt_tools.h"

namespace kept::chores {
namespace {

using Said = std::optional<Speech>;

// Also where a word such as "nightly" stands in the middle, which the exact rules take for a name.
std::optional<Recurrence> RecurrenceIn(std::string& words, const Heard& heard) {
  if (const auto said = TakeRecurrence(words); said || heard.Says({"the"})) return said;
  const std::vector<language::Word> all = language::Tokenise(words);
  for (auto at = all.begin(); at != all.end(); ++at) {
    if (const auto repeat = language::RepeatAt({at, all.end()}))
      return Recurrence{repeat->period == language::Period::kWeekly ? Every::kWeek : Every::kNight};
  }
  return std::nullopt;
}

// The person's own words where the rules follow them, since those are read most exactly.
std::vector<PlannedStep> StepsFor(const std::string& words, const Heard& heard,
                                  const Surroundings& around) {
  try {
    return PlanByRules(words, around);
  } catch (const Error&) {
    return PlanAsHeard(heard, around);
  }
}

Speech RunLastChore(Turn& turn, const std::string& words,
                    const std::optional<Recurrence>& recurrence) {
  const Task task{.words = Shorten(words, 1900),
                  .steps = FromJson<std::vector<PlannedStep>>(Json(*turn.context.last_steps)),
                  .recurrence = recurrence,
                  .wait_ms = turn.Patience(),
                  .is_from_words = true};
  return turn.Use(RunTask, {.task = task.words, .understood = task}).speech;
}

Said DoChore(const Chores& chores, Turn& turn, Heard heard) {
  if (turn.household.is_sealed)
    return "There are no folders or sites here. Try that in your own household.";
  std::string words = heard.text;
  const auto recurrence = RecurrenceIn(words, heard);
  if (recurrence)
    std::erase_if(heard.tokens, [](const language::Token& token) { return token.word == "#time"; });
  try {
    turn.context.last_steps =
        ToJson(StepsFor(words, heard, chores.SurroundingsOf(turn.household.id)))
            .get<std::vector<Json>>();
  } catch (const MissingDetail&) {
    if (turn.caller().IsAdult()) throw;
    return "That's one for a grown-up.";
  }
  turn.context.last_chore = Trim(words);
  return RunLastChore(turn, heard.text, recurrence);
}

Said RepeatChore(Turn& turn, const Heard& heard) {
  if (!turn.context.last_steps)
    return "Tell me the chore with it, like \"back up my photos every night\".";
  std::string words = heard.text;
  const Recurrence when = RecurrenceIn(words, heard).value_or(Recurrence{});
  return RunLastChore(turn, turn.context.last_chore + " " + Describe(turn.household.locale, when),
                      when);
}

Said StopRepeating(Chores& chores, Turn& turn, const Heard& heard) {
  if (!turn.caller().IsAdult()) return "That's one for a grown-up.";
  const std::vector<language::Mention> named = heard.Mentioned("folder");
  const std::vector<Folder> granted = chores.SurroundingsOf(turn.household.id).granted;
  const auto folder =
      named.empty() ? granted.end() : std::ranges::find(granted, named.front().id, &Folder::id);
  std::vector<Schedule> schedules = chores.schedules().List(turn.household.id);
  std::erase_if(schedules, [&](const Schedule& schedule) {
    const auto is_in_it = [&](const std::string& claim) { return IsWithin(claim, folder->path); };
    return std::ranges::count(schedule.terms.steps,
                              heard.Says({"tidy", "tidying"}) ? kFileOrganize : kFileBackup,
                              &PlannedStep::action) == 0 ||
           (folder != granted.end() && std::ranges::none_of(schedule.terms.claims, is_in_it));
  });
  if (schedules.empty()) return "Nothing like that is scheduled.";
  if (schedules.size() > 1) return "Several are scheduled. Say which folder, or choose on Today.";
  if (!turn.is_confirmed) return turn.Ask(awaited::kConfirmation, "Stop doing that for good?");
  turn.Use(RevokeRule, {schedules.front().rule_id});
  return "That's no longer scheduled. What I've already done stays as it is.";
}

Said FinishChore(const ActionKinds& kinds, Turn& turn, const Heard& /*heard*/) {
  const ReceiptList list = turn.Use(ListReceipts, {30});
  for (const Receipt& receipt : *list.receipts) {
    for (const Step& step : *receipt.steps) {
      if (*step.can_finish && kinds.contains(*step.action))
        return turn.Use(FinishAction, {**receipt.plan_id, **step.action_id, turn.Patience()})
            .speech;
    }
  }
  return "No chore is waiting to be finished.";
}

// When the exact rules follow all of it, to folders or sites that there are.
std::optional<std::string> PlainChoreIn(const Chores& chores, const Turn& turn,
                                        std::span<const Heard> requests) {
  const Heard& first = requests.front();
  const bool is_unclear =
      first.intent == language::kNone || (requests.size() > 1 && first.intent.starts_with("task."));
  if (!is_unclear || first.is_negated) return std::nullopt;
  std::string words = turn.text;
  try {
    TakeRecurrence(words);
    const std::vector<PlannedStep> steps =
        PlanByRules(words, chores.SurroundingsOf(turn.household.id));
    const auto names_a_place = [](const PlannedStep& step) {
      return step.args.contains("source_dir") || step.args.contains("path") ||
             step.args.contains("url");
    };
    if (steps.empty() || !std::ranges::all_of(steps, names_a_place)) return std::nullopt;
    const std::map<std::string, std::string> intents = {
        {kFileBackup, "task.backup"},  {kFileOrganize, "task.organize"},
        {kCheckBackup, "task.verify"}, {kDirSnapshot, "task.snapshot"},
        {kWebCheck, "task.web_check"}, {kSysCheck, "task.sys_check"}};
    return intents.contains(steps.front().action) ? intents.at(steps.front().action)
                                                  : "task.backup";
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

void AddTalk(Skill& skill, Chores& chores) {
  const Answerer do_chore = std::bind_front(DoChore, std::cref(chores));
  skill.intents = {{"task.finish", std::bind_front(FinishChore, skill.kinds)},
                   {"task.unschedule", std::bind_front(StopRepeating, std::ref(chores))},
                   {"task.schedule", RepeatChore},
                   {"task.backup", do_chore, "", "make a backup"},
                   {"task.organize", do_chore, "", "tidy a folder"},
                   {"task.restore", do_chore, "", "get a file back"},
                   {"task.", do_chore}};
  skill.claims = std::bind_front(PlainChoreIn, std::cref(chores));
}

}  // namespace kept::chores

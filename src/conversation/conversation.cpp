#include "conversation/conversation.h"

#include "conversation/turn.h"
#include "core/text.h"
#include "language/trained.h"

namespace kept::conversation {
namespace {

using namespace std::chrono_literals;

constexpr auto kQuestionLife = 5min;
constexpr auto kContextLife = 2h;
constexpr std::size_t kMaxRequests = 3;
// Below this it is not even worth a "did you mean".
constexpr float kWorthAsking = 0.35F;

std::string Help(Turn& /*turn*/, const Reading& /*reading*/) {
  return "Ask how the morning is going, tell me you're running late, start a jam, or have me back "
         "something up. \"What do I need to know?\" gives you the day.";
}

std::string TheOtherOne(Turn& turn, const Reading& reading) {
  return turn.context.subject == "delays" ? PickOption(turn, reading) : UseJam(turn, reading);
}

struct Route {
  std::string_view intent;  // or how several begin
  Handler* handle;
  std::string_view page;
  std::string_view meaning;  // to follow "Did you want to"
};

constexpr auto kRoutes = std::to_array<Route>({
    {"approve", Answer},
    {"decline", Answer},
    {"undo", Undo, "", "undo the last thing"},
    {"help", Help},
    {"today", TellToday, "today", "hear what you need to know"},
    {"agenda", TellAgenda, "", "hear what's in the calendar"},
    {"receipt.last", TellLastReceipt, "", "hear how the last job went"},
    {"receipt.list", TellReceipts, "", "hear what I've done"},
    {"departure.status", MorningStatus, "morning", "hear how the morning is going"},
    {"departure.choices", MorningChoices, "morning", "hear ways to save the morning"},
    {"departure.done", ReportDone, "morning", "tick a task off"},
    {"departure.block", ReportBlock, "morning", "say that something is busy"},
    {"departure.deadline", MoveDeadline, "morning", "change when you leave"},
    {"departure.skip", SkipMorning, "", "skip a morning"},
    {"departure.left", ReportLeft, "morning", "say that you've left"},
    {"disruption.", ReportDelay, "delays", "report a delay"},
    {"delay.over", EndDelay, "delays"},
    {"option.", PickOption, "delays"},
    {"pickup.collected", ReportCollected, "delays", "say that the pickup is done"},
    {"pickup.answer", PassOnAnswer, "delays"},
    {"jam.delete", DeleteJam, "jam"},
    {"jam.start", StartJam, "jam", "start a jam"},
    {"jam.other", TheOtherOne},
    {"jam.near_misses", UseJam, "jam", "hear what you walked past"},
    {"jam.", UseJam, "jam"},
    {"task.finish", FinishChore},
    {"task.unschedule", StopRepeating},
    {"task.schedule", RepeatChore},
    {"task.backup", DoChore, "", "make a backup"},
    {"task.organize", DoChore, "", "tidy a folder"},
    {"task.restore", DoChore, "", "get a file back"},
    {"task.", DoChore},
});

const Route& RouteOf(const std::string& intent) {
  return *std::ranges::find_if(
      kRoutes, [&](const Route& route) { return intent.starts_with(route.intent); });
}

// An error that has no spoken form is for a developer, and may hold a path or an id.
std::string SpokenForm(const Error& error) {
  if (!error.speech().empty()) return error.speech();
  std::string first = FirstSentence(error.what());
  if (first.find_first_of("_/[") == first.npos) return first;
  return error.fault() == Fault::kForbidden ? "I'm not allowed to do that from here."
                                            : "I couldn't do that, so nothing has changed.";
}

std::string Guarded(Turn& turn, const std::function<std::string()>& answer) {
  try {
    return answer();
  } catch (const MissingDetail& question) {
    return turn.Ask(Awaited::kDetail, question.what());
  } catch (const Error& error) {
    return SpokenForm(error);
  }
}

std::string Handle(Turn& turn, const Reading& reading, const std::string& text) {
  const Route& route = RouteOf(reading.intent);
  turn.reply.heard.push_back({reading.intent, reading.slots.ToJson()});
  if (!route.page.empty()) turn.reply.page = turn.context.subject = route.page;
  if (turn.context.awaited == Awaited::kNothing) {
    turn.context.intent = reading.intent;
    turn.context.text = text;
  }
  return Guarded(turn, [&] { return route.handle(turn, reading); });
}

std::string NotUnderstood(Turn& turn, const Reading& reading) {
  turn.reply.heard.push_back({reading.intent, reading.slots.ToJson()});
  if (reading.is_negated) return "All right, I'll do nothing.";
  if (const std::string_view meaning = RouteOf(reading.guess).meaning;
      reading.confidence >= kWorthAsking && !meaning.empty()) {
    turn.context.intent = reading.guess;
    turn.context.text = turn.text;
    return turn.Ask(Awaited::kConfirmation, fmt::format("Did you want to {}?", meaning));
  }
  // Digits alone may be a PIN.
  const bool has_words = std::ranges::count(reading.tokens, -1, &Token::value) > 0;
  return (has_words ? AskTheModel(turn) : std::nullopt)
      .value_or("I didn't catch anything there that I can do.");
}

// Nothing when the utterance is no answer to what was asked, and so stands by itself.
std::optional<std::string> TakeAsAnswer(Turn& turn, const Interpreter& interpreter,
                                        const Reading& reading, Awaited awaited) {
  if (awaited == Awaited::kNothing) return std::nullopt;
  if (awaited == Awaited::kPin) return GivePin(turn);
  if (awaited == Awaited::kProgress) return ConfirmProgress(turn, reading);
  if (awaited == Awaited::kWhich) return PickWaiting(turn, reading);
  if (reading.intent == "decline" || reading.is_negated) return "All right, I'll do nothing.";
  if (awaited == Awaited::kChoice) return PickChoice(turn, reading);
  const bool is_yes = reading.intent == "approve";
  if (awaited == Awaited::kConsent)
    return is_yes ? std::optional(BeginRecording(turn)) : std::nullopt;
  const Context asked = turn.context;
  const bool is_brief =
      reading.intent == kNone || reading.intent == asked.intent || reading.tokens.size() <= 2;
  if (awaited == Awaited::kConfirmation ? !is_yes : !is_brief) return std::nullopt;
  const std::string answer = awaited == Awaited::kDetail ? turn.text : "";
  turn.text = asked.text + " " + answer;
  turn.is_confirmed = awaited == Awaited::kConfirmation;
  std::string speech =
      Handle(turn, interpreter.ReadAs(asked.intent, asked.text, answer), turn.text);
  // Asked once more, it would take whatever is said next for the answer.
  if (awaited != Awaited::kDetail || turn.context.awaited != Awaited::kDetail ||
      ++turn.context.tries < 2)
    return speech;
  return turn.Ask(Awaited::kNothing, "I still didn't get that, so I did nothing.");
}

std::string AnswerAll(Turn& turn, const Interpreter& interpreter, Awaited awaited) {
  const std::string text = turn.text;
  const std::vector<Reading> readings = interpreter.Read(text);
  if (auto answer = TakeAsAnswer(turn, interpreter, readings.front(), awaited)) return *answer;
  turn.context.tries = 0;
  const Reading& whole = readings.front();
  const bool is_unclear =
      whole.intent == kNone || (readings.size() > 1 && whole.intent.starts_with("task."));
  if (is_unclear && !whole.is_negated && IsPlainlyAChore(turn)) {
    return Guarded(turn, [&] { return DoChore(turn, whole); });
  }
  if (whole.intent == kNone && turn.context.subject == "jam" && whole.tokens.size() <= 2 &&
      whole.Says({"why"}))
    return Handle(turn, interpreter.ReadAs("jam.explain", text), text);
  if (whole.intent == "receipt.last" && turn.context.subject == "jam" && whole.Says({"how"}))
    return Handle(turn, interpreter.ReadAs("jam.summary", text), text);
  if (readings.front().intent == kNone) return NotUnderstood(turn, readings.front());
  if (readings.size() > kMaxRequests) return "That's too many things at once, so I did nothing.";
  if (readings.size() > 1) turn.text.clear();
  std::string speech;
  for (const Reading& reading : readings) {
    if (reading.intent == kNone) continue;
    const std::string said = Handle(turn, reading, readings.size() > 1 ? WordsOf(reading) : text);
    // Two reports on one morning end in the same verdict, and the later is the true one.
    const bool supersedes = reading.intent.starts_with("departure.") &&
                            readings.front().intent.starts_with("departure.") &&
                            turn.context.awaited == Awaited::kNothing &&
                            std::ranges::all_of(turn.reply.calls, &ToolUse::ok);
    speech = speech.empty() || supersedes ? said : Both(speech, said);
  }
  return speech;
}

}  // namespace

Json Turn::Use(const std::string& tool, const Json& arguments) {
  ToolUse& use = reply.calls.emplace_back(ToolUse{tool});
  const mcp::Catalog& catalog = conversations.catalog;
  Json result = catalog.Run(*catalog.FindTool(tool), *call, arguments).structured;
  use.ok = true;
  if (result.contains("receipt_id")) reply.receipt_id = TextMember(result, "receipt_id");
  if (result.contains("verdict")) reply.verdict = TextMember(result, "verdict");
  for (const Json& action : Member(result, "actions")) {
    if (TextMember(action, "status") == NameOf(State::kProposed))
      reply.plan_id = TextMember(result, "plan_id");
  }
  return result;
}

std::string Both(const std::string& first, std::string second) {
  constexpr std::string_view kDemo = "In the simulated demo";
  if (first.starts_with(kDemo) && second.starts_with(kDemo))
    second = Capitalized(second.substr(kDemo.size() + 2));
  return AsOneSentence(first) + " " + AsOneSentence(second);
}

Texts PeopleIn(const Reading& reading) {
  Texts people;
  for (const Mention& mention : reading.Mentioned("person")) people.push_back(mention.name);
  return people;
}

std::string WordsOf(const Reading& reading) {
  Texts words;
  for (const Token& token : reading.tokens) {
    words.push_back(token.word == "#time"      ? FormatTimeOfDay(token.value)
                    : token.word == "#minutes" ? Count(token.value, "minute")
                    : token.word == "#num"     ? std::to_string(token.value)
                    : token.address.empty()    ? token.word
                                               : token.address);
  }
  return fmt::format("{}", fmt::join(words, " "));
}

Reply Conversations::Say(mcp::Call& call, const std::string& text) {
  const Caller& caller = call.caller;
  const Instant now = home.desk.clock.Now();
  Turn turn{*this, &call, text,
            contexts.Get(caller.household, caller.credential_id).value_or(Context{})};
  const auto age = now - FromMillis(turn.context.at_ms);
  if (age > kContextLife) turn.context = {};
  const Awaited awaited = std::exchange(turn.context.awaited, Awaited::kNothing);
  const Interpreter interpreter(Trained(), NamesIn(caller.household));
  turn.reply.speech = Guarded(turn, [&] {
    return AnswerAll(turn, interpreter, age > kQuestionLife ? Awaited::kNothing : awaited);
  });
  turn.reply.asks = turn.context.awaited != Awaited::kNothing || turn.reply.speech.ends_with('?');
  if (turn.reply.plan_id && !turn.reply.page) turn.reply.page = "review";
  // Words are kept only while a question about them is open.
  if (turn.context.awaited == Awaited::kNothing) turn.context.text.clear();
  turn.context.last_receipt = turn.reply.receipt_id.value_or(turn.context.last_receipt);
  turn.context.offered_plan = turn.reply.plan_id.value_or("");
  turn.context.at_ms = ToMillis(now);
  contexts.Put(caller.household, caller.credential_id, turn.context);
  return turn.reply;
}

std::vector<Name> Conversations::NamesIn(const std::string& household) const {
  std::vector<Name> names =
      NamesOf(chores::Surroundings{home.spine.households.folders.List(household)});
  Texts people;
  if (const auto morning = home.departure.mornings.Current(household)) {
    const departure::Routine& routine = morning->day.routine;
    people = *routine.people;
    for (const std::string& thing : *routine.things) names.push_back({"resource", thing, thing});
    for (const departure::RoutineTask& task : *routine.tasks)
      names.push_back({"chore", task.Title(), *task.id});
  }
  for (const std::string& person : people) names.push_back({"person", person, person});
  // The rest have no id, as they have no part in the morning.
  for (const HouseholdMember& member : home.spine.households.members.List(household)) {
    if (member.role != Role::kScreen) names.push_back({"person", member.name});
  }
  for (const Contact& contact : home.desk.contacts.List(household)) {
    if (!*contact.everyone) names.push_back({"person", *contact.name});
  }
  return names;
}

}  // namespace kept::conversation

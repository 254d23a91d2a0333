// Yes, no, "which one?" and undo.

#include "conversation/turn.h"
#include "core/text.h"
#include "language/trained.h"
#include "language/words.h"

namespace kept::conversation {
namespace {

constexpr std::size_t kMaxOffered = 4;

std::vector<Waiting> AllWaiting(const Turn& turn) {
  std::vector<Waiting> waiting;
  if (!turn.call->caller.scopes.Has(Scope::kRead)) return waiting;
  for (const Plan& plan :
       turn.conversations.home.spine.ledger.PendingPlans(turn.call->caller.household)) {
    for (const Action& action : plan.actions) {
      if (action.state == State::kProposed && action.waits_for.empty())
        waiting.push_back({plan.id, action.id, action.draft.speech});
    }
  }
  return waiting;
}

// Decides `context.waiting`, as `context.intent` says.
std::string DecideChosen(Turn& turn, const std::string& pin = "") {
  const Caller& caller = turn.call->caller;
  const bool approved = turn.context.intent == "approve";
  if (approved && caller.has_pin && pin.empty())
    return turn.Ask(Awaited::kPin, "That needs a grown-up. What's the PIN?");
  std::string speech;
  for (const Waiting& one : turn.context.waiting) {
    Json arguments = {
        {"plan_id", one.plan_id}, {"action_id", one.action_id}, {"approved", approved}};
    if (!pin.empty()) arguments["pin"] = pin;
    turn.reply.plan_id.reset();
    const std::string said = turn.SpeechOnceDone("execute_approved_action", arguments);
    speech = speech.empty() || speech == said ? said : Both(speech, said);
  }
  return speech;
}

bool HasWord(const Waiting& one, const Token& said) {
  return std::ranges::count(ReadSentence(one.deed), Stem(said.word),
                            [](const Token& word) { return Stem(word.word); }) > 0;
}

// "Wait a second" and "dinner smells nice" share a word with an answer, and are none.
bool OnlyPicks(const Reading& reading, const std::vector<Waiting>& waiting) {
  return !reading.Says({"a"}) && std::ranges::all_of(reading.tokens, [&](const Token& token) {
    return Contains({"@small", "@yes"}, TheLexicon().ClassOf(token.word)) ||
           Contains({".",    "#num", "one",  "1",          "first", "second", "third",
                     "last", "both", "all",  "everything", "of",    "them",   "that",
                     "do",   "send", "only", "message",    "note",  "about",  "to"},
                    token.word) ||
           std::ranges::any_of(waiting, [&](const Waiting& one) { return HasWord(one, token); });
  });
}

// Those whose words were said, by the words that the others lack.
std::vector<Waiting> NamedIn(const Reading& reading, const std::vector<Waiting>& waiting) {
  std::vector<int> hits(waiting.size());
  for (const Token& token : reading.tokens) {
    if (TheLexicon().ClassOf(token.word) == "@small") continue;
    const auto has_it = [&](const Waiting& one) { return HasWord(one, token); };
    if (std::ranges::count_if(waiting, has_it) == 1)
      ++hits[std::ranges::find_if(waiting, has_it) - waiting.begin()];
  }
  if (std::ranges::count(hits, 0) + 1 != std::ssize(hits)) return {};
  return {waiting[std::ranges::max_element(hits) - hits.begin()]};
}

// "Okay, thanks" closes a conversation, and "ask Gran" is no yes to asking Jordan.
std::optional<std::string> UnlessItIsAYes(Turn& turn, const Reading& reading,
                                          const std::vector<Waiting>& waiting) {
  const Words said(turn.text);
  const bool is_explicit = said.HasAny(
      {"yes",      "yeah",   "yep",     "yup",    "yea",        "aye",        "sure",     "approve",
       "approved", "agree",  "agreed",  "accept", "confirm",    "confirmed",  "proceed",  "do",
       "go",       "send",   "book",    "apply",  "move",       "run",        "ask",      "tell",
       "make it",  "course", "why not", "please", "absolutely", "definitely", "certainly"});
  const bool is_assent =
      said.HasAny({"ok", "okay", "alright", "all right", "fine", "works", "sounds", "looks"}) &&
      !said.HasAny({"thanks", "thank", "cheers"});
  if (!turn.text.empty() && !is_explicit && !is_assent)
    return "Say yes when you want me to go ahead.";
  for (const std::string& person : PeopleIn(reading)) {
    const auto names_them = [&](const Waiting& one) { return Words(one.deed).Has(person); };
    if (std::ranges::none_of(waiting, names_them)) return AskInstead(turn, person);
  }
  return std::nullopt;
}

}  // namespace

std::string Answer(Turn& turn, const Reading& reading) {
  const Caller& caller = turn.call->caller;
  std::vector<Waiting> waiting = AllWaiting(turn);
  if (waiting.empty()) return "Nothing is waiting for an answer.";
  if (reading.intent == "approve") {
    if (auto other = UnlessItIsAYes(turn, reading, waiting)) return *other;
  }
  if (reading.intent == "approve" && !caller.scopes.Has(Scope::kApprove)) {
    turn.reply.plan_id = waiting.front().plan_id;
    if (caller.channel == Channel::kPhone)
      return "A yes needs its code, so that it can only mean one thing.";
    // The refusal is what has the adults asked.
    return turn.Speech("execute_approved_action", {{"plan_id", waiting.front().plan_id},
                                                   {"action_id", waiting.front().action_id},
                                                   {"approved", true}});
  }
  turn.context.intent = reading.intent;
  turn.context.waiting = waiting.size() == 1 ? waiting : NamedIn(reading, waiting);
  // A mistaken no costs nothing, so it need not ask which.
  if (turn.context.waiting.empty() && reading.intent == "decline") {
    std::ranges::copy_if(
        waiting, std::back_inserter(turn.context.waiting),
        [&](const Waiting& one) { return one.plan_id == turn.context.offered_plan; });
  }
  if (!turn.context.waiting.empty()) return DecideChosen(turn);
  waiting.resize(std::min(waiting.size(), kMaxOffered));
  turn.context.waiting = waiting;
  Texts deeds;
  for (const Waiting& one : waiting) deeds.push_back(one.deed);
  return turn.Ask(Awaited::kWhich, fmt::format("Which one: {}?", fmt::join(deeds, ", or ")));
}

std::optional<std::string> PickWaiting(Turn& turn, const Reading& reading) {
  std::vector<Waiting>& waiting = turn.context.waiting;
  if (reading.Says({"neither", "none", "not", "no", "never", "except", "but"}))
    return "All right, I'll leave them waiting.";
  if (!OnlyPicks(reading, waiting)) return std::nullopt;
  const std::string choice =
      reading.Says({"last"}) ? std::to_string(waiting.size()) : reading.Detail("choice");
  if (choice.size() == 1 && std::stoul(choice) <= waiting.size()) {
    waiting = {waiting[std::stoul(choice) - 1]};
  } else if (!reading.Says({"both", "all", "everything"})) {
    waiting = NamedIn(reading, waiting);
  }
  return waiting.empty() ? std::nullopt : std::optional(DecideChosen(turn));
}

std::optional<std::string> GivePin(Turn& turn) {
  std::string pin;
  const auto& numbers = TheLexicon().numbers;
  for (const std::string& word : Split(Words(turn.text).text(), ' ')) {
    if (word.find_first_not_of("0123456789") == word.npos) pin += word;
    if (word == "oh" || numbers.contains(word))
      pin += std::to_string(word == "oh" ? 0 : numbers.at(word));
  }
  if (pin.size() < 4) return std::nullopt;
  // A second try must be taken for a PIN too, and not for words to pass on.
  turn.context.awaited = Awaited::kPin;
  std::string speech = DecideChosen(turn, pin);
  turn.context.awaited = Awaited::kNothing;
  return speech;
}

std::string Undo(Turn& turn, const Reading& reading) {
  if (reading.Says({"tidy", "tidying", "files"}))
    return turn.Speech("run_task", {{"task", "undo the tidy"}});
  const std::string kind = reading.Says({"message", "text", "email"}) ? recovery::kMessage
                           : reading.Says({"calendar", "event"})      ? recovery::kCalendarChange
                                                                      : "";
  const std::string last = std::exchange(turn.context.last_receipt, "");
  const Json list = turn.Use("list_receipts", {{"limit", 30}});
  for (const Json& receipt : list.at("receipts")) {
    for (const Json& step : Member(receipt, "steps")) {
      const bool is_meant = kind.empty() ? TextMember(receipt, "receipt_id") == last
                                         : TextMember(step, "action") == kind;
      if (is_meant && Member(step, "can_undo") == true)
        return turn.Speech("undo_action", {{"plan_id", receipt.at("plan_id")},
                                           {"action_id", step.at("action_id")}});
    }
  }
  return kind.empty() ? turn.Speech("undo_action") : "There's nothing like that to undo.";
}

}  // namespace kept::conversation

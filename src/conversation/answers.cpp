

#include "conversation/conversation.h"
#include "core/text.h"
#include "language/trained.h"
#include "language/words.h"
#include "tools/plan_tools.h"
#include "tools/receipt_tools.h"

namespace kept::conversation {
namespace {

using language::ReadSentence;
using language::Stem;
using language::TheLexicon;
using language::Token;
using Said = std::optional<Speech>;

constexpr std::size_t kMaxOffered = 4;

// What the caller may not read is there only for a yes, which has the adults asked, and has no
// deed.
std::vector<Waiting> AllWaiting(const Spine& spine, const Caller& caller, bool is_yes) {
  std::vector<Waiting> waiting;
  if (!caller.scopes.Has(Scope::kRead)) return waiting;
  for (const Plan& plan : spine.ledger.PendingPlans(caller.household)) {
    const bool is_read = spine.MayRead(caller, plan);
    for (const Action& action : plan.actions) {
      if (action.state == State::kProposed && action.waits_for.empty() && (is_read || is_yes))
        waiting.push_back({plan.id, action.id, is_read ? spine.DeedOf(caller, action) : ""});
    }
  }
  std::ranges::stable_partition(waiting, [](const Waiting& one) { return !one.deed.empty(); });
  return waiting;
}

// Decides `context.waiting`, as `context.intent` says.
Speech DecideChosen(Turn& turn, const std::optional<std::string>& pin = {}) {
  const bool approved = turn.context.intent == "approve";
  if (approved && turn.caller().has_pin && !pin)
    return turn.Ask(awaited::kPin, "That needs a grown-up. What's the PIN?");
  Speech speech;
  for (const Waiting& one : turn.context.waiting) {
    turn.reply.plan_id.reset();
    const Speech said = turn.Use(ExecuteApprovedAction,
                                 {one.plan_id, one.action_id, approved, pin, turn.Patience()})
                            .speech;
    speech = speech->empty() || *speech == *said ? said : speech.Then(said);
  }
  return speech;
}

bool HasWord(const Waiting& one, const Token& said) {
  return std::ranges::count(ReadSentence(one.deed), Stem(said.word),
                            [](const Token& word) { return Stem(word.word); }) > 0;
}

// "Wait a second" and "dinner smells nice" share a word with an answer, and are none.
bool OnlyPicks(const Heard& reading, const std::vector<Waiting>& waiting) {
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
std::vector<Waiting> NamedIn(const Heard& reading, const std::vector<Waiting>& waiting) {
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
Said UnlessItIsAYes(const std::vector<Skill>& skills, Turn& turn, const Heard& reading,
                    const std::vector<Waiting>& waiting) {
  const Words said(reading.text);
  const bool is_explicit = said.HasAny(
      {"yes",      "yeah",   "yep",     "yup",    "yea",        "aye",        "sure",     "approve",
       "approved", "agree",  "agreed",  "accept", "confirm",    "confirmed",  "proceed",  "do",
       "go",       "send",   "book",    "apply",  "move",       "run",        "ask",      "tell",
       "make it",  "course", "why not", "please", "absolutely", "definitely", "certainly"});
  const bool is_assent =
      said.HasAny({"ok", "okay", "alright", "all right", "fine", "works", "sounds", "looks"}) &&
      !said.HasAny({"thanks", "thank", "cheers"});
  if (!is_explicit && !is_assent) return "Say yes when you want me to go ahead.";
  for (const language::Mention& mention : reading.Mentioned("person")) {
    const std::string name = turn.household.people.NameOf(mention.id);
    if (std::ranges::any_of(waiting, [&](const Waiting& one) { return Words(one.deed).Has(name); }))
      continue;
    for (const Intent* intent : AnswerersOf(skills, kAskInstead)) {
      if (auto other = intent->answer(turn, reading)) return other;
    }
    return fmt::format("Nothing that is waiting is for {}, so I did nothing.", name);
  }
  return std::nullopt;
}

Said Decide(const Spine& spine, const std::vector<Skill>& skills, Turn& turn,
            const Heard& reading) {
  const Caller& caller = turn.caller();
  std::vector<Waiting> waiting = AllWaiting(spine, caller, reading.intent == "approve");
  if (waiting.empty()) return "Nothing is waiting for an answer.";
  if (reading.intent == "approve") {
    if (auto other = UnlessItIsAYes(skills, turn, reading, waiting)) return *other;
  }
  if (reading.intent == "approve" && !caller.scopes.Has(Scope::kApprove)) {
    if (!waiting.front().deed.empty()) turn.reply.plan_id = waiting.front().plan_id;
    if (caller.channel == Channel::kPhone)
      return "A yes needs its code, so that it can only mean one thing.";
    // The refusal is what has the adults asked.
    return turn
        .Use(ExecuteApprovedAction, {waiting.front().plan_id, waiting.front().action_id, true})
        .speech;
  }
  turn.context.intent = reading.intent;
  turn.context.waiting = waiting.size() == 1 ? waiting : NamedIn(reading, waiting);
  if (turn.context.waiting.empty()) {
    std::ranges::copy_if(
        waiting, std::back_inserter(turn.context.waiting),
        [&](const Waiting& one) { return one.plan_id == turn.context.offered_plan; });
    // A mistaken no costs nothing, so only a yes must ask which of several.
    if (reading.intent == "approve" && turn.context.waiting.size() > 1) {
      std::ranges::stable_partition(
          waiting, [&](const Waiting& one) { return one.plan_id == turn.context.offered_plan; });
      turn.context.waiting.clear();
    }
  }
  if (!turn.context.waiting.empty()) return DecideChosen(turn);
  waiting.resize(std::min(waiting.size(), kMaxOffered));
  turn.context.waiting = waiting;
  Texts deeds;
  for (const Waiting& one : waiting) deeds.push_back(one.deed);
  return turn.Ask(awaited::kWhich, fmt::format("Which one: {}?", fmt::join(deeds, ", or ")));
}

Said PickWaiting(Turn& turn, const Heard& reading) {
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

Said GivePin(Turn& turn, const Heard& /*reading*/) {
  std::string pin;
  const auto& numbers = TheLexicon().numbers;
  for (const std::string& word : Split(Words(turn.text).text(), ' ')) {
    if (word.find_first_not_of("0123456789") == word.npos) pin += word;
    if (word == "oh" || numbers.contains(word))
      pin += std::to_string(word == "oh" ? 0 : numbers.at(word));
  }
  if (pin.size() < 4) return std::nullopt;
  // A second try must be taken for a PIN too, and not for words to pass on.
  turn.context.awaited = awaited::kPin;
  return turn.Ask(awaited::kNothing, DecideChosen(turn, pin));
}

// The kind of action that "the tidy" or "the message" is; empty for none.
std::string KindNamedIn(const std::vector<Skill>& skills, const Heard& heard) {
  for (const Skill& skill : skills) {
    for (const Deed& deed : skill.deeds) {
      if (std::ranges::any_of(deed.words,
                              [&](const std::string& word) { return heard.Says({word}); }))
        return deed.kind;
    }
  }
  return {};
}

Said Undo(const std::vector<Skill>& skills, Turn& turn, const Heard& heard) {
  const std::string kind = KindNamedIn(skills, heard);
  const std::string last = std::exchange(turn.context.last_receipt, "");
  const ReceiptList recent =
      kind.empty() && !last.empty() ? turn.Use(ListReceipts, {30}) : ReceiptList();
  for (const Receipt& receipt : *recent.receipts) {
    for (const Step& step : *receipt.steps) {
      if (*receipt.receipt_id == last && *step.can_undo)
        return turn.Use(UndoAction, {*receipt.plan_id, *step.action_id}).speech;
    }
  }
  return turn.Use(UndoAction, {.kind = kind}).speech;
}

Said TellLastReceipt(const std::vector<Skill>& skills, Turn& turn, const Heard& heard) {
  const std::string kind = KindNamedIn(skills, heard);
  const ReceiptList recent = turn.Use(ListReceipts, {kind.empty() ? 1 : 50});
  for (const Receipt& receipt : *recent.receipts) {
    if (!kind.empty() && std::ranges::none_of(*receipt.steps, [&](const Step& step) {
          return *step.action == kind;
        }))
      continue;
    turn.reply.receipt_id = *receipt.receipt_id;
    return *receipt.speech;
  }
  return kind.empty() ? "I haven't done anything yet." : "I have no recent receipt for that.";
}

Said TellReceipts(Turn& turn, const Heard& heard) {
  if (!heard.Says({"receipts", "receipt"})) return std::nullopt;
  turn.reply.page = "receipts";
  return turn.Use(ListReceipts).speech;
}

}  // namespace

void AddSpineTalk(Skill& skill, const Spine& spine, const std::vector<Skill>& skills) {
  const Answerer decide = std::bind_front(Decide, std::cref(spine), std::cref(skills));
  skill.intents = {{"approve", decide},
                   {"decline", decide},
                   {"undo", std::bind_front(Undo, std::cref(skills)), "", "undo the last thing"},
                   {"receipt.last", std::bind_front(TellLastReceipt, std::cref(skills)), "",
                    "hear how the last job went"},
                   {"receipt.list", TellReceipts, "", "", -1}};
  skill.questions = {{awaited::kWhich, PickWaiting}, {awaited::kPin, GivePin}};
}

}  // namespace kept::conversation

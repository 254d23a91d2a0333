#include "conversation/conversation.h"

#include "language/trained.h"

namespace kept::conversation {
namespace {

using namespace std::chrono_literals;
using language::Interpreter;
using language::kNone;

constexpr auto kQuestionLife = 5min;
constexpr auto kContextLife = 2h;
constexpr std::size_t kMaxRequests = 3;
// Below this it is not even worth a "did you mean".
constexpr float kWorthAsking = 0.35F;
constexpr const char* kNotCaught = "I didn't catch anything there that I can do.";

Speech Guarded(Turn& turn, const std::function<Speech()>& answer) {
  try {
    return answer();
  } catch (const MissingDetail& question) {
    return turn.Ask(awaited::kDetail, question.what());
  } catch (const Error& error) {
    if (!error.speech().empty()) return error.speech();
    return error.fault() == Fault::kForbidden ? "I'm not allowed to do that from here."
                                              : "I couldn't do that, so nothing has changed.";
  }
}

Speech Handle(const std::vector<Skill>& skills, Turn& turn, const Heard& heard) {
  turn.reply.heard.push_back({heard.intent, heard.slots.ToJson()});
  if (turn.context.awaited == awaited::kNothing) {
    turn.context.intent = heard.intent;
    turn.context.text = heard.text;
  }
  return Guarded(turn, [&]() -> Speech {
    for (const Intent* intent : AnswerersOf(skills, heard.intent)) {
      if (!intent->page.empty()) turn.reply.page = turn.context.subject = intent->page;
      if (auto speech = intent->answer(turn, heard)) return *speech;
    }
    return kNotCaught;
  });
}

bool TellsItAll(const std::vector<Skill>& skills, const Heard& heard) {
  return std::ranges::any_of(AnswerersOf(skills, heard.intent), &Intent::tells_it_all);
}

}  // namespace

std::vector<const Intent*> AnswerersOf(const std::vector<Skill>& skills, std::string_view intent) {
  std::vector<const Intent*> found;
  for (const Skill& skill : skills) {
    for (const Intent& one : skill.intents) {
      if (one.name.ends_with('.') ? intent.starts_with(one.name) : intent == one.name)
        found.push_back(&one);
    }
  }
  std::ranges::stable_sort(found, {}, &Intent::order);
  return found;
}

Skill Conversations::Describe() {
  const auto converse = [this](const Caller& adult, const std::string& text) {
    mcp::LocalCall call(adult, {});
    const SpokenReply reply = Say(call, text);
    return Push{.subject = "Kept", .text = reply.speech, .plan_id = reply.plan_id.value_or("")};
  };
  // The public ntfy server allows one request every five seconds, which the usual period keeps to.
  Skill skill{.name = "conversation",
              .is_core = true,
              .jobs = {{"Listening to phones",
                        [this, converse](const Household& household, const std::stop_token& stop) {
                          phones_.Listen(household.id, converse, stop);
                        }}}};
  AddSpineTalk(skill, spine_, skills_);
  skill.intents.push_back(
      {"help", [](Turn&, const Heard&) {
         return "Ask how the morning is going, tell me you're running late, start a jam, or have "
                "me back something up. \"What do I need to know?\" gives you the day.";
       }});
  return skill;
}

SpokenReply Conversations::Say(mcp::Call& call, const std::string& text) {
  const Caller& caller = call.caller;
  const Instant now = clock_.Now();
  Turn turn{catalog_, &call, households_.Get(caller.household), text,
            contexts_.Get(caller.household, caller.credential_id).value_or(TalkContext{})};
  const auto age = now - FromMillis(turn.context.at_ms);
  if (age > kContextLife) turn.context = {};
  if (age > kQuestionLife) turn.context.offered_plan.clear();
  const std::string question = std::exchange(turn.context.awaited, awaited::kNothing);
  const Interpreter interpreter(language::Trained(), NamesIn(turn.household));
  const Speech speech = Guarded(turn, [&] {
    return AnswerAll(turn, interpreter, age > kQuestionLife ? awaited::kNothing : question);
  });

  const bool needs_label = !speech.is_labelled && turn.reply.verdict != Verdict::kDeclined;
  turn.reply.speech = Labelled(caller.is_simulated && needs_label, *speech);
  if (turn.context.awaited != awaited::kNothing) turn.reply.awaits = turn.context.awaited;
  turn.reply.asks = turn.reply.awaits || speech.asks;
  if (turn.reply.plan_id && !turn.reply.page) turn.reply.page = "review";
  // Words are kept only while a question about them is open.
  if (!turn.reply.awaits) turn.context.text.clear();
  turn.context.last_receipt = turn.reply.receipt_id.value_or(turn.context.last_receipt);
  turn.context.offered_plan = turn.reply.plan_id.value_or("");
  turn.context.at_ms = ToMillis(now);
  contexts_.Put(caller.household, caller.credential_id, turn.context);
  return turn.reply;
}

Speech Conversations::AnswerAll(Turn& turn, const Interpreter& interpreter,
                                const std::string& question) const {
  std::vector<Heard> requests = interpreter.Read(turn.text);
  if (auto answer = TakeAsAnswer(turn, interpreter, requests.front(), question)) return *answer;
  turn.context.tries = 0;
  for (const Skill& skill : skills_) {
    if (const auto intent = skill.claims ? skill.claims(turn, requests) : std::nullopt)
      return Handle(skills_, turn, interpreter.ReadAs(*intent, turn.text));
  }
  if (requests.front().intent == kNone) return NotUnderstood(turn, requests.front());
  if (requests.size() > kMaxRequests) return "That's too many things at once, so I did nothing.";
  if (requests.size() == 1) requests.front().text = turn.text;
  Speech speech;
  for (const Heard& heard : requests) {
    if (heard.intent == kNone) continue;
    const Speech said = Handle(skills_, turn, heard);
    const bool supersedes = TellsItAll(skills_, heard) && TellsItAll(skills_, requests.front()) &&
                            turn.context.awaited == awaited::kNothing &&
                            std::ranges::all_of(turn.reply.calls, &ToolUse::ok);
    speech = speech->empty() || supersedes ? said : speech.Then(said);
  }
  return speech;
}

std::optional<Speech> Conversations::TakeAsAnswer(Turn& turn, const Interpreter& interpreter,
                                                  const Heard& heard,
                                                  const std::string& question) const {
  for (const Skill& skill : skills_) {
    if (skill.questions.contains(question)) return skill.questions.at(question)(turn, heard);
  }
  const bool wants_detail = question == awaited::kDetail;
  if (!wants_detail && question != awaited::kConfirmation) return std::nullopt;
  if (heard.intent == "decline" || heard.is_negated) return "All right, I'll do nothing.";
  const bool is_brief =
      heard.intent == kNone || heard.intent == turn.context.intent || heard.tokens.size() <= 2;
  if (wants_detail ? !is_brief : heard.intent != "approve") return std::nullopt;
  turn.is_confirmed = !wants_detail;
  Speech speech = Handle(
      skills_, turn,
      interpreter.ReadAs(turn.context.intent, turn.context.text, wants_detail ? turn.text : ""));
  // Asked once more, it would take whatever is said next for the answer.
  if (!wants_detail || turn.context.awaited != awaited::kDetail || ++turn.context.tries < 2)
    return speech;
  return turn.Ask(awaited::kNothing, "I still didn't get that, so I did nothing.");
}

Speech Conversations::NotUnderstood(Turn& turn, const Heard& heard) const {
  turn.reply.heard.push_back({heard.intent, heard.slots.ToJson()});
  if (heard.is_negated) return "All right, I'll do nothing.";
  for (const Intent* intent : AnswerersOf(skills_, heard.guess)) {
    if (heard.confidence < kWorthAsking || intent->meaning.empty()) continue;
    turn.context.intent = heard.guess;
    turn.context.text = turn.text;
    return turn.Ask(awaited::kConfirmation, fmt::format("Did you want to {}?", intent->meaning));
  }
  // Digits alone may be a PIN.
  const bool has_words = std::ranges::count(heard.tokens, -1, &language::Token::value) > 0;
  return (has_words ? AskTheModel(turn) : std::nullopt).value_or(kNotCaught);
}

std::vector<language::Name> Conversations::NamesIn(const Household& household) const {
  std::vector<language::Name> names;
  for (const Skill& skill : skills_) {
    if (skill.names) std::ranges::move(skill.names(household), std::back_inserter(names));
  }
  for (const Person& person : household.people) {
    if (person.role == Role::kScreen || person.is_everyone) continue;
    names.push_back({"person", person.name, person.id});
    for (const std::string& other : person.also) names.push_back({"person", other, person.id});
    for (const std::string& former : person.former) {
      if (household.people.Find(former) == nullptr) names.push_back({"person", former, person.id});
    }
  }
  return names;
}

}  // namespace kept::conversation

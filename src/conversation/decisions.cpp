// A yes or a no, which is only ever to what was just put to the speaker.

#include "conversation/conversation.h"
#include "language/reader/reader.h"
#include "language/words.h"
#include "tools/plan_tools.h"

namespace kept::conversation {
namespace {

using Said = std::optional<Speech>;

constexpr std::size_t kMaxOffered = 4;

struct Verdicts {
  bool approves = false;
  std::vector<Waiting> actions;
};
BOOST_DESCRIBE_STRUCT(Verdicts, (), (approves, actions))

Texts DeedsOf(const std::vector<Waiting>& waiting) {
  Texts deeds;
  for (const Waiting& one : waiting) deeds.push_back(one.deed);
  return deeds;
}

Speech Decide(Turn& turn, const Verdicts& verdicts, const std::optional<std::string>& pin = {}) {
  if (verdicts.approves && turn.caller().has_pin && !pin)
    return turn.Ask(awaited::kPin, "That needs a grown-up. What's the PIN?", ToJson(verdicts));
  turn.context.offered.clear();
  Speech speech;
  for (const Waiting& one : verdicts.actions) {
    Speech said = turn.Use(ExecuteApprovedAction,
                           {one.plan_id, one.action_id, verdicts.approves, pin, turn.Patience()})
                      .speech;
    if (verdicts.actions.size() == 1 && !verdicts.approves &&
        said->ends_with("Nothing was changed."))
      said = Speech::Of(fmt::format("All right, I won't {}.", one.deed), "Nothing was changed.");
    speech = *speech == *said ? said : speech.Then(said);
  }
  // What is left of the plan was not read out.
  turn.reply.plan_id.reset();
  return speech;
}

Speech AskWhich(Turn& turn, Verdicts verdicts) {
  verdicts.actions.resize(std::min(verdicts.actions.size(), kMaxOffered));
  return turn.Ask(awaited::kWhich,
                  fmt::format("Which one{}: {}?", verdicts.approves ? "" : " shall I drop",
                              fmt::join(DeedsOf(verdicts.actions), ", or ")),
                  ToJson(verdicts));
}

// With nothing just offered, what waits is read out first.
Speech PutToThem(const Spine& spine, Turn& turn, const Heard& heard) {
  const bool approves = heard.intent == "approve";
  if (approves && !heard.Has(language::Cue::kOutright)) return "All right.";
  Texts plan_ids;
  for (const Plan& plan : spine.Pending(turn.caller())) plan_ids.push_back(plan.id);
  const std::vector<Waiting> waiting = WaitingIn(spine, turn.caller(), plan_ids);
  if (waiting.empty()) return "Nothing is waiting for an answer.";
  if (waiting.size() > 1 && (!approves || turn.caller().scopes.Has(Scope::kApprove)))
    return AskWhich(turn, {approves, waiting});
  turn.reply.plan_id = waiting.front().plan_id;
  return Offering(turn.caller(), "from before, I can still " + waiting.front().deed);
}

// "Yes, ask Gran" is no yes to asking Jordan.
Said UnlessItIsForAnother(const std::vector<Skill>& skills, Turn& turn, const Heard& heard,
                          const std::vector<Waiting>& offered) {
  for (const std::string& id : heard.who) {
    const std::string name = turn.household.people.NameOf(id);
    if (std::ranges::any_of(offered, [&](const Waiting& one) { return Words(one.deed).Has(name); }))
      continue;
    for (const Intent* intent : AnswerersOf(skills, kAskInstead)) {
      if (auto other = intent->answer(turn, heard)) return other;
    }
    return fmt::format("Nothing that is waiting is for {}, so I did nothing.", name);
  }
  return std::nullopt;
}

Said YesOrNo(const Spine& spine, const std::vector<Skill>& skills, Turn& turn, const Heard& heard) {
  const Caller& caller = turn.caller();
  if (!caller.scopes.Has(Scope::kRead)) return "Nothing is waiting for an answer.";
  Verdicts verdicts{heard.intent == "approve", turn.context.offered};
  if (verdicts.approves && caller.channel == Channel::kPhone && !spine.Pending(caller).empty())
    return "A yes needs its code, so that it can only mean one thing.";
  // With nothing offered, "cancel that" is of what was just done.
  if (verdicts.actions.empty() && !verdicts.approves && !turn.context.last_receipt.empty() &&
      Words(turn.text).HasAny({"cancel", "scrap", "scratch"})) {
    for (const Intent* undo : AnswerersOf(skills, "undo")) {
      if (auto said = undo->answer(turn, heard)) return said;
    }
  }
  if (verdicts.actions.empty()) return PutToThem(spine, turn, heard);
  if (verdicts.approves) {
    if (auto other = UnlessItIsForAnother(skills, turn, heard, verdicts.actions)) return other;
  }
  // A refusal is what has the adults asked.
  if (verdicts.approves && !caller.scopes.Has(Scope::kApprove)) verdicts.actions.resize(1);
  // A plan of several actions was not read out one by one. A mistaken no costs nothing.
  const bool has_several =
      std::ranges::adjacent_find(verdicts.actions, {}, &Waiting::plan_id) != verdicts.actions.end();
  if (!verdicts.approves || !has_several) return Decide(turn, verdicts);
  const auto picked = language::Pick(turn.text, DeedsOf(verdicts.actions));
  if (picked && picked->size() == 1)
    return Decide(turn, {true, {verdicts.actions[picked->front()]}});
  return AskWhich(turn, verdicts);
}

Said PickWaiting(Turn& turn, const Heard& heard) {
  const auto asked = FromJson<Verdicts>(turn.asked);
  const auto picked = language::Pick(turn.text, DeedsOf(asked.actions));
  if (!picked) return heard.intent == "approve" ? Said(AskWhich(turn, asked)) : std::nullopt;
  Verdicts verdicts{asked.approves};
  for (const std::size_t place : *picked) verdicts.actions.push_back(asked.actions[place]);
  return picked->empty() ? "All right, I'll leave them waiting." : Decide(turn, verdicts);
}

Said GivePin(Turn& turn, const Heard& /*heard*/) {
  if (!language::MayHoldAPin(turn.text)) return std::nullopt;
  // A second try must be taken for a PIN too, and not for words to pass on.
  turn.Ask(awaited::kPin, "", turn.asked);
  return turn.Ask(awaited::kNothing,
                  Decide(turn, FromJson<Verdicts>(turn.asked), language::DigitsIn(turn.text)));
}

}  // namespace

std::vector<Waiting> WaitingIn(const Spine& spine, const Caller& caller, const Texts& plan_ids) {
  std::vector<Waiting> waiting;
  for (const std::string& id : plan_ids) {
    const Plan plan = spine.ledger.GetPlan(caller.household, id);
    for (const Action& action : plan.actions) {
      if (action.state != State::kProposed || !action.waits_for.empty()) continue;
      std::string deed = spine.DeedOf(caller, action);
      // "Remind you at six" was said to whoever asked for it.
      if (const std::size_t verb = deed.find(' ');
          plan.person_id != caller.member_id && deed.find(" you ") == verb && verb != deed.npos)
        deed.replace(verb + 1, 3, plan.proposed_by.substr(0, plan.proposed_by.find(',')));
      waiting.push_back({id, action.id, deed});
    }
  }
  return waiting;
}

void AddDecisions(Skill& skill, const Spine& spine, const std::vector<Skill>& skills) {
  const Answerer decide = std::bind_front(YesOrNo, std::cref(spine), std::cref(skills));
  skill.intents.push_back({"approve", decide, "", "say yes"});
  skill.intents.push_back({"decline", decide, "", "say no"});
  skill.questions.insert({{awaited::kWhich, PickWaiting}, {awaited::kPin, GivePin}});
}

}  // namespace kept::conversation

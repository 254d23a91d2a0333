// The standing consent to record the keyboard.

#include "jam/tools/listening_tool.h"

#include "jam/actions/actions.h"

namespace kept::jam {
namespace {

mcp::Speech HowListeningStands(const ListeningView& listening) {
  if (!*listening.on) return "I'm not listening to the keyboard.";
  if (*listening.problem)
    return "I should be listening to the keyboard, but I can't. The Jam page says why.";
  return mcp::Speech::Of(
      fmt::format("I'm listening to the keyboard, and record what's played as {}'s.",
                  **listening.player),
      listening.keyboards->empty() ? "None is plugged in now." : "");
}

const Person& PlayerOf(const Household& household, const Caller& caller, const ListenArgs& args) {
  RequireConsent(caller, true);
  if (household.id != kHomeHousehold)
    throw Error(Fault::kForbidden, "The demo cannot listen to a real keyboard.");
  const Person& player = household.people.Get(args.player->value_or(caller.member_id));
  if (!player.LivesHere())
    throw Error::In("player", "not_a_resident", "must be an adult or a child.");
  return player;
}

// A yes that comes later must not begin what has since been called off.
void WithdrawRequests(Ledger& ledger, const std::string& household) {
  for (const Plan& plan : ledger.PendingPlans(household)) {
    if (plan.actions.front().draft.kind == kJamListen)
      ledger.Withdraw(household, plan.id, "Someone has since said not to listen to the keyboard.");
  }
}

}  // namespace

Listened ListenToKeyboard(Studio& studio, mcp::Call& call, const ListenArgs& args) {
  const Household household = studio.households.Get(call.caller.household);
  const Person* player = *args.on == true ? &PlayerOf(household, call.caller, args) : nullptr;
  const auto consent = studio.keyboard.ConsentOf(household);
  const bool is_so_already = player == nullptr
                                 ? !consent && !studio.keyboard.HasLapsed(household.id)
                                 : consent && consent->player_id == player->id;
  if (*args.on == false) WithdrawRequests(studio.spine.ledger, household.id);
  Listened result;
  if (*args.on && !is_so_already)
    result.speech = result.Propose(studio, call, DraftListening(call.caller, player));
  result.listening = ListeningOf(studio, call.caller);
  if (result.speech->empty()) result.speech = HowListeningStands(*result.listening);
  return result;
}

void AddListeningTool(mcp::Catalog& catalog, Studio& studio) {
  AddTool(
      catalog,
      {.name = "listen_to_keyboard",
       .title = "Always listen to the keyboard",
       .description = "Propose that whatever is played on a MIDI keyboard at Kept's computer is "
                      "recorded, end that at once, or say how it stands.",
       .skill = kSkill,
       .any_of = {Scope::kReport, Scope::kPropose},
       .effect = mcp::Effect::kChanges,
       .reads_without_arguments = true,
       .works_offline = true},
      studio, ListenToKeyboard);
}

}  // namespace kept::jam

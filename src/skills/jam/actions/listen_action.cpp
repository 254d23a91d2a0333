#include "jam/actions/actions.h"
#include "jam/listening/keyboard.h"

namespace kept::jam {
namespace {

struct ListenTerms {
  std::optional<std::string> player_id;
  std::string asked_by;
};
BOOST_DESCRIBE_STRUCT(ListenTerms, (), (player_id, asked_by))

class ListenAction final : public ActionKind {
 public:
  ListenAction(Keyboard& keyboard, const Households& households)
      : keyboard_(keyboard), households_(households) {}

  // Whoever may be recorded may read who agreed to it.
  Audience audience() const override { return Audience::kEveryone; }

  Outcome Execute(const Action& action, const Work& /*work*/) override {
    const auto terms = FromJson<ListenTerms>(action.draft.args);
    if (!terms.player_id) {
      keyboard_.SetConsent(action.household, std::nullopt);
      return {.summary = "Stopped listening to the keyboard.",
              .speech = "I've stopped listening to the keyboard. What I recorded stays."};
    }
    const Household household = households_.Get(action.household);
    if (household.people.Find(*terms.player_id) == nullptr)
      throw Outdated("The player is no longer in the household.");
    const bool was_approved = action.approval && *action.approval->route != Route::kNotNeeded;
    keyboard_.SetConsent(household.id, Consent{*terms.player_id,
                                               was_approved ? *action.approval->by : terms.asked_by,
                                               ToMillis(household.clock)});
    return {.summary = "Noted the consent to record the keyboard.",
            .speech = "I'll record the keyboard whenever it's played."};
  }

  Finding Verify(const Action& action, Look /*look*/, const Work& /*work*/) override {
    const auto player_id = FromJson<ListenTerms>(action.draft.args).player_id;
    const auto consent = keyboard_.ConsentOf(households_.Get(action.household));
    const Keyboard::Standing standing = keyboard_.StandingOf(action.household);
    Finding finding{
        .evidence = {{"listening", standing.is_listening}, {"keyboards", standing.instruments}}};
    if ((consent ? std::optional(consent->player_id) : std::nullopt) != player_id) {
      finding.summary = finding.speech = "That consent has since been changed.";
    } else if (!player_id) {
      if (!standing.is_listening) finding.proof = Proof::kProven;
    } else if (!standing.is_listening || !standing.problem.empty()) {
      finding.summary = "The consent is noted, but the keyboard is not heard. " + standing.problem;
      finding.speech = "I have your consent, but I can't hear the keyboard. The Jam page says why.";
    } else {
      finding.proof = Proof::kProven;
      finding.not_proven = {"That notes arrive, until something is played."};
      finding.summary = standing.instruments.empty()
                            ? "Listening, though no keyboard is plugged in yet."
                            : fmt::format("Listening to {}.", JoinWords(standing.instruments, 4));
      if (standing.instruments.empty())
        finding.speech = "I'll record the keyboard whenever it's played. None is plugged in yet.";
    }
    return finding;
  }

 private:
  Keyboard& keyboard_;
  const Households& households_;
};

}  // namespace

Draft DraftListening(const Caller& caller, const Person* player) {
  Draft draft{.kind = kJamListen,
              .summary = "Stop listening to the keyboard.",
              .speech = "stop listening to the keyboard",
              .args = ToJson(ListenTerms{.asked_by = caller.member_name}),
              .preview = {{"on", player != nullptr}},
              .needs_approval = false,
              .claims = {"/keyboard"},
              .is_report = player == nullptr};
  if (player == nullptr) return draft;
  draft.speech = fmt::format("record the keyboard whenever it's played, as {}'s", player->name);
  draft.summary = fmt::format(
      "Record whatever is played on a keyboard at Kept's computer, as {}'s, until someone stops "
      "it.",
      player->name);
  draft.args["player_id"] = player->id;
  draft.preview["player"] = player->name;
  draft.needs_approval = !caller.IsAdult() || !caller.IsInPerson();
  return draft;
}

std::shared_ptr<ActionKind> MakeListenAction(Keyboard& keyboard, const Households& households) {
  return std::make_shared<ListenAction>(keyboard, households);
}

}  // namespace kept::jam

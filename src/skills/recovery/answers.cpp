#include "recovery/answers.h"

#include "core/crypto.h"
#include "core/log.h"

namespace kept::recovery {
namespace {

using connectors::Reply;

Finding FindingOf(const Ask& ask, const std::string& name, const std::string& title,
                  bool is_spare) {
  Finding finding{.evidence = {{"answer", NameOf(ask.answer)}},
                  .not_proven = {"The handover. Only someone who was there can report that."}};
  if (!ask.IsAnswered()) {
    finding.summary =
        fmt::format("Asked {}, {}; {}.", name,
                    ask.answer == Reply::kUnclear ? "the reply is no clear yes or no" : "no answer",
                    ask.stood_down ? "no longer needed" : "pickup not covered");
    finding.speech =
        fmt::format("I've asked {}, and have no yes. {}", name,
                    ask.stood_down ? "They're no longer needed." : title + " isn't covered.");
    return finding;
  }
  const bool yes = ask.answer == Reply::kYes;
  finding.evidence["heard"] = ask.heard;
  finding.summary = fmt::format("{} answered \"{}\" ({}).{}", name, yes ? "I'll do it" : "I can't",
                                ask.heard, yes ? " That doesn't prove the handover." : "");
  finding.speech =
      yes ? fmt::format("{} has said yes to {}. That doesn't prove the handover.", name, title)
          : fmt::format("{} can't do it, so {} isn't covered.", name, title);
  if (yes && is_spare) {
    finding.evidence["stood_down"] = true;
    finding.speech = fmt::format("{} said yes, but is no longer needed.", name);
  }
  return finding;
}

}  // namespace

Proof ProofOf(const Ask& ask, Minute due, Minute now) {
  if (ask.answer == Reply::kNo) return Proof::kRefuted;
  if (ask.answer == Reply::kYes) return ask.is_second_hand ? Proof::kUnproven : Proof::kProven;
  return ask.stood_down || now > due + kListenAfterDueMinutes ? Proof::kUnproven : Proof::kWaiting;
}

void Answers::Expect(const Action& action, const Contact& to, connectors::Message& message) {
  const MessageTerms terms = MessageOf(action);
  message.reply_code = RandomHex(10);
  if (settings_.IsPublic())
    message.reply_link = fmt::format("{}/answer/{}", settings_.BaseUrl(), message.reply_code);
  records_.AddAsk(action.household,
                  {terms.event_id, terms.title, terms.place, terms.lapses_at, terms.situation},
                  {to.id(), *to.via, *to.address, message.reply_code, action.plan_id, action.id,
                   scenes_.HouseholdOf(action.household).Now()});
}

void Answers::Listen(const std::string& household, const Ask& ask, bool is_verifying,
                     const std::stop_token& stop) {
  if (ask.answer == Reply::kNo || !services_.Obstacle(household, ask.via).empty()) return;
  try {
    const auto messenger = services_.OpenMessenger(household, ask.via);
    const connectors::Abilities can = messenger->abilities();
    if (!can.hears_answers || (can.answers_when_verified && !is_verifying)) return;
    records_.NoteAnswer(
        household, ask.action_id,
        messenger->Listen({.id = ask.action_id, .address = ask.address, .reply_code = ask.code},
                          stop),
        can.heard);
  } catch (const Error& error) {
    Log(Severity::kWarning, "Replies could not be read. {}", error.what());
  }
}

Finding Answers::To(const Action& action, const std::stop_token& stop) {
  const MessageTerms terms = MessageOf(action);
  const Household household = scenes_.HouseholdOf(action.household);
  Cover cover;
  const auto stored = [&] {
    return (cover = records_.GetCover(household.id, terms.event_id).value_or(Cover{}))
        .FindAsk(action.id);
  };
  if (const Ask* open = stored();
      open != nullptr && household.Now() <= terms.lapses_at + kListenAfterDueMinutes)
    Listen(household.id, *open, true, stop);
  const Ask* ask = stored();
  if (ask == nullptr) {
    // The question is long over, and what was heard then stands.
    Finding last = action.finding.value_or(Finding{});
    if (last.proof == Proof::kWaiting) last.proof = Proof::kUnproven;
    last.speech = "That question is closed. The receipt has what was heard.";
    return last;
  }
  const std::string name = household.people.NameOf(ask->contact);
  Finding finding =
      FindingOf(*ask, name, terms.title, ask->stood_down || cover.CoveredBy() != ask->contact);
  finding.proof = ProofOf(*ask, terms.lapses_at, household.Now());
  const connectors::Abilities can = services_.AbilitiesOf(household.id, ask->via);
  if (finding.proof == Proof::kWaiting && !can.hears_answers &&
      (can.is_by_hand || !settings_.IsPublic())) {
    finding.summary += " Kept cannot hear their reply, so tell it what they say.";
    finding.speech =
        fmt::format("{} isn't covered yet. I can't hear {}'s reply, so tell me what they say.",
                    terms.title, name);
  }
  return finding;
}

std::optional<Question> Answers::FollowLink(const std::string& household, std::string_view code,
                                            std::optional<bool> agrees) {
  for (const Cover& cover : records_.Covers(household)) {
    const auto ask = std::ranges::find_if(
        cover.asks, [&](const Ask& one) { return EqualInConstantTime(one.code, code); });
    if (ask == cover.asks.end()) continue;
    const Household asker = scenes_.HouseholdOf(household);
    if (asker.Now() > cover.due + kListenAfterDueMinutes || asker.people.WasRemoved(ask->contact))
      continue;
    if (ask->IsAnswered())
      return Question{
          "This link has been used. If something has changed, please tell the family yourself."};
    if (agrees)
      records_.NoteAnswer(household, ask->action_id, *agrees ? Reply::kYes : Reply::kNo, "by link");
    if (ask->stood_down || cover.called_off || !cover.CoveredBy().empty())
      return Question{
          fmt::format("{} is covered now, so there's no need to go. Thank you!", cover.title)};
    if (agrees)
      return Question{*agrees ? "Thank you. The family can see that you'll do it."
                              : "Thank you for saying. The family can see that you can't."};
    return Question{MessageOf(ledger_.GetPlan(household, ask->plan_id).Find(ask->action_id)).text,
                    true};
  }
  return std::nullopt;
}

}  // namespace kept::recovery

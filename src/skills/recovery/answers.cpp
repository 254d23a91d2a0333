#include "recovery/answers.h"

#include "core/crypto.h"
#include "core/log.h"

namespace kept::recovery {
namespace {

using connectors::Reply;
using connectors::Via;

bool CanHear(const Desk& desk, const std::string& household, Via via) {
  if (household == kDemoHousehold || via == Via::kNtfy) return true;
  return via != Via::kSms &&
         (desk.spine.households.settings.IsPublic() ||
          (via == Via::kEmail && desk.services.Find(household, connectors::Kind::kImap)));
}

Finding FindingOf(const Ask& ask, const MessageTerms& terms, Proof proof, bool is_spare) {
  Finding finding{.proof = proof,
                  .evidence = {{"answer", NameOf(ask.answer)}},
                  .not_proven = {"The handover. Only someone who was there can report that."}};
  if (ask.IsAnswered()) {
    const bool yes = ask.answer == Reply::kYes;
    finding.evidence["heard"] = ask.heard;
    finding.summary =
        fmt::format("{} answered \"{}\" ({}).{}", ask.contact, yes ? "I'll do it" : "I can't",
                    ask.heard, yes ? " That doesn't prove the handover." : "");
    finding.speech =
        yes ? fmt::format("{} has said yes to {}. That doesn't prove the handover.", ask.contact,
                          terms.title)
            : fmt::format("{} can't do it, so {} isn't covered.", ask.contact, terms.title);
    if (yes && is_spare) {
      finding.evidence["stood_down"] = true;
      finding.speech = fmt::format("{} said yes, but is no longer needed.", ask.contact);
    }
    return finding;
  }
  const std::string_view heard =
      ask.answer == Reply::kUnclear ? "the reply is no clear yes or no" : "no answer";
  finding.summary = fmt::format("Asked {}, {}; {}.", ask.contact, heard,
                                ask.stood_down ? "no longer needed" : "pickup not covered");
  finding.speech =
      fmt::format("I've asked {}, and have no yes. {}", ask.contact,
                  ask.stood_down ? "They're no longer needed." : terms.title + " isn't covered.");
  return finding;
}

}  // namespace

std::optional<Ask> FindAsk(const Desk& desk, const std::string& household,
                           const std::string& event_id, const std::string& action_id) {
  auto cover = desk.records.GetCover(household, event_id);
  const Ask* ask = cover ? cover->FindAsk(action_id) : nullptr;
  return ask != nullptr ? std::optional(*ask) : std::nullopt;
}

void NoteAnswer(Desk& desk, const std::string& household, const std::string& event_id,
                const std::string& action_id, Reply answer, const std::string& heard,
                bool second_hand) {
  bool changed = false;
  desk.records.UpdateCover(household, event_id, [&](Cover& cover) {
    return changed = cover.Note(action_id, answer, heard, second_hand);
  });
  if (changed) desk.follow_up();
}

void MarkStoodDown(Desk& desk, const std::string& household, const std::string& event_id,
                   const std::string& contact) {
  desk.records.UpdateCover(household, event_id, [&](Cover& cover) {
    for (Ask& ask : cover.asks) ask.stood_down |= ask.contact == contact;
    if (cover.covered_by == contact) cover.covered_by.clear();
    return true;
  });
}

void Listen(Desk& desk, const std::string& household, const std::string& event_id, const Ask& ask,
            const std::stop_token& stop) {
  const bool demo = household == kDemoHousehold;
  if (ask.answer == Reply::kNo || (ask.via == Via::kSms && !demo) ||
      !desk.services.Obstacle(household, ask.via).empty())
    return;
  try {
    const Reply reply =
        desk.services.OpenMessenger(household, ask.via)
            ->Listen({.id = ask.action_id, .address = ask.address, .reply_code = ask.code}, stop);
    NoteAnswer(desk, household, event_id, ask.action_id, reply,
               demo                     ? "simulated"
               : ask.via == Via::kEmail ? "by mail"
                                        : "by ntfy");
  } catch (const Error& error) {
    Log(Severity::kWarning, "Replies could not be read. {}", error.what());
  }
}

Proof ProofOf(const Ask& ask, Minute due, Minute now) {
  if (ask.answer == Reply::kNo) return Proof::kRefuted;
  if (ask.answer == Reply::kYes) return ask.is_second_hand ? Proof::kUnproven : Proof::kProven;
  return ask.stood_down || now > due + kListenAfterDueMinutes ? Proof::kUnproven : Proof::kWaiting;
}

Finding AnswerTo(Desk& desk, const Action& action, const MessageTerms& terms,
                 const std::stop_token& stop) {
  const Minute now = desk.Now(action.household);
  auto ask = FindAsk(desk, action.household, terms.event_id, action.id);
  if (ask && now <= terms.lapses_at + kListenAfterDueMinutes) {
    Listen(desk, action.household, terms.event_id, *ask, stop);
    ask = FindAsk(desk, action.household, terms.event_id, action.id);
  }
  if (ask) {
    const auto cover = desk.records.GetCover(action.household, terms.event_id);
    const bool is_spare = ask->stood_down || (cover && cover->covered_by != ask->contact);
    Finding finding = FindingOf(*ask, terms, ProofOf(*ask, terms.lapses_at, now), is_spare);
    if (finding.proof == Proof::kWaiting && !CanHear(desk, action.household, ask->via)) {
      finding.summary += " Kept cannot hear their reply, so tell it what they say.";
      finding.speech =
          fmt::format("{} isn't covered yet. I can't hear {}'s reply, so tell me what they say.",
                      terms.title, ask->contact);
    }
    return finding;
  }
  // The question is long over, and what was heard then stands.
  Finding last = action.finding.value_or(Finding{});
  if (last.proof == Proof::kWaiting) last.proof = Proof::kUnproven;
  last.speech = "That question is closed. The receipt has what was heard.";
  return last;
}

std::optional<Question> FollowLink(Desk& desk, std::string_view code, std::optional<bool> agrees) {
  const std::string home(kHomeHousehold);
  for (const Cover& cover : desk.records.Covers(home)) {
    const auto ask = std::ranges::find_if(
        cover.asks, [&](const Ask& one) { return EqualInConstantTime(one.code, code); });
    if (ask == cover.asks.end() || desk.Now(home) > cover.due + kListenAfterDueMinutes) continue;
    if (ask->IsAnswered())
      return Question{
          "This link has been used. If something has changed, please tell the family yourself."};
    const bool needless = ask->stood_down || cover.called_off || !cover.covered_by.empty();
    if (agrees)
      NoteAnswer(desk, home, cover.event_id, ask->action_id, *agrees ? Reply::kYes : Reply::kNo,
                 "by link");
    if (needless)
      return Question{
          fmt::format("{} is covered now, so there's no need to go. Thank you!", cover.title)};
    if (agrees)
      return Question{*agrees ? "Thank you. The family can see that you'll do it."
                              : "Thank you for saying. The family can see that you can't."};
    return Question{
        MessageOf(desk.spine.ledger.GetPlan(home, ask->plan_id).Find(ask->action_id)).text, true};
  }
  return std::nullopt;
}

}  // namespace kept::recovery

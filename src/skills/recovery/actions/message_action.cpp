#include "recovery/actions/message_action.h"

#include "connectors/transfer.h"
#include "core/crypto.h"
#include "core/text.h"
#include "recovery/actions/booking_action.h"
#include "recovery/answers.h"

namespace kept::recovery {
namespace {

using connectors::Reply;
using connectors::Via;

// A correction or a second try is of some use for this long.
constexpr int kLateNoteMinutes = 120;

std::string_view CarrierName(Via via) {
  return via == Via::kEmail  ? "the mail server"
         : via == Via::kNtfy ? "the ntfy server"
                             : "Home Assistant";
}

class MessageAction final : public ActionKind {
 public:
  explicit MessageAction(Desk& desk) : desk_(desk) {}

  std::string Revision(const Action& action) override {
    const MessageTerms terms = MessageOf(action);
    desk_.RequireInTime(action.household, terms.lapses_at);
    const auto cover = terms.purpose == Purpose::kAsk
                           ? desk_.records.GetCover(action.household, terms.event_id)
                           : std::nullopt;
    if (cover && !cover->called_off) {
      if (!cover->covered_by.empty())
        throw Error(Fault::kConflict, "{} has already said yes.", cover->covered_by);
      if (std::ranges::count(cover->asks, terms.contact, &Ask::contact) > 0)
        throw Error(Fault::kConflict, "{} has already been asked.", terms.contact);
    }
    if (terms.purpose == Purpose::kTell) RequireStillTrue(action, terms);
    return desk_.contacts.Get(action.household, terms.contact).Fingerprint();
  }

  void RequireStillTrue(const Action& note, const MessageTerms& terms) const {
    for (const Action& other : desk_.spine.ledger.GetPlan(note.household, note.plan_id).actions) {
      if (other.draft.kind == kBooking && other.state == State::kFailed &&
          Words(terms.text).Has(BookingOf(other).provider))
        throw Error(Fault::kConflict, "The booking that it tells of has failed.");
    }
  }

  Outcome Execute(const Action& action, const Work& work) override {
    const MessageTerms terms = MessageOf(action);
    const Contact to = desk_.contacts.Get(action.household, terms.contact);
    desk_.services.RequireOnline(action.household, connectors::Service::kMessages);
    connectors::Message message = Composed(action, terms, to);
    if (terms.purpose == Purpose::kAsk) OpenQuestion(action, terms, to, message);
    Outcome outcome{.summary = "Ready to send from your own phone.",
                    .speech = "The text is ready for your phone.",
                    .can_undo = terms.purpose != Purpose::kStandDown && !action.draft.follows};
    try {
      if (!IsByHand(action, to)) Send(action, to, message, work, outcome);
    } catch (const connectors::NoAnswer& silence) {
      if (silence.may_have_arrived) return Recall(action).value_or(Survey(action));
      NeverAsked(action, terms);
      throw;
    } catch (const Error&) {
      NeverAsked(action, terms);
      throw;
    }
    if (terms.purpose == Purpose::kStandDown)
      MarkStoodDown(desk_, action.household, terms.event_id, terms.contact);
    return outcome;
  }

  std::optional<Outcome> Recall(const Action& action) override {
    const MessageTerms terms = MessageOf(action);
    Outcome outcome = Survey(action);
    outcome.ending = Ending::kCompleted;
    outcome.can_finish = false;
    try {
      if (Holds(action, terms, {}) == true) {
        outcome.summary = fmt::format(
            "The answer was lost, but the server shows the message to {}.", terms.contact);
        outcome.evidence = Json::object();
        return outcome;
      }
    } catch (const Error&) {
      outcome.summary += " The server could not be asked.";
    }
    // A question that may have gone can still be answered.
    const bool is_open = terms.purpose == Purpose::kAsk &&
                         FindAsk(desk_, action.household, terms.event_id, action.id);
    return is_open ? std::optional(outcome) : std::nullopt;
  }

  Outcome Survey(const Action& action) override {
    const std::string contact = MessageOf(action).contact;
    return {
        .ending = Ending::kInterrupted,
        .summary = fmt::format(
            "The message to {} may have been sent. Kept does not send it again unasked.", contact),
        .speech = fmt::format(
            "The message to {} may have been sent; I can't tell. I won't repeat it unless you ask.",
            contact),
        .evidence = {{"may_have_been_sent", true}},
        .can_finish = true};
  }

  Finding Verify(const Action& action, Look /*look*/, const Work& work) override {
    const MessageTerms terms = MessageOf(action);
    if (action.household == kDemoHousehold) desk_.services.simulation().AllowReadBack();
    Finding finding = terms.purpose == Purpose::kAsk ? AnswerTo(desk_, action, terms, work.stop)
                                                     : Delivery(action, terms, work);
    if (terms.purpose == Purpose::kAsk && finding.proof == Proof::kWaiting)
      finding.summary += " " + action.outcome->summary;
    finding.speech = Said(action.household, finding.speech);
    return finding;
  }

  bool ChecksDeclines() const override { return true; }

  bool LeftNoTrace(const Action& action, const Work& work) override {
    const MessageTerms terms = MessageOf(action);
    return !FindAsk(desk_, action.household, terms.event_id, action.id) &&
           Holds(action, terms, work.stop) != true;
  }

  std::optional<Draft> Undo(const Action& action) override {
    MessageTerms terms = MessageOf(action);
    terms.purpose = terms.purpose == Purpose::kAsk ? Purpose::kStandDown : Purpose::kTell;
    terms.subject = "Correction: " + terms.subject;
    terms.text = fmt::format("Please ignore the last message, which said: \"{}\"", terms.text);
    Draft correction = Again(action, terms);
    correction.speech =
        fmt::format("send {} a correction, as a message can't be taken back", terms.contact);
    return correction;
  }

  std::optional<Draft> Finish(const Action& action) override {
    return Again(action, MessageOf(action));
  }

 private:
  static bool IsByHand(const Action& action, const Contact& to) {
    return *to.via == Via::kSms && action.household != kDemoHousehold;
  }

  static connectors::Message Composed(const Action& action, const MessageTerms& terms,
                                      const Contact& to) {
    return {.id = action.id,
            .address = *to.address,
            .subject = terms.subject,
            .text = terms.text,
            .urgent = terms.purpose == Purpose::kAsk};
  }

  Draft Again(const Action& action, MessageTerms terms) const {
    terms.lapses_at =
        std::max(terms.lapses_at, desk_.Now(action.household) +
                                      (terms.purpose == Purpose::kAsk ? 0 : kLateNoteMinutes));
    return DraftMessage(desk_.contacts.Get(action.household, terms.contact), terms);
  }

  // Stored before it is sent, so that an answer counts whatever happens next.
  void OpenQuestion(const Action& action, const MessageTerms& terms, const Contact& to,
                    connectors::Message& message) {
    message.reply_code = RandomHex(10);
    const Settings& settings = desk_.spine.households.settings;
    if (settings.IsPublic())
      message.reply_link = fmt::format("{}/answer/{}", settings.BaseUrl(), message.reply_code);
    const Ask ask{terms.contact,
                  *to.via,
                  *to.address,
                  message.reply_code,
                  action.plan_id,
                  action.id,
                  desk_.Now(action.household)};
    desk_.records.UpdateCover(action.household, terms.event_id, [&](Cover& cover) {
      if (cover.asks.empty() || cover.called_off)
        cover = {terms.event_id, terms.title, terms.place};
      cover.due = terms.lapses_at;
      cover.situation = terms.situation;
      cover.asks.push_back(ask);
      return true;
    });
  }

  void NeverAsked(const Action& action, const MessageTerms& terms) {
    if (terms.purpose == Purpose::kAsk)
      NoteAnswer(desk_, action.household, terms.event_id, action.id, Reply::kNo, kNeverSent);
  }

  void Send(const Action& action, const Contact& to, const connectors::Message& message,
            const Work& work, Outcome& outcome) {
    const bool demo = action.household == kDemoHousehold;
    const std::string_view carrier = demo ? "the simulated outbox" : CarrierName(*to.via);
    std::string mark;
    desk_.services.UseMessenger(action.household, *to.via, [&](connectors::Messenger& messenger) {
      mark = messenger.Send(message, work.stop);
    });
    outcome.summary = fmt::format("The message to {} was accepted by {}.", *to.name, carrier);
    outcome.speech = Said(action.household, fmt::format("The message to {} is sent.", *to.name));
    outcome.evidence = {{"accepted_by", carrier}};
    if (!mark.empty()) outcome.evidence["state_before"] = mark;
    if (demo) outcome.evidence["simulated"] = true;
  }

  std::optional<bool> Holds(const Action& action, const MessageTerms& terms,
                            const std::stop_token& stop) {
    const Contact to = desk_.contacts.Get(action.household, terms.contact);
    if (IsByHand(action, to) || !desk_.services.Obstacle(action.household, *to.via).empty())
      return std::nullopt;
    const std::string mark =
        action.outcome ? TextMember(action.outcome->evidence, "state_before") : "";
    return desk_.services.OpenMessenger(action.household, *to.via)
        ->Holds(Composed(action, terms, to), mark, stop);
  }

  Finding Delivery(const Action& action, const MessageTerms& terms, const Work& work) {
    Finding finding{
        .summary = action.outcome->summary,
        .speech = fmt::format("The message to {} is sent. I can't tell whether they've read it.",
                              terms.contact),
        .not_proven = {fmt::format("That it reached {}, or was read.", terms.contact)}};
    if (action.household != kDemoHousehold &&
        TextMember(action.draft.preview, "via") == NameOf(Via::kSms)) {
      const auto word = desk_.records.GetWord(action.household, action.id);
      finding.proof = !word ? Proof::kWaiting : word->done ? Proof::kUnproven : Proof::kRefuted;
      if (word)
        finding.summary = fmt::format("{} said that the text to {} was {}.", word->by,
                                      terms.contact, word->done ? "sent" : "not sent");
      finding.speech = word ? finding.summary : action.outcome->speech;
      return finding;
    }
    const std::optional<bool> held = Holds(action, terms, work.stop);
    if (!held) return finding;
    finding.evidence = {{"read_back", *held}};
    finding.summary += *held ? " It was read back from there." : " Nothing there shows it now.";
    if (*held && action.household == kDemoHousehold) {
      finding.proof = Proof::kProven;
      finding.speech =
          fmt::format("The message to {} is in the outbox, and I've read it back.", terms.contact);
    }
    return finding;
  }

  Desk& desk_;
};

}  // namespace

std::string AsErrand(const std::string& title) {
  const bool is_errand = Contains({"pick", "collect", "get", "fetch", "take", "drive", "drop"},
                                  FoldCase(title.substr(0, title.find(' '))));
  return is_errand ? Uncapitalized(title) : "do " + title;
}

Draft DraftMessage(const Contact& to, MessageTerms terms) {
  terms.contact = *to.name;
  const std::string deed =
      terms.purpose == Purpose::kAsk ? fmt::format("ask {} to {}", *to.name, AsErrand(terms.title))
      : terms.purpose == Purpose::kTell ? fmt::format("tell {}", *to.name)
                                        : fmt::format("stand {} down", *to.name);
  Json preview = {{"purpose", NameOf(terms.purpose)},
                  {"to", *to.name},
                  {"address", to.ShownAddress()},
                  {"via", NameOf(*to.via)},
                  {"text", terms.text}};
  if (*to.via == Via::kSms) {
    preview["link"] = SmsLink(*to.address, terms.text);
  } else {
    preview["subject"] = terms.subject;
    if (terms.purpose == Purpose::kAsk)
      preview["adds"] =
          "Kept adds a way to answer \"I'll do it\" or \"I can't\", where one is set up.";
  }
  return {
      .kind = kMessage,
      .summary = fmt::format("{} ({}): \"{}\"", Capitalized(deed), to.ShownAddress(), terms.text),
      .speech = deed,
      .args = ToJson(terms),
      .preview = preview,
      .revision = to.Fingerprint(),
      .claims = {"messages/" + to.Fingerprint()}};
}

Draft DraftStandDown(const Contact& to, const Cover& cover) {
  Draft draft = DraftMessage(
      to, {.purpose = Purpose::kStandDown,
           .subject = fmt::format("{} is covered", cover.title),
           .text = fmt::format("Hi {}. {} is covered now, so there's no need to go. Thank you!",
                               *to.name, cover.title),
           .lapses_at = cover.due + kLateNoteMinutes,
           .event_id = cover.event_id,
           .title = cover.title});
  draft.rule = FallbackRule(to);
  return draft;
}

MessageTerms MessageOf(const Action& action) { return FromJson<MessageTerms>(action.draft.args); }

RuleTerms FallbackRule(const Contact& contact) {
  return {"fallback " + contact.Fingerprint(),
          fmt::format("Ask {} ({}) for a pickup when the one asked before can't or doesn't answer, "
                      "and tell them when it is covered.",
                      *contact.name, contact.ShownAddress())};
}

std::shared_ptr<ActionKind> MakeMessageAction(Desk& desk) {
  return std::make_shared<MessageAction>(desk);
}

}  // namespace kept::recovery

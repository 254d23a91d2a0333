#include "recovery/actions/message_action.h"

#include "connectors/transfer.h"
#include "core/text.h"
#include "recovery/actions/booking_action.h"
#include "recovery/cover/answers.h"
#include "recovery/cover/requests.h"
#include "recovery/wording/wording.h"
#include "week/engine/duties.h"

namespace kept::recovery {
namespace {

// A correction or a second try is of some use for this long.
constexpr int kLateNoteMinutes = 120;

Draft Again(const Household& household, const Contact& to, MessageTerms terms) {
  terms.lapses_at = std::max(
      terms.lapses_at, household.Now() + (terms.purpose == Purpose::kAsk ? 0 : kLateNoteMinutes));
  return DraftMessage(to, terms);
}

class MessageAction final : public ActionKind {
 public:
  MessageAction(const Scenes& scenes, const Records& records, week::Facts& facts, Answers& answers,
                const Contacts& contacts, connectors::Services& services, const Ledger& ledger)
      : scenes_(scenes),
        records_(records),
        facts_(facts),
        answers_(answers),
        contacts_(contacts),
        services_(services),
        ledger_(ledger) {}

  std::string Revision(const Action& action) override {
    const MessageTerms terms = MessageOf(action);
    RequireInTime(scenes_.HouseholdOf(action.household), terms.lapses_at);
    if (terms.purpose == Purpose::kAsk) RequireStillToAsk(action, terms);
    if (terms.purpose == Purpose::kStandDown && !action.draft.follows) RequireSpare(action, terms);
    if (terms.tells_of || terms.tells_of_moves) RequireStillTrue(action, terms);
    return contacts_.Get(action.household, terms.contact).fingerprint;
  }

  Outcome Execute(const Action& action, const Work& work) override {
    const MessageTerms terms = MessageOf(action);
    const Contact to = contacts_.Get(action.household, terms.contact);
    services_.RequireOnline(action.household, connectors::Service::kMessages);
    connectors::Message message = Composed(action, terms, to);
    // Stored first, so that after a crash nobody is counted on who may have been told not to go.
    if (terms.purpose == Purpose::kAsk) answers_.Expect(action, to, message);
    if (terms.purpose == Purpose::kStandDown) Note(action, week::Happened::kStoodDown);
    Outcome outcome{.summary = "Ready to send from your own phone.",
                    .speech = "The text is ready for your phone.",
                    .can_undo = terms.purpose != Purpose::kStandDown && !action.draft.follows};
    try {
      if (!services_.AbilitiesOf(action.household, *to.via).is_by_hand)
        Send(action, to, message, work, outcome);
    } catch (const connectors::NoAnswer& silence) {
      if (silence.may_have_arrived) return Recall(action).value_or(Survey(action));
      return NotSent(action, silence);
    } catch (const Error& error) {
      return NotSent(action, error);
    }
    return outcome;
  }

  std::optional<Outcome> Recall(const Action& action) override {
    const MessageTerms terms = MessageOf(action);
    Outcome outcome = Survey(action);
    outcome.ending = Ending::kCompleted;
    outcome.can_finish = false;
    try {
      if (Holds(action, terms, {}) == true) {
        outcome.summary =
            fmt::format("The answer was lost, but the server shows the message to {}.",
                        NameFor(action, terms.contact));
        outcome.evidence = Json::object();
        return outcome;
      }
    } catch (const Error&) {
      outcome.summary += " The server could not be asked.";
    }
    // A question that may have gone can still be answered.
    return IsAsked(action) ? std::optional(outcome) : std::nullopt;
  }

  Outcome Survey(const Action& action) override {
    const std::string contact = NameFor(action, MessageOf(action).contact);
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
    if (const auto link = services_.LinkFor(action.household, ViaOf(action)))
      link->connector->messenger(*link)->BeginReadBack();
    Finding finding = terms.purpose == Purpose::kAsk ? answers_.To(action, work.stop)
                                                     : Delivery(action, terms, work);
    if (terms.purpose == Purpose::kAsk && finding.proof == Proof::kWaiting)
      finding.summary += " " + action.outcome->summary;

    return finding;
  }

  bool ChecksDeclines() const override { return true; }

  bool LeftNoTrace(const Action& action, const Work& work) override {
    return !IsAsked(action) && Holds(action, MessageOf(action), work.stop) != true;
  }

  std::optional<Draft> Undo(const Action& action) override {
    const MessageTerms terms = MessageOf(action);
    return DraftCorrection(scenes_.HouseholdOf(action.household),
                           contacts_.Get(action.household, terms.contact), terms);
  }

  std::optional<Draft> Finish(const Action& action) override {
    const MessageTerms terms = MessageOf(action);
    return Again(scenes_.HouseholdOf(action.household),
                 contacts_.Get(action.household, terms.contact), terms);
  }

 private:
  static std::string ViaOf(const Action& action) { return TextMember(action.draft.preview, "via"); }

  std::string NameFor(const Action& action, const std::string& person_id) const {
    return scenes_.HouseholdOf(action.household).people.NameOf(person_id);
  }

  bool IsAsked(const Action& action) const {
    return week::CoverOf(facts_.OfRun(action.household, MessageOf(action).event_id))
               .Find(action.id) != nullptr;
  }

  void Note(const Action& action, week::Happened what) {
    const MessageTerms terms = MessageOf(action);
    facts_.Add(action.household, {terms.event_id, what, terms.contact, action.id,
                                  scenes_.HouseholdOf(action.household).Now()});
  }

  Outcome NotSent(const Action& action, const Error& error) {
    if (MessageOf(action).purpose != Purpose::kTell) Note(action, week::Happened::kNotSent);
    Outcome outcome = FailureOf(error);
    outcome.summary = "Not sent. " + outcome.summary;
    outcome.speech = fmt::format("The message to {} was not sent. I can send it again.",
                                 NameFor(action, MessageOf(action).contact));
    outcome.can_finish = true;
    return outcome;
  }

  void RequireStillToAsk(const Action& action, const MessageTerms& terms) const {
    const week::Followed followed =
        scenes_.pictures.Follow(scenes_.HouseholdOf(action.household), terms.event_id);
    const week::Cover& cover = followed.cover;
    // While the calendar is switched offline, nothing is known to have changed.
    const bool is_seen = !services_.IsOffline(action.household, connectors::Service::kCalendar);
    if (is_seen && (!cover.terms || (terms.asks_for && terms.asks_for != cover.terms)))
      throw Error(Fault::kConflict, "That run has moved, or is off.");
    const week::Ask* on = cover.Current(cover.on);
    const bool is_in_trouble =
        followed.run != nullptr &&
        (followed.run->is_delayed || followed.picture->ProblemOf(*followed.run) != nullptr) &&
        followed.run->ChanceOf(cover.on) != nullptr;
    if (on != nullptr && !is_in_trouble &&
        (!on->is_assignment ||
         on->at >= MinuteOf(ledger_.GetPlan(action.household, action.plan_id).proposed_at) ||
         cover.on == terms.contact))
      throw Error(Fault::kConflict, "{} has already said yes.", NameFor(action, cover.on)).Plain();
    if (const week::Ask* asked = cover.Current(terms.contact);
        asked != nullptr && cover.Awaits(*asked))
      throw Error(Fault::kConflict, "{} has already been asked.", NameFor(action, terms.contact))
          .Plain();
  }

  void RequireStillTrue(const Action& action, const MessageTerms& terms) const {
    for (const Action& other : ledger_.GetPlan(action.household, action.plan_id).actions) {
      if (other.draft.kind == kBooking && other.state == State::kFailed &&
          BookingOf(other).provider == terms.tells_of)
        throw Error(Fault::kConflict, "The booking that it tells of has failed.");
      const bool is_told_of =
          other.draft.kind == kCalendarChange && Contains(terms.tells_of_moves.value_or(Texts()),
                                                          TextMember(other.draft.args, "event_id"));
      if (is_told_of && (other.state == State::kFailed || other.state == State::kStale ||
                         ledger_.IsUndone(other)))
        throw Error(Fault::kConflict, "The move that it tells of did not happen, or was undone.");
    }
  }

  void RequireSpare(const Action& action, const MessageTerms& terms) const {
    const Scene scene = scenes_.ForKept(action.household);
    const week::Followed* followed = scene.CoverOf(terms.event_id);
    if (followed != nullptr &&
        !MayStandDown(followed->cover, terms.contact, IsNeeded(scene, *followed)))
      throw Error(Fault::kConflict, "{} may be needed after all.", NameFor(action, terms.contact))
          .Plain();
  }

  static connectors::Message Composed(const Action& action, const MessageTerms& terms,
                                      const Contact& to) {
    return {.id = action.id,
            .address = *to.address,
            .subject = terms.subject,
            .text = terms.text,
            .urgent = terms.purpose == Purpose::kAsk};
  }

  void Send(const Action& action, const Contact& to, const connectors::Message& message,
            const Work& work, Outcome& outcome) {
    const std::string carrier = services_.AbilitiesOf(action.household, *to.via).carrier;
    std::string mark;
    services_.UseMessenger(action.household, *to.via, [&](connectors::Messenger& messenger) {
      mark = messenger.Send(message, work.stop);
    });
    outcome.summary = fmt::format("The message to {} was accepted by {}.", *to.name, carrier);
    outcome.speech = fmt::format("The message to {} is sent.", *to.name);
    outcome.evidence = {{"accepted_by", carrier}};
    if (!mark.empty()) outcome.evidence["state_before"] = mark;
    if (services_.LinkFor(action.household, *to.via).value().connector->is_simulated)
      outcome.evidence["simulated"] = true;
  }

  std::optional<bool> Holds(const Action& action, const MessageTerms& terms,
                            const std::stop_token& stop) {
    const std::vector<Contact> contacts = contacts_.List(action.household);
    const Contact* to = FindContact(contacts, terms.contact);
    if (to == nullptr || !services_.Obstacle(action.household, *to->via).empty())
      return std::nullopt;
    const std::string mark =
        action.outcome ? TextMember(action.outcome->evidence, "state_before") : "";
    return services_.OpenMessenger(action.household, *to->via)
        ->Holds(Composed(action, terms, *to), mark, stop);
  }

  Finding Delivery(const Action& action, const MessageTerms& terms, const Work& work) {
    const std::string name = NameFor(action, terms.contact);
    const connectors::Abilities can = services_.AbilitiesOf(action.household, ViaOf(action));
    Finding finding{.summary = action.outcome->summary,
                    .speech = fmt::format(
                        "The message to {} is sent. I can't tell whether they've read it.", name),
                    .not_proven = {fmt::format("That it reached {}, or was read.", name)}};
    if (can.is_by_hand) {
      const auto word = records_.GetWord(action.household, action.id);
      finding.proof = !word ? Proof::kWaiting : word->done ? Proof::kUnproven : Proof::kRefuted;
      if (word)
        finding.summary = fmt::format("{} said that the text to {} was {}.", word->by, name,
                                      word->done ? "sent" : "not sent");
      finding.speech = word ? finding.summary : action.outcome->speech;
      return finding;
    }
    const std::optional<bool> held = Holds(action, terms, work.stop);
    if (!held) return finding;
    finding.evidence = {{"read_back", *held}};
    finding.summary += *held ? " It was read back from there." : " Nothing there shows it now.";
    if (*held && can.proves_delivery) {
      finding.proof = Proof::kProven;
      finding.speech =
          fmt::format("The message to {} is in the outbox, and I've read it back.", name);
    }
    return finding;
  }

  const Scenes& scenes_;
  const Records& records_;
  week::Facts& facts_;
  Answers& answers_;
  const Contacts& contacts_;
  connectors::Services& services_;
  const Ledger& ledger_;
};

}  // namespace

Draft DraftMessage(const Contact& to, MessageTerms terms) {
  terms.contact = to.id();
  const std::string deed =
      terms.purpose == Purpose::kAsk ? fmt::format("ask {} to {}", *to.name, AsErrand(terms.title))
      : terms.purpose == Purpose::kTell ? fmt::format("tell {}", *to.name)
                                        : fmt::format("stand {} down", *to.name);
  Json preview = {{"purpose", NameOf(terms.purpose)}, {"to", *to.name},
                  {"address", to.ShownAddress()},     {"via", *to.via},
                  {"via_title", to.medium->title},    {"text", terms.text}};
  if (to.medium->by_hand != nullptr) {
    preview["link"] = to.medium->by_hand(*to.address, terms.text);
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
      .revision = to.fingerprint,
      .claims = {"messages/" + to.fingerprint},
      .is_urgent = terms.purpose == Purpose::kAsk};
}

Draft DraftCorrection(const Household& household, const Contact& to, MessageTerms terms) {
  terms.purpose = terms.purpose == Purpose::kAsk ? Purpose::kStandDown : Purpose::kTell;
  terms.tells_of.reset();
  terms.tells_of_moves.reset();
  terms.subject = "Correction: " + terms.subject;
  terms.text = fmt::format("Please ignore the last message, which said: \"{}\"", terms.text);
  Draft correction = Again(household, to, terms);
  correction.speech =
      fmt::format("send {} a correction, as a message can't be taken back", *to.name);
  return correction;
}

MessageTerms MessageOf(const Action& action) { return FromJson<MessageTerms>(action.draft.args); }

RuleTerms FallbackRule(const Contact& contact) {
  return {std::string(kFallbackRule) + contact.fingerprint,
          fmt::format("Ask {} ({}) for a pickup when the one asked before can't or doesn't answer, "
                      "and tell them when it is covered.",
                      *contact.name, contact.ShownAddress())};
}

std::shared_ptr<ActionKind> MakeMessageAction(const Scenes& scenes, const Records& records,
                                              week::Facts& facts, Answers& answers,
                                              const Contacts& contacts,
                                              connectors::Services& services,
                                              const Ledger& ledger) {
  return std::make_shared<MessageAction>(scenes, records, facts, answers, contacts, services,
                                         ledger);
}

}  // namespace kept::recovery

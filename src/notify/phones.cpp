#include "notify/phones.h"

#include "connectors/transfer.h"
#include "core/crypto.h"
#include "core/log.h"
#include "core/text.h"
#include "language/words.h"

namespace kept {
namespace {

using namespace std::chrono_literals;
using connectors::Reply;

constexpr std::size_t kCodeBytes = 10;
// Enough of a code to type. It counts only on the adult's own channel, which is a secret too.
constexpr std::size_t kTypedCodeLength = 6;
constexpr std::size_t kHeardKept = 500;
constexpr std::size_t kMaxHeardAtOnce = 20;

bool IsCode(const std::string& word) {
  return (word.size() == kTypedCodeLength || word.size() == 2 * kCodeBytes) &&
         word.find_first_not_of("0123456789abcdef") == word.npos;
}

bool MayHold(connectors::Services& services, const std::string& household, const std::string& via,
             const connectors::Message& message, const std::stop_token& stop) {
  try {
    return services.OpenMessenger(household, via)->Holds(message, "", stop) != false;
  } catch (const Error&) {
    return true;
  }
}

}  // namespace

Caller Phone::AsCaller(const std::string& household) const {
  return {.household = household,
          .member_id = adult.id,
          .member_name = adult.name,
          .credential_id = "phone " + adult.id,
          .credential_name = "their phone",
          .channel = Channel::kPhone,
          .scopes = {Scope::kRead, Scope::kPropose}};
}

Phones::Phones(Database& database, Members& members, const Settings& settings, Ledger& ledger,
               connectors::Services& services, const Contacts& contacts, const Clock& clock)
    : members_(members),
      settings_(settings),
      ledger_(ledger),
      services_(services),
      contacts_(contacts),
      clock_(clock),
      questions_(database, "phone_questions"),
      heard_(database, "phone_heard") {}

std::vector<Phone> Phones::List(const std::string& household) const {
  const People people = members_.List(household);
  const std::vector<Contact> contacts = contacts_.List(people);
  std::vector<Phone> phones;
  for (const Person& person : people) {
    const Contact* contact = FindContact(contacts, person.id);
    if (person.role == Role::kAdult && contact != nullptr && contact->medium->by_hand == nullptr)
      phones.push_back({person, *contact});
  }
  return phones;
}

std::optional<std::string> Phones::CutOff(const std::string& household,
                                          const std::string& adult_id) {
  for (const Phone& phone : List(household)) {
    if (phone.adult.id != adult_id) continue;
    members_.Update(household, adult_id,
                    [](Person& adult) { adult.addresses.erase(adult.addresses.begin()); });
    return phone.contact.medium->title;
  }
  return std::nullopt;
}

bool Phones::Send(const std::string& household, const Phone& phone, const Push& push,
                  const std::stop_token& stop) {
  const std::string& via = *phone.contact.via;
  connectors::Message message{.id = NewId("notice"),
                              .address = *phone.contact.address,
                              .subject = push.subject,
                              .text = push.text,
                              .urgent = push.is_urgent};
  // A channel that others read too must not carry an adult's secret.
  const bool is_shared = std::ranges::any_of(contacts_.List(household), [&](const Contact& other) {
    return *other.address == message.address && (*other.everyone || other.id() != phone.adult.id);
  });
  const connectors::Abilities abilities = services_.AbilitiesOf(household, via);
  const bool can_answer = !is_shared && abilities.carries_approvals;
  const Plan plan = push.plan_id.empty() ? Plan() : ledger_.GetPlan(household, push.plan_id);
  const auto next = std::ranges::find(plan.actions, State::kProposed, &Action::state);
  if (next != plan.actions.end() && can_answer) {
    message.reply_code = RandomHex(kCodeBytes);
    message.asks_approval = true;
    message.text += "\n\nTo approve: " + next->draft.summary;
    if (abilities.has_inbox)
      message.text += fmt::format("\nTap a button, or reply \"yes {}\".",
                                  message.reply_code.substr(0, kTypedCodeLength));
    questions_.Put(household, message.reply_code,
                   {message.reply_code, phone.adult.id, phone.contact.fingerprint, plan.id,
                    next->id, ToMillis(plan.expires_at)});
  } else if (next != plan.actions.end()) {
    message.text += "\n\n" + settings_.ReviewUrl(plan.id);
  }
  try {
    services_.UseMessenger(
        household, via, [&](connectors::Messenger& messenger) { messenger.Send(message, stop); });
    return true;
  } catch (const Error& error) {
    Log(Severity::kWarning, "A notice did not reach {}. {}", phone.adult.name, error.what());
    const auto* silence = dynamic_cast<const connectors::NoAnswer*>(&error);
    if (silence != nullptr && silence->may_have_arrived &&
        MayHold(services_, household, via, message, stop))
      return true;
    questions_.Remove(household, message.reply_code);
    return false;
  }
}

void Phones::Listen(const std::string& household, const Converse& converse,
                    const std::stop_token& stop) {
  for (const Phone& phone : List(household)) {
    if (!services_.Obstacle(household, *phone.contact.via).empty()) continue;
    try {
      ListenTo(household, phone, converse, stop);
    } catch (const Error& error) {
      Log(Severity::kWarning, "{}'s phone could not be heard. {}", phone.adult.name, error.what());
    }
  }
}

void Phones::ListenTo(const std::string& household, const Phone& phone, const Converse& converse,
                      const std::stop_token& stop) {
  const auto messenger = services_.OpenMessenger(household, *phone.contact.via);
  const auto reply = [&](const Push& push) { Send(household, phone, push, stop); };
  for (const Question& question : OpenQuestions(household, phone)) {
    if (messenger->abilities().has_inbox) break;
    auto answers =
        messenger->Listen({.address = *phone.contact.address, .reply_code = question.code}, stop);
    std::erase_if(answers, [](const auto& answer) { return answer.reply == Reply::kUnclear; });
    if (!answers.empty())
      reply(Decide(household, phone, question, answers.back().reply == Reply::kYes, stop));
  }
  const std::vector<connectors::Incoming> inbox = messenger->Inbox(*phone.contact.address, stop);
  for (const auto& [id, text] : std::span(inbox).last(std::min(inbox.size(), kMaxHeardAtOnce))) {
    if (!IsNew(household, id)) continue;
    const std::vector<std::string> words = Split(Words(text).text(), ' ');
    if (words.size() != 2 || (words[0] != "yes" && words[0] != "no") || !IsCode(words[1])) {
      reply(converse(phone.AsCaller(household), text));
      continue;
    }
    const std::vector<Question> open = OpenQuestions(household, phone);
    const auto question = std::ranges::find_if(open, [&](const Question& one) {
      return EqualInConstantTime(one.code.substr(0, words[1].size()), words[1]);
    });
    reply(question == open.end()
              ? Push{"Nothing was done", "That answer has been used, or came too late."}
              : Decide(household, phone, *question, words[0] == "yes", stop));
  }
}

std::vector<Phones::Question> Phones::OpenQuestions(const std::string& household,
                                                    const Phone& phone) {
  std::vector<Question> open;
  for (Question& question : questions_.List(household)) {
    if (FromMillis(question.expires_ms) <= clock_.Now()) {
      questions_.Remove(household, question.code);
    } else if (question.member_id == phone.adult.id &&
               question.contact_fingerprint == phone.contact.fingerprint) {
      open.push_back(std::move(question));
    }
  }
  return open;
}

// Noted before it is acted on, so that a crash may lose a message but never repeats one.
bool Phones::IsNew(const std::string& household, const std::string& message_id) {
  Json heard = heard_.Get(household, "");
  if (std::ranges::count(heard, Json(message_id)) > 0) return false;
  heard.push_back(message_id);
  if (heard.size() > kHeardKept) heard.erase(0);
  heard_.Put(household, "", heard);
  return true;
}

Push Phones::Decide(const std::string& household, const Phone& phone, const Question& question,
                    bool approved, const std::stop_token& stop) {
  questions_.Remove(household, question.code);
  Caller caller = phone.AsCaller(household);
  caller.scopes.Add(Scope::kApprove);
  try {
    const std::string receipt_id =
        ledger_.Decide(caller, {question.plan_id, question.action_id, approved});
    ledger_.runner().Wait(receipt_id, 10s, stop);
    return {.subject = approved ? "Approved" : "Declined",
            .text = *ledger_.receipts().Get(household, receipt_id).speech,
            .plan_id = question.plan_id};
  } catch (const Error& error) {
    Push refusal{"Nothing was done", error.words()};
    // Kept plans afresh when a delay changes, and does not push that again by itself.
    const std::vector<Plan> waiting = ledger_.PendingPlans(household);
    const auto fresh = std::ranges::find(waiting, kKeptCredential, &Plan::credential_id);
    if (fresh != waiting.end() &&
        ledger_.GetPlan(household, question.plan_id).Find(question.action_id).state ==
            State::kStale)
      refusal = {refusal.subject, "That plan is out of date. " + fresh->task, false, fresh->id};
    return refusal;
  }
}

}  // namespace kept

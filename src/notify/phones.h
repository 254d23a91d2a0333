#pragma once

#include "connectors/services.h"
#include "household/settings.h"
#include "ledger/ledger.h"
#include "notify/contacts.h"

namespace kept {

// An adult, and the address at which Kept itself reaches them.
struct Phone {
  Person adult;
  Contact contact;

  // What they write on their channel can propose. Only a question's secret adds approving.
  Caller AsCaller(const std::string& household) const;
};

struct Push {
  std::string subject;
  std::string text;
  bool is_urgent = false;
  std::string plan_id;  // its next undecided action goes with it, to approve or decline
};

// Writes to the adults' phones, and hears them answer. Safe to share between threads; whatever
// sends or listens waits for the network.
class Phones {
 public:
  Phones(Database& database, Members& members, const Settings& settings, Ledger& ledger,
         connectors::Services& services, const Contacts& contacts, const Clock& clock);

  std::vector<Phone> List(const std::string& household) const;

  // For a lost phone: its address goes, and with it every open question. Gives the medium's title,
  // or nothing if the adult had no such address.
  std::optional<std::string> CutOff(const std::string& household, const std::string& adult_id);

  // False when it certainly did not leave, and so may be tried again.
  bool Send(const std::string& household, const Phone& phone, const Push& push,
            const std::stop_token& stop);

  // Decides what has been answered, and has `converse` reply to anything else that was written.
  using Converse = std::function<Push(const Caller&, const std::string& text)>;
  void Listen(const std::string& household, const Converse& converse, const std::stop_token& stop);

  // A one-time secret, for one adult and one action.
  struct Question {
    std::string code;
    std::string member_id;
    std::string contact_fingerprint;
    std::string plan_id;
    std::string action_id;
    std::int64_t expires_ms = 0;
  };

 private:
  void ListenTo(const std::string& household, const Phone& phone, const Converse& converse,
                const std::stop_token& stop);
  std::vector<Question> OpenQuestions(const std::string& household, const Phone& phone);
  bool IsNew(const std::string& household, const std::string& message_id);
  Push Decide(const std::string& household, const Phone& phone, const Question& question,
              bool approved, const std::stop_token& stop);

  Members& members_;
  const Settings& settings_;
  Ledger& ledger_;
  connectors::Services& services_;
  const Contacts& contacts_;
  const Clock& clock_;
  Documents<Question> questions_;
  Shelf heard_;
};
BOOST_DESCRIBE_STRUCT(Phones::Question, (),
                      (code, member_id, contact_fingerprint, plan_id, action_id, expires_ms))

}  // namespace kept

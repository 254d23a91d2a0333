#pragma once

#include <memory>
#include <stop_token>

#include "connectors/account.h"

namespace kept::connectors {

enum class Via { kEmail, kNtfy, kSms, kHomeAssistant };
constexpr auto NamesOf(Via) { return Names("email", "ntfy", "sms", "home_assistant"); }

struct Message {
  std::string id;       // unique, and no secret
  std::string address;  // an ntfy topic is a secret
  std::string subject;
  std::string text;
  bool urgent = false;
  // For a question: the secret that an answer must carry, and the link that holds it, if any.
  std::string reply_code;
  std::string reply_link;
  bool asks_approval = false;  // of an adult, whose answer comes to their inbox
};

// What someone wrote to Kept on their own channel.
struct Incoming {
  std::string id;
  std::string text;
};

enum class Reply { kNone, kYes, kNo, kUnclear };
constexpr auto NamesOf(Reply) { return Names("none", "yes", "no", "unclear"); }

// Every call may wait for the network, and throws Error(kFailed) or NoAnswer.
class Messenger {
 public:
  virtual ~Messenger() = default;

  // Returns once the server has accepted it, with a mark that Holds may need. Never repeats itself.
  virtual std::string Send(const Message& message, const std::stop_token& stop) = 0;

  // Whether the server shows the message; nothing where it cannot be asked.
  virtual std::optional<bool> Holds(const Message& /*message*/, const std::string& /*mark*/,
                                    const std::stop_token& /*stop*/) {
    return std::nullopt;
  }

  // The recipient's latest answer to a question.
  virtual Reply Listen(const Message& /*question*/, const std::stop_token& /*stop*/) {
    return Reply::kNone;
  }

  // The last few minutes' worth, oldest first. Empty on a channel where anyone could pose as them.
  virtual std::vector<Incoming> Inbox(const std::string& /*address*/,
                                      const std::stop_token& /*stop*/) {
    return {};
  }
};

// Without `incoming`, replies cannot be read.
std::unique_ptr<Messenger> OpenMail(Account outgoing, std::optional<Account> incoming);
std::unique_ptr<Messenger> OpenNtfy(Account account);
std::unique_ptr<Messenger> OpenHomeAssistant(Account account);

// Each logs in and sends nothing. They throw Error(kFailed).
void CheckSmtp(const Account& account, const std::stop_token& stop);
void CheckImap(const Account& account, const std::stop_token& stop);
void CheckNtfy(const Account& account, const std::stop_token& stop);
void CheckHomeAssistant(const Account& account, const std::stop_token& stop);

}  // namespace kept::connectors

#include <algorithm>
#include <ranges>

#include "connectors/mail.h"
#include "connectors/transfer.h"
#include "core/text.h"

namespace kept::connectors {
namespace {

constexpr std::size_t kMaxReplies = 10;

Response AskInbox(const Account& account, const std::string& rest, const std::string& command,
                  const std::stop_token& stop) {
  return Transfer(account,
                  {.url = *account.url + "/INBOX" + rest,
                   .method = command,
                   .logs_in = true,
                   .max_bytes = 10 * kMiB},
                  stop);
}

class Mailer final : public Messenger {
 public:
  Mailer(Account outgoing, std::optional<Account> incoming)
      : outgoing_(std::move(outgoing)), incoming_(std::move(incoming)) {}

  std::string Send(const Message& message, const std::stop_token& stop) override {
    Message whole = message;
    if (!message.reply_code.empty() && incoming_) {
      whole.subject += fmt::format(" [Kept {}]", message.reply_code);
      whole.text += message.asks_approval ? "\n\nReply \"yes\" to approve, or \"no\" to decline."
                                          : "\n\nReply with \"I'll do it\" or \"I can't\".";
    }
    if (!message.reply_link.empty())
      whole.text += "\n\nYou can answer here:\n" + message.reply_link;
    Transfer(outgoing_,
             {.url = *outgoing_.url,
              .body = ComposeMail(*outgoing_.from, whole),
              .logs_in = true,
              .timeout = std::chrono::seconds(30),
              .mail_to = message.address},
             stop);
    return {};
  }

  Reply Listen(const Message& question, const std::stop_token& stop) override {
    if (!incoming_) return Reply::kNone;
    const Response found = AskInbox(
        *incoming_, "", fmt::format("UID SEARCH SUBJECT \"{}\"", question.reply_code), stop);
    std::vector<std::string> uids = Split(Trim(found.body), ' ');
    std::erase_if(uids, [](const std::string& word) {
      return word.find_first_not_of("0123456789") != word.npos;
    });
    Reply latest = Reply::kNone;
    for (const std::string& uid : uids | std::views::reverse | std::views::take(kMaxReplies)) {
      const Reply reply =
          ReadMailReply(AskInbox(*incoming_, ";UID=" + uid, "", stop).body, question.address);
      if (reply == Reply::kYes || reply == Reply::kNo) return reply;
      latest = std::max(latest, reply);
    }
    return latest;
  }

 private:
  Account outgoing_;
  std::optional<Account> incoming_;
};

}  // namespace

std::unique_ptr<Messenger> OpenMail(Account outgoing, std::optional<Account> incoming) {
  return std::make_unique<Mailer>(std::move(outgoing), std::move(incoming));
}

void CheckSmtp(const Account& account, const std::stop_token& stop) {
  Transfer(account, {.url = *account.url, .method = "NOOP", .logs_in = true}, stop);
}

void CheckImap(const Account& account, const std::stop_token& stop) {
  AskInbox(account, "", "NOOP", stop);
}

}  // namespace kept::connectors

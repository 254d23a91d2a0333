#include "connectors/connector.h"
#include "connectors/transfer.h"
#include "core/crypto.h"
#include "core/text.h"

namespace kept::connectors {
namespace {

// From 4,096 bytes on, ntfy makes a message an attachment.
constexpr std::size_t kMaxTextBytes = 4000;

Request NtfyRequest(const Account& account, const std::string& path, const Json& body = {}) {
  Request request{
      .url = *account.url + path, .body = body.is_null() ? "" : DumpJson(body), .logs_in = true};
  if (account.user->empty() && !account.secret->empty())
    request.headers = {"Authorization: Bearer " + *account.secret};
  return request;
}

std::string TopicFor(const std::string& secret) {
  return "kept-" + Sha256Hex(secret).substr(0, 32);
}

// A contact's question has its own, which only they learn. An adult's share one, to save on polls.
std::string ReplyTopic(const Message& question) {
  return TopicFor(question.asks_approval ? question.address : question.reply_code);
}

class Ntfy final : public Messenger {
 public:
  explicit Ntfy(Account account) : account_(std::move(account)) {}

  Abilities abilities() const override {
    return {.carrier = "the ntfy server",
            .heard = "by ntfy",
            .hears_answers = true,
            .carries_approvals = true,
            .has_inbox = true};
  }

  std::string Send(const Message& message, const std::stop_token& stop) override {
    Json body = {{"topic", message.address},
                 {"title", message.subject},
                 {"message", Shorten(message.text, kMaxTextBytes)},
                 {"priority", message.urgent ? 4 : 3},
                 {"tags", {message.id}}};
    if (!message.reply_code.empty()) {
      for (const auto& [label, word] :
           {std::pair{message.asks_approval ? "Approve" : "I'll do it", "yes"},
            {message.asks_approval ? "Decline" : "I can't", "no"}}) {
        body["actions"].push_back({{"action", "http"},
                                   {"label", label},
                                   {"url", *account_.url + "/" + ReplyTopic(message)},
                                   {"method", "POST"},
                                   {"body", fmt::format("{} {}", word, message.reply_code)},
                                   {"clear", true}});
      }
    }
    if (!message.reply_link.empty()) body["click"] = message.reply_link;
    const Response response = Transfer(account_, NtfyRequest(account_, "/", body), stop);
    if (response.status >= 500) LeftInDoubt(account_, response);
    if (!response.IsOk()) Refused(account_, response);
    return {};
  }

  std::optional<bool> Holds(const Message& message, const std::string& /*mark*/,
                            const std::stop_token& stop) override {
    return !Poll(message.address, "all&tags=" + EncodePercent(message.id), stop).empty();
  }

  std::vector<Answered> Listen(const Message& question, const std::stop_token& stop) override {
    std::vector<Answered> answers;
    for (const Json& event : Poll(ReplyTopic(question), "all", stop)) {
      for (const Reply reply : {Reply::kYes, Reply::kNo}) {
        if (TextMember(event, "message") ==
            fmt::format("{} {}", NameOf(reply), question.reply_code))
          answers.push_back({TextMember(event, "id"), reply});
      }
    }
    return answers;
  }

  std::vector<Incoming> Inbox(const std::string& address, const std::stop_token& stop) override {
    std::vector<Incoming> inbox;
    for (const Json& event : Poll(address + "," + TopicFor(address), "10m", stop)) {
      // Whatever Kept sends has a title and a tag, and so do most other programs' alerts.
      if (!event.contains("tags") && !event.contains("title"))
        inbox.push_back({TextMember(event, "id"), TextMember(event, "message")});
    }
    return inbox;
  }

 private:
  std::vector<Json> Poll(const std::string& topic, const std::string& since,
                         const std::stop_token& stop) const {
    const Response response = Transfer(
        account_, NtfyRequest(account_, fmt::format("/{}/json?poll=1&since={}", topic, since)),
        stop);
    if (!response.IsOk()) Refused(account_, response);
    std::vector<Json> messages;
    for (const std::string& line : Split(response.body, '\n')) {
      const Json event = ParseJson(line);
      if (TextMember(event, "event") == "message") messages.push_back(event);
    }
    return messages;
  }

  Account account_;
};

std::string TryNtfy(const Link& link) {
  const Account& account = link.account;
  const std::stop_token& stop = link.stop;
  if (Member(TransferJson(account, NtfyRequest(account, "/v1/health"), stop), "healthy") != true) {
    throw Error(Fault::kFailed, "{} does not answer as a healthy ntfy server does.", *account.name);
  }
  // Reading a reply topic is what the token, or the lack of one, must allow.
  Ntfy(account).Listen({.reply_code = RandomHex(8)}, stop);
  return "The ntfy server answers. Nothing was sent; a contact's Test sends a message.";
}

bool IsTopic(const std::string& topic) {
  return !topic.empty() && topic.size() <= 64 &&
         FoldCase(topic).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") == topic.npos;
}

}  // namespace

Connector NtfyServer() {
  return {
      .kind = "ntfy",
      .name = "ntfy",
      .form = Form{"ntfy",
                   "phone",
                   "Phone notifications with Yes and No buttons. Free, with no account.",
                   "Each person installs the ntfy app and subscribes to a topic of their own, "
                   "which you then give under Contacts.",
                   {.url = Entry{.label = "Server address",
                                 .placeholder = "https://ntfy.sh",
                                 .optional = true},
                    .secret = Entry{.label = "Access token", .optional = true}}},
      .scheme = "http",
      .default_url = "https://ntfy.sh",
      .serves = {Service::kMessages},
      .test = TryNtfy,
      .medium =
          Medium{
              .via = "ntfy",
              .title = "ntfy notification",
              .address =
                  {.label = "Their ntfy topic",
                   .hint =
                       "Anyone who knows a topic can read it, so make it long and hard to guess."},
              .hearer = "ntfy",
              .hidden_as = "their ntfy topic",
              .expects = "an ntfy topic: up to 64 letters, digits, - and _",
              .accepts = IsTopic},
      .messenger = [](const Link& link) { return std::make_unique<Ntfy>(link.account); }};
}

}  // namespace kept::connectors

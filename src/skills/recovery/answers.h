#pragma once

// A contact's answer to being asked for a pickup: hearing it, and what it proves.

#include "recovery/actions/message_action.h"

namespace kept::recovery {

// What a one-time link leads to.
struct Question {
  std::string text;
  bool is_open = false;
};

// What the stored answer proves, at `now`.
Proof ProofOf(const Ask& ask, Minute due, Minute now);

// Safe to share between threads.
class Answers {
 public:
  Answers(const Scenes& scenes, Records& records, connectors::Services& services,
          const Settings& settings, const Ledger& ledger)
      : scenes_(scenes),
        records_(records),
        services_(services),
        settings_(settings),
        ledger_(ledger) {}

  // Stores a question before it is sent, so that an answer counts whatever happens next, and gives
  // the message what an answer takes.
  void Expect(const Action& action, const Contact& to, connectors::Message& message);
  // Asks the contact's channel for their reply, and stores it. A channel that fails is no answer.
  void Listen(const std::string& household, const Ask& ask, bool is_verifying,
              const std::stop_token& stop);
  // Listens, and says where the question stands.
  Finding To(const Action& action, const std::stop_token& stop);
  // Nothing for a code that is unknown here, or expired. With an answer, the first one counts.
  std::optional<Question> FollowLink(const std::string& household, std::string_view code,
                                     std::optional<bool> agrees);

 private:
  const Scenes& scenes_;
  Records& records_;
  connectors::Services& services_;
  const Settings& settings_;
  const Ledger& ledger_;
};

}  // namespace kept::recovery

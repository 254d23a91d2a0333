#pragma once

// A contact's answer to being asked for a pickup: hearing it, storing it, and what it proves.

#include "recovery/actions/message_action.h"

namespace kept::recovery {

// Kept stops listening this long after a pickup was due.
inline constexpr int kListenAfterDueMinutes = 60;

std::optional<Ask> FindAsk(const Desk& desk, const std::string& household,
                           const std::string& event_id, const std::string& action_id);

void NoteAnswer(Desk& desk, const std::string& household, const std::string& event_id,
                const std::string& action_id, connectors::Reply answer, const std::string& heard,
                bool second_hand = false);
void MarkStoodDown(Desk& desk, const std::string& household, const std::string& event_id,
                   const std::string& contact);

// Asks the contact's channel for their reply, and stores it. A channel that fails is no answer.
void Listen(Desk& desk, const std::string& household, const std::string& event_id, const Ask& ask,
            const std::stop_token& stop);

// What the stored answer proves, at `now`.
Proof ProofOf(const Ask& ask, Minute due, Minute now);

// Listens, and says where the question stands.
Finding AnswerTo(Desk& desk, const Action& action, const MessageTerms& terms,
                 const std::stop_token& stop);

// What a one-time link leads to.
struct Question {
  std::string text;
  bool is_open = false;
};
// Nothing for an unknown or expired code. With an answer, the first one counts.
std::optional<Question> FollowLink(Desk& desk, std::string_view code, std::optional<bool> agrees);

}  // namespace kept::recovery

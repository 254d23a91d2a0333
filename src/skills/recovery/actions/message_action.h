#pragma once

#include "recovery/scene.h"

namespace kept::recovery {

enum class Purpose { kAsk, kTell, kStandDown };
constexpr auto NamesOf(Purpose) { return Names("ask", "tell", "stand_down"); }

struct MessageTerms {
  Purpose purpose = Purpose::kTell;
  std::string contact;  // their id
  std::string subject;
  std::string text;
  Minute lapses_at = 0;  // for an ask, when the pickup is due
  // Of the pickup that it asks for, or stands someone down from.
  std::string event_id;
  std::string title;
  std::string place;
  std::string situation;
  std::optional<std::string> tells_of;  // the provider of a booking in the same plan
};
BOOST_DESCRIBE_STRUCT(MessageTerms, (),
                      (purpose, contact, subject, text, lapses_at, event_id, title, place,
                       situation, tells_of))

Draft DraftMessage(const Contact& to, MessageTerms terms);
Draft DraftStandDown(const Contact& to, const Cover& cover);
MessageTerms MessageOf(const Action& action);

// Lets Kept ask this contact as a fallback and stand them down, in its set wording.
RuleTerms FallbackRule(const Contact& contact);

inline constexpr std::string_view kFallbackRule = "fallback ";

class Answers;

// Sends once, and says no more than the evidence does.
std::shared_ptr<ActionKind> MakeMessageAction(const Scenes& scenes, Records& records,
                                              Answers& answers, const Contacts& contacts,
                                              connectors::Services& services, const Ledger& ledger);

}  // namespace kept::recovery

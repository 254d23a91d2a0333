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
  // Of the run that it asks for, or stands someone down from.
  std::string event_id;
  std::string title;
  std::string place;
  std::string situation;
  std::optional<std::string> tells_of;  // the provider of a booking in the same plan
  std::optional<week::Terms> asks_for;
  std::optional<Texts> then;            // whom to ask next
  std::optional<Texts> tells_of_moves;  // the ids of events that the same plan moves
};
BOOST_DESCRIBE_STRUCT(MessageTerms, (),
                      (purpose, contact, subject, text, lapses_at, event_id, title, place,
                       situation, tells_of, asks_for, then, tells_of_moves))

Draft DraftMessage(const Contact& to, MessageTerms terms);
// Takes back one that has gone.
Draft DraftCorrection(const Household& household, const Contact& to, MessageTerms terms);
MessageTerms MessageOf(const Action& action);

// Lets Kept ask this contact as a fallback and stand them down, in its set wording.
RuleTerms FallbackRule(const Contact& contact);

inline constexpr std::string_view kFallbackRule = "fallback ";

class Answers;

// Sends once, and says no more than the evidence does.
std::shared_ptr<ActionKind> MakeMessageAction(const Scenes& scenes, const Records& records,
                                              week::Facts& facts, Answers& answers,
                                              const Contacts& contacts,
                                              connectors::Services& services, const Ledger& ledger);

}  // namespace kept::recovery

#pragma once

#include "connectors/model.h"
#include "notify/phones.h"
#include "tools/hearing.h"
#include "tools/skill.h"

namespace kept::conversation {

// Hands what is said to the skill that declared its intent, and keeps what each speaker's last few
// words leave open. Safe to share between threads.
class Conversations {
 public:
  Conversations(Database& database, const Households& households, const Spine& spine,
                Hearing& hearing, connectors::Models& models, Phones& phones, const Clock& clock,
                const std::vector<Skill>& skills, const mcp::Catalog& catalog)
      : households_(households),
        spine_(spine),
        hearing_(hearing),
        models_(models),
        phones_(phones),
        clock_(clock),
        skills_(skills),
        catalog_(catalog),
        contexts_(database, "talks") {}

  // Its own intents, which are of the spine, and listening to the adults' phones.
  Skill Describe();

  // Throws Error(kInvalid) for text that is too long.
  SpokenReply Say(mcp::Call& call, const std::string& text);
  // For each text, the reading that Say would carry out with no conversation before it.
  Json DryRun(const Household& household, const Caller& speaker, const Texts& texts) const;

 private:
  struct Pending;

  Speech Respond(Turn& turn, const std::string& question);
  // Nothing when the utterance is no answer to the question, and so stands by itself.
  std::optional<Speech> TakeAsAnswer(Turn& turn, const language::Setting& setting,
                                     const Heard& heard, const std::string& question);
  // Nothing when the utterance is no correction of what Kept has just offered or asked about.
  std::optional<Speech> TakeAsCorrection(Turn& turn, const language::Setting& setting) const;
  // Nothing unless it is a yes to the offer, with the PIN in the same breath.
  std::optional<Speech> TakeAsYesWithPin(Turn& turn, const language::Setting& setting);
  // Asks about the first doubt or, with none, does them all.
  Speech CarryOut(Turn& turn, const std::vector<Heard>& requests, Pending pending) const;
  Speech NotUnderstood(Turn& turn, const language::Setting& setting, const Heard& heard);
  // Nothing when there is no model, or it has no plan that holds up.
  std::optional<Speech> AskTheModel(Turn& turn, const language::Setting& setting) const;

  const Households& households_;
  const Spine& spine_;
  Hearing& hearing_;
  connectors::Models& models_;
  Phones& phones_;
  const Clock& clock_;
  const std::vector<Skill>& skills_;
  const mcp::Catalog& catalog_;
  Documents<TalkContext> contexts_;
};

// Those that answer an intent, in the order in which they are tried.
std::vector<const Intent*> AnswerersOf(const std::vector<Skill>& skills, std::string_view intent);

// Yes, no, "which one?" and a PIN.
void AddDecisions(Skill& skill, const Spine& spine, const std::vector<Skill>& skills);
// Of those plans, the actions that a yes would approve.
std::vector<Waiting> WaitingIn(const Spine& spine, const Caller& caller, const Texts& plan_ids);
// "Undo that" and "did it work?"
void AddHindsight(Skill& skill, const Spine& spine, const Clock& clock);

// With names, dates and times as data: see docs/voice.md. A reading of several folders gives one
// for each.
std::vector<HeardView> ViewsOf(const Household& household, const Heard& heard);
// What Kept asks about the reading's doubt. `meaning` is its intent's.
std::string QuestionAbout(const Turn& turn, const Heard& heard, const std::string& meaning);

}  // namespace kept::conversation

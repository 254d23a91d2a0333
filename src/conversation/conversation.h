#pragma once

#include "connectors/model.h"
#include "notify/phones.h"
#include "tools/skill.h"

namespace kept::conversation {

// Hands what is said to the skill that declared its intent, and keeps what each speaker's last few
// words leave open. Safe to share between threads.
class Conversations {
 public:
  Conversations(Database& database, const Households& households, const Spine& spine,
                connectors::Models& models, Phones& phones, const Clock& clock,
                const std::vector<Skill>& skills, const mcp::Catalog& catalog)
      : households_(households),
        spine_(spine),
        models_(models),
        phones_(phones),
        clock_(clock),
        skills_(skills),
        catalog_(catalog),
        contexts_(database, "conversations") {}

  // Its own intents, which are of the spine, and listening to the adults' phones.
  Skill Describe();

  SpokenReply Say(mcp::Call& call, const std::string& text);
  std::vector<language::Name> NamesIn(const Household& household) const;

 private:
  Speech AnswerAll(Turn& turn, const language::Interpreter& interpreter,
                   const std::string& question) const;
  // Nothing when the utterance is no answer to the question, and so stands by itself.
  std::optional<Speech> TakeAsAnswer(Turn& turn, const language::Interpreter& interpreter,
                                     const Heard& heard, const std::string& question) const;
  Speech NotUnderstood(Turn& turn, const Heard& heard) const;
  // Nothing when there is no model, or it has no plan that holds up.
  std::optional<Speech> AskTheModel(Turn& turn) const;

  const Households& households_;
  const Spine& spine_;
  connectors::Models& models_;
  Phones& phones_;
  const Clock& clock_;
  const std::vector<Skill>& skills_;
  const mcp::Catalog& catalog_;
  Documents<TalkContext> contexts_;
};

// Those that answer an intent, in the order in which they are tried.
std::vector<const Intent*> AnswerersOf(const std::vector<Skill>& skills, std::string_view intent);

// Yes, no, "which one?", a PIN, undo and receipts.
void AddSpineTalk(Skill& skill, const Spine& spine, const std::vector<Skill>& skills);

}  // namespace kept::conversation

#pragma once

#include "connectors/model.h"
#include "language/interpreter.h"
#include "today/home.h"

namespace kept::conversation {

using namespace language;

struct Heard {
  std::string intent;
  Json slots;
};
BOOST_DESCRIBE_STRUCT(Heard, (), (intent, slots))

struct ToolUse {
  std::string tool;
  bool ok = false;
};
BOOST_DESCRIBE_STRUCT(ToolUse, (), (tool, ok))

struct Reply {
  std::string speech;
  std::vector<Heard> heard;
  bool asks = false;
  std::optional<std::string> page;
  std::optional<std::string> plan_id;
  std::optional<std::string> receipt_id;
  std::optional<std::string> verdict;
  std::optional<std::string> record;  // the jam that the speaker's page should record into
  std::vector<ToolUse> calls;
};
BOOST_DESCRIBE_STRUCT(Reply, (),
                      (speech, heard, asks, page, plan_id, receipt_id, verdict, record, calls))

enum class Awaited { kNothing, kDetail, kConfirmation, kConsent, kWhich, kPin, kChoice, kProgress };
constexpr auto NamesOf(Awaited) {
  return Names("nothing", "detail", "confirmation", "consent", "which", "pin", "choice",
               "progress");
}

struct Waiting {
  std::string plan_id;
  std::string action_id;
  std::string deed;
};
BOOST_DESCRIBE_STRUCT(Waiting, (), (plan_id, action_id, deed))

// What one credential's last few words leave open.
struct Context {
  std::int64_t at_ms = 0;
  Awaited awaited = Awaited::kNothing;
  std::string intent;  // that the awaited answer is for
  std::string text;
  std::vector<Waiting> waiting;
  std::string subject;  // "delays", "jam": what "the other one" is of
  std::string option_id;
  std::string last_chore;
  std::string last_receipt;  // what "undo that" is of
  std::string offered_plan;  // by the last answer: what a bare no is to
  int tries = 0;
};
BOOST_DESCRIBE_STRUCT(Context, (),
                      (at_ms, awaited, intent, text, waiting, subject, option_id, last_chore,
                       last_receipt, offered_plan, tries))

// Turns utterances into tool calls, made with the speaker's own scopes. Safe to share.
struct Conversations {
  Reply Say(mcp::Call& call, const std::string& text);
  std::vector<Name> NamesIn(const std::string& household) const;

  const mcp::Catalog& catalog;
  today::Home& home;
  connectors::Models& models;
  Documents<Context> contexts;
};

// The model's wording of a measured explanation, if it is on and changes no number.
std::optional<std::string> Reworded(connectors::Models& models, const mcp::Call& call,
                                    const std::string& text);

}  // namespace kept::conversation

#pragma once

#include <any>

#include "language/reading.h"
#include "tools/spine.h"

namespace kept {

// What a skill needs to answer something that was said.

using Heard = language::Reading;
using mcp::Speech;

struct HeardView {
  std::string intent;
  Json slots = Json::object();
};
BOOST_DESCRIBE_STRUCT(HeardView, (), (intent, slots))

struct ToolUse {
  std::string tool;
  bool ok = false;
};
BOOST_DESCRIBE_STRUCT(ToolUse, (), (tool, ok))

struct SpokenReply {
  std::string speech;
  std::vector<HeardView> heard;
  bool asks = false;
  std::optional<std::string> awaits;  // the name of the question that is open
  std::optional<std::string> page;
  std::optional<std::string> plan_id;
  std::optional<std::string> receipt_id;
  std::optional<Verdict> verdict;
  std::optional<std::string> record;  // the jam that the speaker's page should record into
  std::vector<ToolUse> calls;
};
BOOST_DESCRIBE_STRUCT(SpokenReply, (),
                      (speech, heard, asks, awaits, page, plan_id, receipt_id, verdict, record,
                       calls))

// The questions that the conversation itself puts. A skill names its own.
namespace awaited {
inline constexpr const char* kNothing = "nothing";
inline constexpr const char* kDetail = "detail";
inline constexpr const char* kConfirmation = "confirmation";
inline constexpr const char* kWhich = "which";
inline constexpr const char* kPin = "pin";
}  // namespace awaited

struct Waiting {
  std::string plan_id;
  std::string action_id;
  std::string deed;
};
BOOST_DESCRIBE_STRUCT(Waiting, (), (plan_id, action_id, deed))

struct EventInMind {
  std::string id;
  Minute start = 0;
};
BOOST_DESCRIBE_STRUCT(EventInMind, (), (id, start))

struct MarkInMind {
  std::string jam_id;
  double at = 0;
  std::string after_receipt;
};
BOOST_DESCRIBE_STRUCT(MarkInMind, (), (jam_id, at, after_receipt))

// What one speaker's last few words leave open.
struct TalkContext {
  std::int64_t at_ms = 0;
  std::string awaited = awaited::kNothing;
  std::optional<Json> about;  // the open question's own record of what it asked
  // What was last put to the speaker, and when. A yes or a no is to these alone.
  std::vector<Waiting> offered;
  std::int64_t offered_at_ms = 0;
  std::string subject;  // "delays", "jam": what "the other one" is of
  std::string option_id;
  std::string last_chore;  // in the speaker's words
  std::optional<std::vector<Json>> last_steps;
  std::string last_receipt;          // what "undo that" is of
  std::optional<EventInMind> event;  // what "move it" is of
  std::optional<MarkInMind> last_mark;
};
BOOST_DESCRIBE_STRUCT(TalkContext, (),
                      (at_ms, awaited, about, offered, offered_at_ms, subject, option_id,
                       last_chore, last_steps, last_receipt, event, last_mark))

// One utterance being answered, by tool calls that are made with the speaker's own scopes.
struct Turn {
  // Notes any plan or receipt in the result. Throws Error.
  template <class Context, class Arguments, class Result>
  Result Use(mcp::Handler<Context, Arguments, Result> tool,
             const std::type_identity_t<Arguments>& arguments = {}) {
    reply.calls.push_back({ToolOf(catalog, tool).info.name});
    Result result = mcp::Use(catalog, *call, tool, arguments);
    reply.calls.back().ok = true;
    if constexpr (std::derived_from<Result, PlanView>) Note(result);
    if constexpr (requires { *result.plan; }) {
      if (result.plan) Note(*result.plan);
    }
    if constexpr (requires { *result.receipt; }) {
      if (result.receipt) Note(*result.receipt->receipt_id, *result.receipt->verdict);
    }
    if constexpr (requires { result.receipt_id, result.verdict; })
      Note(*result.receipt_id, *result.verdict);
    return result;
  }

  const Caller& caller() const { return call->caller; }
  // A page or a phone can wait for the outcome, where an assistant cannot.
  std::optional<int> Patience() const;
  // The next thing that is said is first tried as its answer, with `about` in `asked`.
  Speech Ask(std::string question_name, Speech question, Json about = Json::object());
  // By name: "Mia and Leo".
  std::string NamesOf(const Texts& ids) const;

  const mcp::Catalog& catalog;
  mcp::Call* call;
  Household household;
  std::string text;  // all that was said
  TalkContext context;
  SpokenReply reply;
  Json asked;
  Texts plans;                   // that were proposed in answer to it
  std::span<const Heard> later;  // its requests that are still to be answered
  std::any carried;              // from an earlier one

 private:
  void Note(const PlanView& plan);
  void Note(const std::optional<std::string>& receipt_id, std::optional<Verdict> verdict);
};

// Gives what to say, or nothing to leave it to the next. It may throw Error.
using Answerer = std::function<std::optional<Speech>(Turn&, const Heard&)>;

struct Intent {
  std::string name;  // or how several begin
  Answerer answer;
  std::string page;     // that it opens
  std::string meaning;  // to follow "Did you want to", with any of {who}, {what} and {when}
  int order = 0;        // among those that several skills answer
};

inline constexpr const char* kDoingNothing = "All right, I'll do nothing.";

// What the speaker is offered in place of something that waits, when their yes names another
// person.
inline constexpr const char* kAskInstead = "approve.instead";

// One that the optional model may call. It only reads or proposes.
struct PlannerTool {
  template <class Context, class Arguments, class Result>
  PlannerTool(mcp::Handler<Context, Arguments, Result> tool)
      : handler(reinterpret_cast<void (*)()>(tool)),
        use([tool](Turn& turn, const Json& arguments) -> Speech {
          return turn.Use(tool, FromJson<Arguments>(arguments)).speech;
        }) {}

  void (*handler)();
  std::function<Speech(Turn&, const Json& arguments)> use;
};

}  // namespace kept

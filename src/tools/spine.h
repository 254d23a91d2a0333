#pragma once

// What a skill's tools need to put work on the spine and answer with it.

#include "core/limits.h"
#include "ledger/ledger.h"
#include "mcp/catalog.h"
#include "mcp/typed_tool.h"

namespace kept {

using WaitMs =
    Field<std::optional<int>, "How long to wait for the work, with progress.", 0, kMaxWaitMs>;
using PlanId = Field<std::string, "The plan's id.", 1, 100>;
using ActionId = Field<std::string, "The action's id.", 1, 100>;

struct ActionView {
  Field<std::string, "For execute_approved_action."> action_id;
  Field<std::string, "The kind of action."> action;
  Field<std::string, "What it will do."> summary;
  Field<State, "Where it stands."> status;
  Field<Json, "Exactly what will change; a long list is paged."> preview;
  Field<std::string, "When it lapses if nobody decides."> expires_at;
  Field<std::optional<std::string>, "Why it is stale, or what it waits for."> note;
  Field<std::optional<std::string>, "The standing rule that it could become."> rule;
  Field<std::optional<std::string>, "Once it is decided."> receipt_id;
  Field<std::optional<bool>, "It was done, and has since been undone."> undone;
};
BOOST_DESCRIBE_STRUCT(ActionView, (),
                      (action_id, action, summary, status, preview, expires_at, note, rule,
                       receipt_id, undone))

struct PlanView {
  Field<std::string, "The plan's id."> plan_id;
  Field<std::string, "Where an adult signs in and decides."> review_url;
  Field<std::string, "What was asked."> task;
  Field<std::string, "Who asked."> proposed_by;
  Field<std::string, "When."> proposed_at;
  Field<std::vector<ActionView>, "Each is approved or declined alone."> actions;
};
BOOST_DESCRIBE_STRUCT(PlanView, (), (plan_id, review_url, task, proposed_by, proposed_at, actions))

// A receipt for what began at once, a plan for what awaits approval, or both.
struct TaskResult {
  Merged<Receipt> receipt;
  Merged<PlanView> plan;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(TaskResult, (), (receipt, plan, speech))

// What the client's cancelling its call means.
enum class OnCancel { kStopWaiting, kStopWork };

// Whatever it gives is as the caller may read it: see Audience. Safe to share between threads.
class Spine {
 public:
  Spine(Ledger& the_ledger, const Settings& settings) : ledger(the_ledger), settings_(settings) {}

  // Waits for a receipt's work, passing its progress on, and gives the receipt as it then stands.
  // The owner's shell waits to the end.
  Receipt Follow(mcp::Call& call, const std::string& receipt_id, const std::optional<int>& wait_ms,
                 OnCancel on_cancel) const;

  TaskResult Propose(mcp::Call& call, const std::string& task, std::vector<Draft> drafts,
                     const std::optional<int>& wait_ms) const;

  TaskResult ProposeAlone(mcp::Call& call, const std::string& task, Draft draft,
                          const std::optional<int>& wait_ms) const;

  // Checks a receipt against the world again. Throws Error when it has nothing to check.
  Receipt CheckAgain(mcp::Call& call, const std::string& receipt_id,
                     const std::optional<int>& wait_ms) const;

  bool MayRead(const Caller& caller, const Plan& plan) const;
  // The caller learns only how an action of this kind stands.
  bool IsOutlined(const Caller& caller, std::string_view kind) const;
  // Those that await approval, newest first.
  std::vector<Plan> Pending(const Caller& caller) const;
  // These three throw Error(kForbidden) for what is not the caller's to read.
  Plan GetPlan(const Caller& caller, const std::string& plan_id) const;
  PlanView View(const Caller& caller, const Plan& plan) const;
  Receipt GetReceipt(const Caller& caller, const std::string& receipt_id) const;
  // Nothing instead.
  std::optional<Receipt> Shown(const Caller& caller, Receipt receipt) const;
  // What an action would do, to follow "I can".
  std::string DeedOf(const Caller& caller, const Action& action) const;

  // Empty when nothing of it waits.
  mcp::Speech SpeechForWaiting(const Caller& caller, const Plan& plan) const;

  Ledger& ledger;

 private:
  const Settings& settings_;
};

TaskResult ResultOf(Receipt receipt);

// The clause "I can tell Jordan", followed by "Shall I?" or by who must approve it instead.
mcp::Speech Offering(const Caller& caller, const std::string& offer);

// A resource that reads as the catalog's tool of that name does. Subscribers are told when `name`
// changes, which is a topic, or any of `also`.
void AddTopicResource(mcp::Catalog& catalog, Topic name, const std::string& description,
                      const std::string& tool_name, std::vector<Topic> also = {});
std::string UriOf(Topic topic);

}  // namespace kept

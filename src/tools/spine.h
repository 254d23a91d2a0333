#pragma once

// What a skill's tools need to put work on the spine and answer with it.

#include "core/limits.h"
#include "ledger/ledger.h"
#include "mcp/catalog.h"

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
};
BOOST_DESCRIBE_STRUCT(ActionView, (),
                      (action_id, action, summary, status, preview, expires_at, note, rule,
                       receipt_id))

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
  Field<std::string, "To be said aloud."> speech;
};
BOOST_DESCRIBE_STRUCT(TaskResult, (), (receipt, plan, speech))

// What the client's cancelling its call means.
enum class OnCancel { kStopWaiting, kStopWork };

struct Spine {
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

  PlanView View(const Plan& plan) const;

  Ledger& ledger;
  Households& households;
  // Each skill adds what puts its part of the demo back.
  std::vector<std::function<void()>> demo_resets;
};

TaskResult ResultOf(Receipt receipt);

// The sentence that follows an offer: "Shall I?", or who must approve it instead.
std::string WhoDecides(const Caller& caller);

// The tools and resources that every endpoint has. `spine` must outlive the catalog.
void AddPlanTools(mcp::Catalog& catalog, Spine& spine);
void AddReceiptTools(mcp::Catalog& catalog, Spine& spine);
void AddFolderTools(mcp::Catalog& catalog, Spine& spine);
void AddAccessTools(mcp::Catalog& catalog, Spine& spine);
void AddDemoReset(mcp::Catalog& catalog, Spine& spine);

// A resource that reads as a tool's result does, and that subscribers are told of when it changes.
void AddTopicResource(mcp::Catalog& catalog, Topic topic, const std::string& description,
                      const std::string& tool_name);
std::string UriOf(Topic topic);

}  // namespace kept

#pragma once

#include "recovery/cover/answers.h"
#include "recovery/delays.h"
#include "tools/spine.h"

namespace kept::recovery {

struct Proposing {
  Delays& delays;
  Spine& spine;
  Records& records;
  Credentials& credentials;
  Answers& answers;
};

struct Proposed {
  Merged<PlanView> plan;
  Field<std::optional<std::string>, "The option that it carries out."> option_id;
  Field<std::vector<Blocker>, "Services whose actions are left out."> blockers;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(Proposed, (), (plan, option_id, blockers, speech))

struct ProposeArgs {
  Field<std::optional<std::string>, "An eligible option; the recommended one by default.", 1, 100>
      option_id;
};
BOOST_DESCRIBE_STRUCT(ProposeArgs, (), (option_id))

Proposed ProposePlan(const Proposing& proposing, mcp::Call& call, const ProposeArgs& args);

enum class Told { kDone, kNotDone, kCollected };
constexpr auto NamesOf(Told) { return Names("done", "not_done", "collected"); }

struct OutcomeArgs {
  Field<Told, "What the person says happened."> outcome;
  Field<std::optional<std::string>, "For done and not_done.", 1, 100> plan_id;
  Field<std::optional<std::string>, "The waiting booking, text or question.", 1, 100> action_id;
  Field<std::optional<std::string>,
        "For collected: a run's id; the nearest that someone was asked for by default.", 1, 100>
      event_id;
  Field<std::optional<std::string>, "An adult's PIN, where one is asked for.", 0, 32> pin;
};
BOOST_DESCRIBE_STRUCT(OutcomeArgs, (), (outcome, plan_id, action_id, event_id, pin))

struct Noted {
  Field<std::optional<std::string>, "The action's."> receipt_id;
  Field<std::optional<Verdict>, "The receipt's."> verdict;
  Field<std::optional<std::string>, "Of collected, for undo_action."> plan_id;
  Field<std::optional<std::string>, "The same."> action_id;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(Noted, (), (receipt_id, verdict, plan_id, action_id, speech))

Noted ReportOutcome(const Proposing& proposing, mcp::Call& call, const OutcomeArgs& args);

void AddProposalTools(mcp::Catalog& catalog, const Proposing& proposing);

}  // namespace kept::recovery

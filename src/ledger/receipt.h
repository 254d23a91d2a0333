#pragma once

#include <span>

#include "ledger/action_kind.h"

namespace kept {

enum class Verdict { kDoneAndProven, kDoneUnverified, kFailed, kDeclined, kRunning };
constexpr auto NamesOf(Verdict) {
  return Names("done-and-proven", "done-unverified", "failed", "declined", "running");
}

// Why an entry was appended to a receipt's series.
enum class Occasion { kRun, kCheck, kRecovery, kDecline, kRefusal };
constexpr auto NamesOf(Occasion) { return Names("run", "check", "recovery", "decline", "refusal"); }

struct Step {
  Field<int, "Its number, from 1."> step;
  Field<std::string, "The kind of action."> action;
  Field<std::optional<std::string>, "For verify, undo and finish."> action_id;
  Field<State, "Where it stands."> status;
  Field<bool, "It ran to its end."> ok;
  Field<bool, "A look at the world proved it."> verified;
  Field<std::string, "What happened."> summary;
  Field<Json, "What was measured; a long list is paged."> evidence;
  Field<std::vector<std::string>, "What this does not prove."> not_proven;
  Field<bool, "undo_action applies."> can_undo;
  Field<bool, "finish_action applies."> can_finish;
  Field<std::optional<bool>, "It has since been undone."> undone;
};
BOOST_DESCRIBE_STRUCT(Step, (),
                      (step, action, action_id, status, ok, verified, summary, evidence, not_proven,
                       can_undo, can_finish, undone))

struct ChainPlace {
  Field<std::int64_t, "Its place in the chain."> seq;
  Field<std::string, "SHA-256 of the signed body."> digest;
  Field<std::string, "SHA-256 of public.pem."> key_id;
};
BOOST_DESCRIBE_STRUCT(ChainPlace, (), (seq, digest, key_id))

struct Receipt {
  Field<std::string, "Names a series of entries; this is the newest."> receipt_id;
  Field<std::optional<std::string>, "The plan that it belongs to."> plan_id;
  Field<std::string, "What was asked."> task;
  Field<Verdict, "Only done-and-proven is proof. While running, call get_receipt."> verdict;
  Field<std::string, "To be said aloud."> speech;
  Field<std::int64_t, "How long the work took."> duration_ms;
  Field<std::string, "When the work began."> started_at;
  Field<std::optional<std::string>, "When this entry was signed."> recorded_at;
  Field<Occasion, "Why this entry was made."> entry;
  Field<std::string, "Who asked."> requested_by;
  Field<std::optional<Approval>, "Who approved or declined, and how."> approval;
  Field<std::vector<Step>, "Each step, with its evidence."> steps;
  Field<bool, "From the simulated demo household."> demo;
  Field<std::optional<ChainPlace>, "Present once signed."> proof;
  Field<std::optional<bool>, "The stored receipt fails its signature."> tampered;
  Field<std::optional<Progress>, "While it runs."> progress;
  Field<std::optional<std::string>, "What turned the words into steps."> planner;
};
BOOST_DESCRIBE_STRUCT(Receipt, (),
                      (receipt_id, plan_id, task, verdict, speech, duration_ms, started_at,
                       recorded_at, entry, requested_by, approval, steps, demo, proof, tampered,
                       progress, planner))

// Fills in the steps, verdict and speech. This is the only place where a verdict is decided.
void Conclude(Receipt& receipt, std::span<const Action> actions);

// Shows the receipt as still under way.
void MarkRunning(Receipt& receipt);

// The manifests that a step's evidence names: "files", "entries" and "problems".
std::optional<Manifest> ManifestOf(const Step& step, std::string_view name);

Json EncodeReceipt(const Receipt& receipt);
Receipt DecodeReceipt(const Json& json);

}  // namespace kept

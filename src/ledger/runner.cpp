#include "ledger/runner.h"

#include "core/log.h"
#include "ledger/execution.h"
#include "ledger/plan_store.h"

namespace kept {
namespace {

constexpr std::size_t kMaxThreads = 16;
constexpr std::size_t kMaxJobs = 256;

bool MayRun(const Job& job, const Action& action) {
  const auto awaited = std::ranges::find(job.actions, action.waits_for, &Action::id);
  return awaited == job.actions.end() || IsDone(awaited->state);
}

}  // namespace

Runner::Runner(Database& database, const Chain& chain, const ActionKinds& kinds, OnChange on_change)
    : database_(database),
      chain_(chain),
      kinds_(kinds),
      on_change_(std::move(on_change)),
      workers_(kMaxThreads) {}

void Runner::Close() {
  StopAll();
  WaitUntilIdle({});
  workers_.Join();
}

void Runner::Start(Job job, Database::Transaction* db) {
  Run run{.household = job.household, .receipt_id = *job.heading.receipt_id, .view = job.heading};
  for (const Action& action : job.actions) {
    run.claims.insert(run.claims.end(), action.draft.claims.begin(), action.draft.claims.end());
  }
  Conclude(run.view, job.actions);
  MarkRunning(run.view);
  const bool recovering = *job.heading.entry == Occasion::kRecovery;
  const std::string household = job.household;
  run.job = std::move(job);

  std::unique_lock lock(mutex_);
  if (Find(run.receipt_id) != nullptr) return;
  if (runs_.size() >= kMaxJobs && !recovering) {
    throw Error(Fault::kBusy, "{} jobs are already waiting. Try again later.", runs_.size())
        .Plain();
  }
  const auto added = runs_.insert(runs_.end(), std::move(run));
  if (stopping_) added->stop.request_stop();
  lock.unlock();
  const auto settle = [this, added, household](bool is_kept) {
    std::unique_lock settling(mutex_);
    added->ready = true;
    if (!is_kept) runs_.erase(added);
    Dispatch();
    finished_.notify_all();
    settling.unlock();
    if (is_kept) on_change_(household, topic::kReceipts);
  };
  if (db == nullptr) return settle(true);
  db->OnEnd(settle);
  db->Commit();
}

const Runner::Run* Runner::Find(const std::string& receipt_id) const {
  const auto found = std::ranges::find(runs_, receipt_id, &Run::receipt_id);
  return found == runs_.end() ? nullptr : &*found;
}

void Runner::Dispatch() {
  for (auto run = runs_.begin(); run != runs_.end(); ++run) {
    if (run->begun || !run->ready) continue;
    const bool blocked = std::any_of(runs_.begin(), run, [&](const Run& earlier) {
      return ClaimsOverlap(earlier.claims, run->claims);
    });
    // A stopped run touches nothing, so it need not wait its turn to say so.
    if (blocked && !run->stop.stop_requested()) {
      run->view.progress = Progress{.message = "Waiting for other work on the same folder"};
      continue;
    }
    run->begun = true;
    run->view.progress->reset();
    workers_.Post([this, run] {
      Serve(*run);
      const std::string household = run->household;
      {
        const std::scoped_lock lock(mutex_);
        runs_.erase(run);
        Dispatch();
        finished_.notify_all();
      }
      on_change_(household, topic::kReceipts);
    });
  }
}

void Runner::Serve(Run& run) {
  try {
    Perform(run);
    auto db = database_.Write();
    RecordNow(run.job, db);
    if (*run.job.heading.entry == Occasion::kRun) FollowUp(run);
  } catch (const Stopped&) {
    Log(Severity::kInfo, "The check of {} was stopped; its last entry stands.", run.receipt_id);
  } catch (const std::exception& error) {
    Log(Severity::kError, "Receipt {} could not be stored. {}", run.receipt_id, error.what());
    Action unrecorded{.draft = {.kind = "record"}, .state = State::kFailed};
    unrecorded.outcome = {.summary = fmt::format("The result could not be recorded. {} Kept looks "
                                                 "at how far this got when it next starts.",
                                                 error.what()),
                          .speech = "I couldn't record the result, so nothing is proven."};
    Conclude(run.job.heading, {&unrecorded, 1});
    const std::scoped_lock lock(mutex_);
    unrecorded_[{run.household, run.receipt_id}] = run.job.heading;
  }
}

void Runner::Perform(Run& run) {
  Job& job = run.job;
  const Work work{.stop = run.stop.get_token(), .report = [this, &run](Progress progress) {
                    const std::scoped_lock lock(mutex_);
                    run.view.progress = std::move(progress);
                  }};
  const SaveAction save = [&](const Action& action) {
    auto db = database_.Write();
    plan_store::UpdateAction(*db, action);
    db.Commit();
    Show(run);
  };
  const auto began = std::chrono::steady_clock::now();
  for (Action& action : job.actions) {
    ActionKind& kind = *kinds_.at(action.draft.kind);
    if (action.state == State::kDeclined) {
      CheckDecline(kind, action, work);
    } else if (*job.heading.entry == Occasion::kRecovery) {
      RecoverAction(kind, action, work);
    } else if (*job.heading.entry == Occasion::kCheck) {
      const bool chosen = job.only_action_id.empty() || job.only_action_id == action.id;
      if (chosen && IsDone(action.state)) Check(run, action, work);
    } else if (MayRun(job, action)) {
      RunAction(kind, action, work, save);
    } else {
      action.state = State::kStale;
      action.note = "The step that it was waiting for did not succeed.";
    }
    if (&action != &job.actions.back()) Show(run);
  }
  if (*job.heading.entry == Occasion::kRun) {
    const auto took = std::chrono::steady_clock::now() - began;
    job.heading.duration_ms = std::chrono::ceil<std::chrono::milliseconds>(took).count();
  }
}

// Whoever stops a check must not be given the verdict from before it.
void Runner::Check(Run& run, Action& action, const Work& work) {
  try {
    work.ThrowIfStopped();
    VerifyAction(*kinds_.at(action.draft.kind), action, Look::kAgain, work);
  } catch (const Stopped&) {
    const std::scoped_lock lock(mutex_);
    if (!run.is_stopped_by_hand || action.state == State::kWaiting) throw;
    action.state = State::kUnverified;
    action.finding = {.summary = "Stopped before the check ended, so it shows nothing either way.",
                      .speech = "Stopped. The check didn't finish, so I can't say how it stands.",
                      .evidence = {{"stopped", true}}};
  }
}

void Runner::Show(Run& run) {
  Receipt view = run.job.heading;
  Conclude(view, run.job.actions);
  MarkRunning(view);
  const std::scoped_lock lock(mutex_);
  run.view = std::move(view);
}

void Runner::RecordNow(Job& job, Database::Transaction& db) {
  Conclude(job.heading, job.actions);
  for (const Action& action : job.actions) plan_store::UpdateAction(*db, action);
  chain_.Append(*db, job.household, job.heading);
  db.Commit();
  Log(Severity::kInfo, "Receipt {} is {}.", *job.heading.receipt_id, NameOf(*job.heading.verdict));
  on_change_(job.household, topic::kReceipts);
  on_change_(job.household, topic::kPlans);
}

void Runner::FollowUp(const Run& run) {
  for (const Action& action : run.job.actions) {
    if (!action.outcome || action.state == State::kInterrupted) continue;
    try {
      kinds_.at(action.draft.kind)
          ->AfterReceipt(action, chain_.HeadEnvelope(run.household), {run.stop.get_token()});
    } catch (const std::exception& error) {
      Log(Severity::kWarning, "What follows receipt {} failed. {}", run.receipt_id, error.what());
    }
  }
}

std::optional<Receipt> Runner::Peek(const std::string& household,
                                    const std::string& receipt_id) const {
  const std::scoped_lock lock(mutex_);
  if (const Run* run = Find(receipt_id); run != nullptr && run->household == household) {
    return run->view;
  }
  if (unrecorded_.empty()) return std::nullopt;
  const auto found = unrecorded_.find({household, receipt_id});
  if (found == unrecorded_.end()) return std::nullopt;
  return found->second;
}

bool Runner::IsAtWork(const std::string& household, std::string_view kind,
                      const std::vector<std::string>& claims) const {
  const std::scoped_lock lock(mutex_);
  return std::ranges::any_of(runs_, [&](const Run& run) {
    const auto is_of_kind = [&](const Step& step) { return *step.action == kind; };
    const auto is_held = [&](const std::string& claim) {
      return ClaimsOverlap(run.claims, {claim});
    };
    return run.household == household && *run.view.verdict == Verdict::kRunning &&
           std::ranges::any_of(*run.view.steps, is_of_kind) && std::ranges::all_of(claims, is_held);
  });
}

bool Runner::Wait(const std::string& receipt_id, std::chrono::milliseconds timeout,
                  const std::stop_token& stop) const {
  std::unique_lock lock(mutex_);
  return finished_.wait_for(lock, stop, timeout, [&] { return Find(receipt_id) == nullptr; });
}

void Runner::WaitUntilIdle(const std::stop_token& stop) const {
  std::unique_lock lock(mutex_);
  finished_.wait(lock, stop, [this] { return runs_.empty(); });
}

void Runner::Stop(const std::string& receipt_id) {
  const std::scoped_lock lock(mutex_);
  for (Run& run : runs_) {
    if (run.receipt_id != receipt_id) continue;
    run.is_stopped_by_hand = true;
    run.stop.request_stop();
  }
  Dispatch();
}

void Runner::StopAll() {
  const std::scoped_lock lock(mutex_);
  stopping_ = true;
  for (Run& run : runs_) run.stop.request_stop();
  Dispatch();
}

}  // namespace kept

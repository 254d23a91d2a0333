#pragma once

#include <condition_variable>
#include <list>

#include "core/changes.h"
#include "core/workers.h"
#include "ledger/chain.h"

namespace kept {

// Actions that run, are checked or are recovered together, and end in one receipt entry.
struct Job {
  std::string household;
  Receipt heading;  // all but what Conclude fills in; `entry` says what is to be done
  std::vector<Action> actions;
  std::string only_action_id;  // narrows a check
};

// Runs jobs on worker threads, in order of arrival among those whose claims overlap.
// Safe to share between threads.
class Runner {
 public:
  Runner(Database& database, const Chain& chain, const ActionKinds& kinds, OnChange on_change);
  ~Runner() { Close(); }

  // Stops what is under way and waits for its receipts, after which no kind is called again.
  void Close();

  // Commits `db` and takes the job on, so that nobody sees the one without the other. It begins
  // once any transaction around `db` is committed too. A job for a
  // receipt that already has one is dropped. Throws Error(kBusy) when too many wait.
  void Start(Job job, Database::Transaction* db = nullptr);

  // Stores the job's actions as they stand, with their receipt, and commits `db`.
  void RecordNow(Job& job, Database::Transaction& db);

  // The receipt as it stands, while its job is under way.
  std::optional<Receipt> Peek(const std::string& household, const std::string& receipt_id) const;

  // Whether a job with a step of this kind waits or runs, with a hold on each of `claims`.
  bool IsAtWork(const std::string& household, std::string_view kind,
                const std::vector<std::string>& claims) const;

  // True once the receipt has no job under way; false when the time is up or `stop` is requested.
  bool Wait(const std::string& receipt_id, std::chrono::milliseconds timeout,
            const std::stop_token& stop) const;
  void WaitUntilIdle(const std::stop_token& stop) const;

  void Stop(const std::string& receipt_id);
  // Later jobs are stopped as they arrive.
  void StopAll();

 private:
  struct Run {
    Job job;  // the worker's own, once it has begun
    std::string household;
    std::string receipt_id;
    std::vector<std::string> claims;
    Receipt view;
    std::stop_source stop;
    bool is_stopped_by_hand = false;
    bool ready = false;
    bool begun = false;
  };

  const Run* Find(const std::string& receipt_id) const;
  void Dispatch();
  void Serve(Run& run);
  void Perform(Run& run);
  void Check(Run& run, Action& action, const Work& work);
  void Show(Run& run);
  void FollowUp(const Run& run);

  Database& database_;
  const Chain& chain_;
  const ActionKinds& kinds_;
  OnChange on_change_;
  mutable std::mutex mutex_;
  mutable std::condition_variable_any finished_;
  std::list<Run> runs_;
  // Ended, but the receipt could not be stored. The next start recovers them.
  std::map<std::pair<std::string, std::string>, Receipt> unrecorded_;
  bool stopping_ = false;
  Workers workers_;
};

}  // namespace kept

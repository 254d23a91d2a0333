#include "chores/actions/schedule/schedules.h"

#include "chores/actions/schedule/backup_state.h"
#include "chores/kinds.h"
#include "core/crypto.h"
#include "core/text.h"

namespace kept::chores {
namespace {

constexpr std::size_t kRunsKept = 30;
// One old backup is read again a night, and each at most once a week.
constexpr Recurrence kCheckTime{.time_of_day = 3 * 60 + 30};
constexpr int kCheckEveryMinutes = 7 * kMinutesPerDay;

std::vector<std::string> ClaimsOf(const std::vector<Draft>& drafts) {
  std::vector<std::string> claims;
  for (const Draft& draft : drafts) std::ranges::copy(draft.claims, std::back_inserter(claims));
  return claims;
}

// A preview's own words hold for today only: "move 12 files".
std::string DeedOf(const Workshop& shop, const std::string& household, const Draft& draft) {
  if (draft.kind != kFileOrganize) return draft.speech;
  return "tidy " + shop.households.folders.NameFor(household, draft.claims.at(0));
}

}  // namespace

RuleTerms ScheduleTerms::Rule() const {
  const Json terms = {ToJson(steps), claims, ToJson(when)};
  return {"schedule " + Sha256Hex(DumpJson(terms)).substr(0, 24), summary};
}

class Schedules::Action final : public ActionKind {
 public:
  explicit Action(Schedules& schedules) : owner_(schedules) {}

  Outcome Execute(const kept::Action& action, const Work& /*work*/) override {
    const auto terms = FromJson<ScheduleTerms>(action.draft.args);
    if (!owner_.ledger_.rules().Has(action.household, terms.Rule())) {
      owner_.schedules_.Put(action.household, terms.Rule().key,
                            {.terms = terms, .last_due = MinuteOf(owner_.shop_.clock.Now())});
      owner_.ledger_.rules().Establish(action.household, terms.Rule(), *action.approval->by);
    }
    return {.summary = "Set up: " + terms.summary,
            .speech = fmt::format("I'll {} {}, and tell you only if it fails.", terms.what,
                                  terms.when.Describe())};
  }

  Finding Verify(const kept::Action& action, Look /*look*/, const Work& /*work*/) override {
    const RuleTerms rule = FromJson<ScheduleTerms>(action.draft.args).Rule();
    if (owner_.ledger_.rules().Has(action.household, rule) &&
        owner_.schedules_.Get(action.household, rule.key))
      return {.proof = Proof::kProven, .not_proven = {"That it will run. Each run has a receipt."}};
    return {.summary = "That schedule has been revoked.", .speech = "That is no longer scheduled."};
  }

 private:
  Schedules& owner_;
};

Schedules::Schedules(const Workshop& shop, Ledger& ledger, Preview preview)
    : shop_(shop),
      ledger_(ledger),
      preview_(std::move(preview)),
      schedules_(shop.database, "schedules"),
      checks_(shop.database, "backup_checks") {
  ledger.AddKind(kSchedule, std::make_shared<Action>(*this));
}

std::vector<Draft> Schedules::DraftsFor(const std::string& household,
                                        const std::vector<PlannedStep>& steps) const {
  std::vector<Draft> drafts;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const StepRequest request{household, steps[i].args, fmt::format("steps[{}].args", i)};
    std::ranges::move(preview_(request, steps[i].action), std::back_inserter(drafts));
  }
  return drafts;
}

Draft Schedules::DraftOf(const std::string& household, std::vector<PlannedStep> steps,
                         const Recurrence& when) const {
  for (const PlannedStep& step : steps) {
    if (step.action == kFileRestore || step.action == kUndoLast ||
        Member(step.args, "new_disk") == true)
      throw Error(Fault::kInvalid, "A restore, an undo or a new disk cannot be put on a schedule.");
  }
  const std::vector<Draft> drafts = DraftsFor(household, steps);
  std::vector<std::string> deeds;
  std::vector<std::string> summaries;
  Json preview = {{"every", NameOf(when.every)}, {"at", FormatTimeOfDay(when.time_of_day)}};
  for (const Draft& draft : drafts) {
    deeds.push_back(DeedOf(shop_, household, draft));
    summaries.push_back(draft.kind == kFileOrganize ? Capitalized(deeds.back()) + "."
                                                    : draft.summary);
    if (draft.kind != kFileBackup) continue;
    const auto size = SizeOf(shop_, household, draft.claims.at(0), std::chrono::milliseconds(100));
    if (!size) continue;
    preview["files"] = preview.value("files", std::int64_t{0}) + size->files;
    preview["bytes"] = preview.value("bytes", std::int64_t{0}) + size->bytes;
  }
  preview["steps"] = summaries;
  const ScheduleTerms terms{
      std::move(steps), ClaimsOf(drafts), JoinWords(deeds, 4),
      fmt::format("{}: {}", Capitalized(when.Describe()), fmt::join(summaries, " ")), when};
  return {.kind = kSchedule,
          .summary = terms.summary,
          .speech = fmt::format("{} {}", terms.what, when.Describe()),
          .args = ToJson(terms),
          .preview = preview,
          .claims = {terms.Rule().key}};
}

std::vector<Schedule> Schedules::List(const std::string& household) const {
  std::vector<Schedule> all = schedules_.List(household);
  std::erase_if(
      all, [&](const Schedule& one) { return !ledger_.rules().Has(household, one.terms.Rule()); });
  return all;
}

void Schedules::Tick(const std::string& household) {
  const Minute now = MinuteOf(shop_.clock.Now());
  const TimeZone zone = shop_.households.settings.Zone(household);
  for (Schedule& schedule : List(household)) {
    const Json before = ToJson(schedule);
    Settle(household, schedule, now);
    const bool is_running =
        !schedule.runs.empty() && schedule.runs.back().verdict == Verdict::kRunning;
    const Minute due = schedule.terms.when.LastUpTo(now, zone);
    const bool disk_is_back =
        schedule.awaits_disk && WithDiskMissing(shop_, household, schedule.terms.claims).empty();
    if (!is_running && (due > schedule.last_due || disk_is_back)) {
      schedule.last_due = std::max(due, schedule.last_due);
      Start(household, schedule, now);
    }
    if (ToJson(schedule) != before) schedules_.Put(household, schedule.terms.Rule().key, schedule);
  }
  CheckOneOldBackup(household, now);
}

void Schedules::Start(const std::string& household, Schedule& schedule, Minute now) {
  const ScheduleTerms& terms = schedule.terms;
  schedule.awaits_disk = false;
  if (schedule.runs.size() >= kRunsKept) schedule.runs.erase(schedule.runs.begin());
  ScheduledRun& run = schedule.runs.emplace_back(ScheduledRun{schedule.last_due, now});
  // Stored first, so that a crash leaves a run that is seen not to have happened.
  schedules_.Put(household, terms.Rule().key, schedule);
  const Caller kept = KeptItself(household);
  try {
    std::vector<Draft> drafts = DraftsFor(household, terms.steps);
    if (!std::ranges::all_of(ClaimsOf(drafts),
                             [&](const auto& claim) { return Contains(terms.claims, claim); }))
      throw Error(Fault::kForbidden, "It now leads to another folder, which needs a new approval.");
    for (Draft& draft : drafts) {
      if (draft.needs_approval && draft.kind != kFileOrganize)
        throw Error(Fault::kForbidden, "It needs a person's approval now. Ask for it yourself.");
      draft.needs_approval = true;
      draft.rule = terms.Rule();
    }
    run.receipt_id =
        ledger_.Propose(kept, terms.summary, std::move(drafts)).receipt_id.value_or("");
  } catch (const Error& error) {
    run.receipt_id =
        ledger_.RecordFailure(kept, terms.summary, {.kind = terms.steps.front().action}, error);
  }
}

void Schedules::Settle(const std::string& household, Schedule& schedule, Minute now) {
  if (schedule.runs.empty() || schedule.runs.back().verdict != Verdict::kRunning) return;
  ScheduledRun& run = schedule.runs.back();
  const Receipt receipt =
      run.receipt_id.empty()
          ? Receipt{.verdict = Verdict::kFailed, .speech = "Kept stopped as it began."}
          : ledger_.receipts().Get(household, run.receipt_id);
  run.verdict = *receipt.verdict;
  if (run.verdict == Verdict::kRunning) return;
  if (run.verdict == Verdict::kDoneAndProven) {
    schedule.last_good = run.began;
    schedule.problem.clear();
    return;
  }
  const std::vector<BackupSet> missing = WithDiskMissing(shop_, household, schedule.terms.claims);
  schedule.awaits_disk = !missing.empty();
  schedule.problem = missing.empty()
                         ? fmt::format("I couldn't {}. {}", schedule.terms.what, *receipt.speech)
                         : DescribeMissed(shop_, household, missing.front());
  // A backup that a restart cut short carries on, once.
  const bool was_cut_short = *receipt.entry == Occasion::kRecovery || run.receipt_id.empty();
  const bool only_copies = std::ranges::all_of(
      schedule.terms.steps, [](const PlannedStep& step) { return step.action == kFileBackup; });
  if (was_cut_short && only_copies && missing.empty() &&
      std::ranges::count(schedule.runs, run.due, &ScheduledRun::due) == 1)
    Start(household, schedule, now);
}

void Schedules::CheckOneOldBackup(const std::string& household, Minute now) {
  const Minute due = kCheckTime.LastUpTo(now, shop_.households.settings.Zone(household));
  Json checks = checks_.Get(household, "");
  if (Member(checks, "last_due") >= due) return;
  checks["last_due"] = due;
  std::string oldest;
  Minute checked_at = due - kCheckEveryMinutes + 1;
  for (const BackupSet& set : chores_store::ListBackupSets(*shop_.database.Read(), household)) {
    Json& last = checks["sources"][set.source];
    if (last.is_null()) last = due;
    if (last >= checked_at || set.receipt_id.empty() || !IsDiskThere(shop_, household, set))
      continue;
    oldest = set.source;
    checked_at = last;
  }
  if (!oldest.empty()) checks["sources"][oldest] = due;
  checks_.Put(household, "", checks);
  if (oldest.empty()) return;
  const std::vector<Draft> drafts =
      DraftsFor(household, {{kCheckBackup, {{"source_dir", oldest}}}});
  ledger_.Propose(KeptItself(household), drafts.front().summary, drafts);
}

}  // namespace kept::chores

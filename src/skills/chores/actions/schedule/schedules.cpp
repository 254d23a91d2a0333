#include "chores/actions/schedule/schedules.h"

#include "chores/actions/schedule/backup_state.h"
#include "chores/kinds.h"
#include "core/text.h"

namespace kept::chores {
namespace {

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
  return "tidy " + shop.folders.NameFor(household, draft.claims.at(0));
}

}  // namespace

class Schedules::Action final : public ActionKind {
 public:
  explicit Action(Schedules& schedules) : owner_(schedules) {}

  Audience audience() const override { return Audience::kRequesterInOutline; }

  Outcome Execute(const kept::Action& action, const Work& /*work*/) override {
    const auto terms = FromJson<ScheduleTerms>(action.draft.args);
    const Household household = owner_.shop_.households.Get(action.household);
    const RuleTerms rule = terms.Rule(household.locale);
    auto db = owner_.shop_.database.Write();
    if (!owner_.ledger_.rules().Has(household.id, rule)) {
      schedule_store::Insert(*db, household.id, terms, household.Now());
      owner_.ledger_.rules().Establish(household.id, rule, *action.approval->by);
    }
    db.Commit();
    return {.summary = "Set up: " + rule.summary,
            .speech = fmt::format("I'll {} {}, and tell you only if it fails.", terms.what,
                                  Describe(household.locale, terms.when))};
  }

  Finding Verify(const kept::Action& action, Look /*look*/, const Work& /*work*/) override {
    const std::string key = FromJson<ScheduleTerms>(action.draft.args).Key();
    if (std::ranges::count(owner_.List(action.household), key,
                           [](const Schedule& one) { return one.terms.Key(); }) > 0)
      return {.proof = Proof::kProven, .not_proven = {"That it will run. Each run has a receipt."}};
    return {.summary = "That schedule has been revoked.", .speech = "That is no longer scheduled."};
  }

 private:
  Schedules& owner_;
};

std::shared_ptr<ActionKind> Schedules::MakeAction() { return std::make_shared<Action>(*this); }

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
  const ScheduleTerms terms{std::move(steps), ClaimsOf(drafts), JoinWords(deeds, 4),
                            fmt::format("{}", fmt::join(summaries, " ")), when};
  const Locale locale = shop_.households.Get(household).locale;
  return {.kind = kSchedule,
          .summary = terms.Summary(locale),
          .speech = fmt::format("{} {}", terms.what, Describe(locale, when)),
          .args = ToJson(terms),
          .preview = preview,
          .claims = {terms.Key()}};
}

std::vector<Schedule> Schedules::List(const std::string& household) const {
  std::vector<Schedule> all = schedule_store::List(*shop_.database.Read(), household);
  for (const StandingRule& rule : ledger_.rules().List(household)) {
    for (Schedule& schedule : all) {
      if (schedule.terms.Key() == rule.terms.key) schedule.rule_id = rule.id;
    }
  }
  std::erase_if(all, [](const Schedule& one) { return one.rule_id.empty(); });
  return all;
}

void Schedules::Tick(const Household& household) {
  for (const Schedule& schedule : List(household.id)) {
    ledger_.rules().Reword(household.id, schedule.terms.Rule(household.locale));
    if (schedule.IsRunning()) Settle(household, schedule);
  }
  for (const Schedule& schedule : List(household.id)) {
    const bool is_due =
        schedule.terms.when.LastUpTo(household.Now(), household.zone) > schedule.last_due;
    const bool disk_is_back =
        schedule.awaits_disk && WithDiskMissing(shop_, household.id, schedule.terms.claims).empty();
    if (!schedule.IsRunning() && (is_due || disk_is_back)) Start(household, schedule);
  }
  CheckOneOldBackup(household);
}

void Schedules::Start(const Household& household, const Schedule& schedule) {
  const ScheduleTerms& terms = schedule.terms;
  const RuleTerms rule = terms.Rule(household.locale);
  const Caller kept = KeptItself(household.id);
  ScheduledRun run{
      std::max(terms.when.LastUpTo(household.Now(), household.zone), schedule.last_due),
      household.Now()};
  std::vector<Draft> drafts;
  try {
    drafts = DraftsFor(household.id, terms.steps);
    if (!std::ranges::all_of(ClaimsOf(drafts),
                             [&](const auto& claim) { return Contains(terms.claims, claim); }))
      throw Error(Fault::kForbidden, "It now leads to another folder, which needs a new approval.");
    for (Draft& draft : drafts) {
      if (draft.needs_approval && draft.kind != kFileOrganize)
        throw Error(Fault::kForbidden, "It needs a person's approval now. Ask for it yourself.");
      draft.needs_approval = true;
      draft.rule = rule;
    }
  } catch (const Error& error) {
    run.receipt_id =
        ledger_.RecordFailure(kept, rule.summary, {.kind = terms.steps.front().action}, error);
  }
  auto db = shop_.database.Write();
  if (!ledger_.rules().Has(household.id, rule)) return;
  if (run.receipt_id.empty())
    run.receipt_id = ledger_.Propose(kept, rule.summary, std::move(drafts)).receipt_id.value_or("");
  if (schedule_store::BeginRun(*db, schedule, run)) db.Commit();
}

void Schedules::Settle(const Household& household, const Schedule& schedule) {
  const ScheduledRun& run = schedule.runs.back();
  const Receipt receipt =
      run.receipt_id.empty()
          ? Receipt{.verdict = Verdict::kFailed, .speech = "Kept stopped as it began."}
          : ledger_.receipts().Get(household.id, run.receipt_id);
  if (*receipt.verdict == Verdict::kRunning) return;
  const bool is_good = *receipt.verdict == Verdict::kDoneAndProven;
  const auto missing = is_good ? std::vector<BackupSet>()
                               : WithDiskMissing(shop_, household.id, schedule.terms.claims);
  const std::string problem =
      is_good           ? ""
      : missing.empty() ? fmt::format("I couldn't {}. {}", schedule.terms.what, *receipt.speech)
                        : DescribeMissed(shop_, household.id, missing.front());
  auto db = shop_.database.Write();
  schedule_store::EndRun(*db, schedule, *receipt.verdict, problem, !missing.empty());
  db.Commit();

  // A backup that a restart cut short carries on, once.
  const bool was_cut_short =
      !is_good && (*receipt.entry == Occasion::kRecovery || run.receipt_id.empty());
  const bool only_copies = std::ranges::all_of(
      schedule.terms.steps, [](const PlannedStep& step) { return step.action == kFileBackup; });
  if (was_cut_short && only_copies && missing.empty() &&
      std::ranges::count(schedule.runs, run.due, &ScheduledRun::due) == 1)
    Start(household, schedule);
}

void Schedules::CheckOneOldBackup(const Household& home) {
  const std::string& household = home.id;
  const Minute due = kCheckTime.LastUpTo(home.Now(), home.zone);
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

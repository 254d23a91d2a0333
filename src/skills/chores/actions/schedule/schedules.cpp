#include "chores/actions/schedule/schedules.h"

#include "chores/kinds.h"
#include "chores/offsite/off_sites.h"
#include "chores/standing.h"
#include "core/text.h"

namespace kept::chores {
namespace {

// One old backup is read again a night, and each at most once a week.
constexpr Recurrence kCheckTime{.time_of_day = 3 * 60 + 30};
constexpr int kCheckEveryMinutes = 7 * kMinutesPerDay;

// A time further ahead than this was noted by a clock that was wrong.
constexpr int kClockSlackMinutes = 60;

bool DoesAllOf(const ScheduleTerms& one, const ScheduleTerms& other) {
  const Texts works = one.Works();
  return std::ranges::all_of(other.Works(),
                             [&](const std::string& work) { return Contains(works, work); });
}

bool Covers(const ScheduleTerms& one, const ScheduleTerms& other) {
  return DoesAllOf(one, other) && ToJson(one.when) == ToJson(other.when);
}

// The same work at another time is a change of mind, unless it is on other days of the week.
bool Supersedes(const ScheduleTerms& newer, const ScheduleTerms& older) {
  const std::vector<int> days = older.when.Weekdays();
  return DoesAllOf(newer, older) &&
         (newer.when.every == Every::kNight || older.when.every == Every::kNight ||
          std::ranges::find_first_of(days, newer.when.Weekdays()) != days.end());
}

// An error that is not fit to be spoken still has its cause, in the step's summary.
std::string CauseIn(const Receipt& receipt, const std::vector<Folder>& folders) {
  if (*receipt.speech != FailureOf(std::exception()).speech) return *receipt.speech;
  std::string cause =
      *std::ranges::find_if(*receipt.steps, [](const Step& step) { return !*step.ok; })->summary;
  for (const Folder& folder : folders) {
    if (const std::size_t at = cause.find(folder.path);
        at != std::string::npos && folder.path != "/")
      cause.replace(at, folder.path.size(), folder.name);
  }
  return cause;
}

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
    const std::vector<Schedule> standing = owner_.List(household.id);
    if (std::ranges::none_of(standing,
                             [&](const Schedule& one) { return Covers(one.terms, terms); })) {
      for (const Schedule& older : standing) {
        if (Supersedes(terms, older.terms))
          owner_.ledger_.rules().Revoke(household.id, older.rule_id);
      }
      schedule_store::Insert(*db, household.id, terms, household.Now());
      owner_.ledger_.rules().Establish(household.id, rule, *action.approval->by);
    }
    db.Commit();
    return {.summary = "Set up: " + rule.summary,
            .speech = fmt::format("I'll {} {}, and tell you only if it fails.", terms.what,
                                  Describe(household.locale, terms.when))};
  }

  Finding Verify(const kept::Action& action, Look /*look*/, const Work& /*work*/) override {
    const auto terms = FromJson<ScheduleTerms>(action.draft.args);
    if (std::ranges::any_of(owner_.List(action.household),
                            [&](const Schedule& one) { return Covers(one.terms, terms); }))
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
    if (step.action == kThinBackup || step.action == kForgetBackup ||
        Member(step.args, "accept_changes") == true)
      throw Error(Fault::kInvalid, "That is approved once, and cannot be put on a schedule.");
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
  if (when.every == Every::kWeek) preview["weekdays"] = when.Weekdays();
  const ScheduleTerms terms{std::move(steps), ClaimsOf(drafts), JoinWords(deeds, 4),
                            fmt::format("{}", fmt::join(summaries, " ")), when};
  const Locale locale = shop_.households.Get(household).locale;
  std::string summary = terms.Summary(locale);
  for (const Schedule& older : List(household)) {
    if (!Covers(older.terms, terms) && Supersedes(terms, older.terms))
      summary += fmt::format(" This replaces doing it {}.", Describe(locale, older.terms.when));
  }
  return {.kind = kSchedule,
          .summary = summary,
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

void Schedules::Amend(const Household& household, const Schedule& schedule,
                      const ScheduleTerms& terms) {
  auto db = shop_.database.Write();
  const std::vector<StandingRule> rules = ledger_.rules().List(household.id);
  const auto rule = std::ranges::find(rules, schedule.rule_id, &StandingRule::id);
  if (rule == rules.end()) return;
  ledger_.rules().Revoke(household.id, rule->id);
  if (!terms.steps.empty()) {
    schedule_store::SetTerms(*db, schedule, terms);
    ledger_.rules().Establish(household.id, terms.Rule(household.locale), rule->made_by);
  }
  db.Commit();
}

Texts Schedules::DropWhatIsOutOfReach(const Household& household) {
  const std::vector<Schedule> all = List(household.id);
  if (all.empty()) return {};
  const std::vector<Folder> granted = shop_.folders.List(household.id);
  const std::vector<OffSite> off_sites = ListOffSites(shop_, household.id);
  const auto is_in_reach = [&](const std::string& claim) {
    if (claim.starts_with(kOffSitePrefix))
      return std::ranges::count(off_sites, claim, &OffSite::Destination) > 0;
    return !claim.starts_with('/') || IsGranted(granted, claim);
  };
  Texts changes;
  for (const Schedule& schedule : all) {
    const ScheduleTerms& terms = schedule.terms;
    if (std::ranges::all_of(terms.claims, is_in_reach)) continue;
    std::vector<PlannedStep> steps;
    for (std::size_t i = 0; terms.OnlyCopies() && i < terms.steps.size(); ++i) {
      const std::string& source = terms.claims.at(2 * i);
      const std::string& destination = terms.claims.at(2 * i + 1);
      if (is_in_reach(source) && is_in_reach(destination))
        steps.push_back({kFileBackup, {{"source_dir", source}, {"dest_dir", destination}}});
    }
    const auto rest = steps.empty()
                          ? ScheduleTerms{}
                          : FromJson<ScheduleTerms>(DraftOf(household.id, steps, terms.when).args);
    Amend(household, schedule, rest);
    const std::string when = Describe(household.locale, terms.when);
    changes.push_back(
        steps.empty() ? fmt::format("A folder was removed, so I no longer {} {}.", terms.what, when)
                      : fmt::format("A folder was removed, so {} I now only {}.", when, rest.what));
  }
  return changes;
}

void Schedules::FollowPath(const std::string& household, const std::string& from,
                           const std::string& to) {
  const auto follow = [&](std::string path) {
    return IsWithin(path, from) ? path.replace(0, from.size(), to) : path;
  };
  for (const Schedule& schedule : List(household)) {
    ScheduleTerms terms = schedule.terms;
    std::ranges::transform(terms.claims, terms.claims.begin(), follow);
    for (PlannedStep& step : terms.steps) {
      for (Json& argument : step.args) {
        if (argument.is_string()) argument = follow(argument);
      }
    }
    if (terms.Key() != schedule.terms.Key())
      Amend(shop_.households.Get(household), schedule, terms);
  }
}

void Schedules::Tick(const Household& household) {
  for (const Schedule& schedule : List(household.id)) {
    if (schedule.last_due > household.Now() + kClockSlackMinutes) {
      auto db = shop_.database.Write();
      schedule_store::SetLastDue(*db, schedule,
                                 schedule.terms.when.LastUpTo(household.Now(), household.zone));
      db.Commit();
    }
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
  // The guard's alarm is news of its own.
  const bool is_only_held =
      !is_good && !receipt.steps->empty() &&
      std::ranges::all_of(*receipt.steps, [](const Step& step) {
        return *step.verified || (*step.ok && Member(*step.evidence, "held") > 0);
      });
  const auto missing = is_good ? std::vector<BackupSet>()
                               : WithDiskMissing(shop_, household.id, schedule.terms.claims);
  const std::string problem = is_good || is_only_held ? ""
                              : missing.empty()
                                  ? fmt::format("I couldn't {}. {}", schedule.terms.what,
                                                CauseIn(receipt, shop_.folders.List(household.id)))
                                  : DescribeMissed(shop_, household.id, missing.front());
  auto db = shop_.database.Write();
  schedule_store::EndRun(*db, schedule, *receipt.verdict, problem, !missing.empty());
  db.Commit();

  // A backup that a restart cut short carries on, once.
  const bool was_cut_short =
      !is_good && (*receipt.entry == Occasion::kRecovery || run.receipt_id.empty());
  if (was_cut_short && schedule.terms.OnlyCopies() && missing.empty() &&
      std::ranges::count(schedule.runs, run.due, &ScheduledRun::due) == 1)
    Start(household, schedule);
}

void Schedules::CheckOneOldBackup(const Household& home) {
  const std::string& household = home.id;
  const Minute due = kCheckTime.LastUpTo(home.Now(), home.zone);
  Json checks = checks_.Get(household, "");
  if (Member(checks, "last_due") == due) return;
  checks["last_due"] = due;
  std::int64_t oldest = 0;
  Minute checked_at = due - kCheckEveryMinutes + 1;
  for (const BackupSet& set : BackupsOf(shop_, household)) {
    Json& last = checks["sets"][std::to_string(set.id)];
    if (last.is_null() || last > due) last = due;
    if (last >= checked_at || set.receipt_id.empty() || !IsDiskThere(shop_, household, set))
      continue;
    oldest = set.id;
    checked_at = last;
  }
  if (oldest != 0) checks["sets"][std::to_string(oldest)] = due;
  checks_.Put(household, "", checks);
  if (oldest == 0) return;
  const std::vector<Draft> drafts = DraftsFor(household, {{kCheckBackup, {{"backup_id", oldest}}}});
  ledger_.Propose(KeptItself(household), drafts.front().summary, drafts);
}

}  // namespace kept::chores

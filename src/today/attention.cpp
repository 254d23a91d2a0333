#include "today/attention.h"

#include <set>

#include "chores/kinds.h"
#include "core/text.h"
#include "departure/engine/day/board.h"
#include "recovery/report.h"
#include "recovery/views.h"

namespace kept::today {
namespace {

constexpr int kOverdueMinutes = 120;
constexpr std::size_t kMaxFailures = 5;

void AddRisks(Home& home, const recovery::Scene& scene, std::vector<Item>& items) {
  for (const recovery::CoverView& cover : recovery::CoversOf(home.desk, scene)) {
    if (*cover.status == "asked" || *cover.status == "uncovered")
      items.push_back({Concern::kAtRisk, *cover.summary, "delays"});
  }
  for (const recovery::Situation& situation : recovery::Known(home.desk, scene)) {
    const auto titles = recovery::Assess(home.desk, scene, situation).TitlesAtRisk();
    if (titles.empty()) continue;
    std::string summary = situation.Summary();
    summary.pop_back();
    items.push_back({Concern::kAtRisk,
                     fmt::format("{}, which puts {} at risk.", summary, JoinWords(titles, 3)),
                     "delays"});
  }
}

// The receipts of scheduled runs, which their schedule speaks for.
std::set<std::string> AddSchedules(Home& home, const recovery::Scene& scene,
                                   std::vector<Item>& items) {
  std::set<std::string> covered;
  for (const chores::Schedule& schedule : home.chores.schedules().List(scene.household)) {
    for (const chores::ScheduledRun& run : schedule.runs) covered.insert(run.receipt_id);
    const Minute due = schedule.terms.when.LastUpTo(scene.now, scene.zone);
    if (!schedule.problem.empty()) {
      items.push_back(
          {Concern::kFailed, schedule.problem, "receipts", {}, schedule.runs.back().receipt_id});
    } else if (due > schedule.last_due && scene.now - due > kOverdueMinutes) {
      items.push_back(
          {Concern::kOverdue,
           fmt::format("I was to {} at {}, and haven't yet.", schedule.terms.what, scene.When(due)),
           "receipts"});
    }
  }
  return covered;
}

void AddFailures(const std::vector<Receipt>& receipts, const std::set<std::string>& covered,
                 std::vector<Item>& items) {
  std::set<std::string> later_tasks;
  std::set<std::string> mended;
  std::size_t count = 0;
  for (const Receipt& receipt : receipts) {
    if (receipt.steps->empty()) continue;
    const Step& step = receipt.steps->front();
    const bool is_backup =
        *step.action == chores::kFileBackup || *step.action == chores::kCheckBackup;
    const std::string folder = TextMember(*step.evidence, "source_dir");
    if (*receipt.verdict == Verdict::kDoneAndProven && !folder.empty()) mended.insert(folder);
    const bool is_bad = *receipt.verdict == Verdict::kFailed ||
                        (is_backup && *receipt.verdict == Verdict::kDoneUnverified);
    // A request that was not understood was answered on the spot, and a no is no fault.
    const bool is_news = later_tasks.insert(*receipt.task).second &&
                         *receipt.entry != Occasion::kRefusal &&
                         !step.evidence->contains("answer") && !mended.contains(folder);
    if (is_bad && is_news && !covered.contains(*receipt.receipt_id) && ++count <= kMaxFailures)
      items.push_back({Concern::kFailed, *receipt.speech, "receipts", {}, *receipt.receipt_id});
  }
}

void AddApprovals(Home& home, const std::string& household, std::vector<Item>& items) {
  for (const Plan& plan : home.spine.ledger.PendingPlans(household)) {
    std::vector<std::string> deeds;
    for (const Action& action : plan.actions) {
      if (action.state == State::kProposed) deeds.push_back(action.draft.speech);
    }
    items.push_back({Concern::kApproval, fmt::format("Waiting for a yes: {}.", JoinWords(deeds, 3)),
                     "review", plan.id});
  }
}

}  // namespace

std::vector<Item> NeedingAttention(Home& home, const recovery::Scene& scene,
                                   const std::optional<departure::Revision>& morning,
                                   const std::vector<Receipt>& receipts) {
  std::vector<Item> items;
  AddRisks(home, scene, items);
  if (morning && !morning->outlook.HasPlan() && !morning->day.state.left)
    items.push_back(
        {Concern::kAtRisk, departure::Headline(morning->day, morning->outlook), "morning"});
  AddFailures(receipts, AddSchedules(home, scene, items), items);
  for (const CalendarState& calendar : scene.calendars) {
    if (calendar.standing.problem.empty()) continue;
    items.push_back(
        {Concern::kFailed,
         fmt::format("I can't reach {}, so events are{}.", *calendar.account.name,
                     calendar.standing.worked_at_ms ? recovery::AsOf(scene).substr(1) : " missing"),
         "connections"});
  }
  AddApprovals(home, scene.household, items);
  for (const Notice& notice : home.desk.notifier.List(scene.household)) {
    if (notice.until < scene.now) continue;
    const auto is_same = [&](const Item& item) {
      return *item.text == notice.text || *item.plan_id == notice.plan_id;
    };
    const auto same = std::ranges::find_if(items, is_same);
    const bool can_mute = notice.kind > NoticeKind::kQuiet;
    if (same != items.end() && can_mute) same->notice_kind = notice.kind;
    // What a delay's notices said is above as it now stands.
    if (same != items.end() || !notice.plan_id.empty() || notice.page == "delays") continue;
    items.push_back({Concern::kNotice, notice.text, notice.page});
    if (can_mute) items.back().notice_kind = notice.kind;
  }
  std::ranges::stable_sort(items, {}, [](const Item& item) { return *item.kind; });
  return items;
}

std::vector<Receipt> RecentReceipts(Home& home, const std::string& household,
                                    std::chrono::hours time, std::size_t most) {
  const std::string since = FormatInstant(home.desk.clock.Now() - time);
  std::vector<Receipt> recent;
  std::optional<std::string> before;
  while (true) {
    ReceiptPage page = home.spine.ledger.receipts().List(household, 20, before);
    for (Receipt& receipt : page.receipts) {
      const bool is_old = !receipt.tampered->has_value() && *receipt.started_at < since;
      if (is_old || recent.size() >= most) return recent;
      before = *recent.emplace_back(std::move(receipt)).receipt_id;
    }
    if (!page.has_older) return recent;
  }
}

}  // namespace kept::today

#include "core/text.h"
#include "language/words.h"
#include "today/attention.h"
#include "today/duties.h"

namespace kept::today {
namespace {

using std::chrono::days;

constexpr int kReminderMinutes = 5;
constexpr int kSilentMorningsBeforeOffer = 3;
// A proposal lasts a day, so it is not made before the eve of the holiday.
constexpr int kHolidayNoticeMinutes = 12 * 60;

bool SaysSchoolIsClosed(const Event& event) {
  const Words title(event.title);
  return event.all_day && !event.is_private &&
         (title.HasAny({"half term", "no school", "inset day", "spring break", "winter break"}) ||
          (title.Has("school") &&
           title.HasAny({"closed", "closure", "holiday", "holidays", "break"})));
}

}  // namespace

void RemindToLeave(const Round& round) {
  const auto morning = round.home.departure.mornings.Current(round.household());
  if (!morning) return;
  const departure::Day& day = morning->day;
  const int left = day.state.deadline - round.scene.now;
  if (left < 0 || left > kReminderMinutes || !round.IsNew("reminded", FormatDate(day.date))) return;
  round.Tell({.key = "leave " + FormatDate(day.date),
              .subject = "Time to go",
              .text = fmt::format("Leave at {}.", day.zone.Spoken(day.state.deadline)),
              .kind = NoticeKind::kLeave,
              .until = day.state.deadline,
              .page = "morning"});
}

void OfferACountdown(const Round& round) {
  const Date today = round.scene.zone.DateOf(round.scene.now);
  if (!round.home.memory.Get(round.household(), "offered_countdown").is_null()) return;
  int silent = 0;
  for (Date date = today; date > today - days(14) && silent < kSilentMorningsBeforeOffer;
       date -= days(1)) {
    const auto past = round.home.departure.mornings.NewestOn(round.household(), date);
    if (!past || past->day.state.deadline + 60 > round.scene.now) continue;
    if (past->day.state.last_report >= past->day.state.start) return;
    ++silent;
  }
  if (silent < kSilentMorningsBeforeOffer || !round.IsNew("offered_countdown", true)) return;
  round.Tell({.key = "countdown",
              .subject = "A plain countdown?",
              .text = "Nobody has ticked anything off for three mornings. The board can show a "
                      "plain countdown instead.",
              .until = round.scene.now + 2 * kMinutesPerDay,
              .page = "preferences"});
}

void AskAboutHolidays(const Round& round) {
  const recovery::Scene& scene = round.scene;
  const departure::Week week = round.home.departure.mornings.GetWeek(scene.household).week;
  for (const Event& event : scene.events) {
    if (!SaysSchoolIsClosed(event) || event.start > scene.now + kHolidayNoticeMinutes) continue;
    const Date first = scene.zone.DateOf(std::max(event.start, scene.now));
    Date last = scene.zone.DateOf(event.end - 1);
    // A closure may be entered a day at a time.
    for (const Event& next : round.home.desk.agenda.Between(scene.household, event.end,
                                                            event.end + 60 * kMinutesPerDay)) {
      if (SaysSchoolIsClosed(next) && scene.zone.DateOf(next.start) <= last + days(1))
        last = std::max(last, scene.zone.DateOf(next.end - 1));
    }
    bool has_mornings = false;
    for (Date date = first; date <= last; date += days(1))
      has_mornings |= week.RoutineOn(date) != nullptr;
    if (!has_mornings || !round.IsNew("holiday until " + FormatDate(last), true)) continue;
    departure::WeekChanges changes;
    changes.add_days_off->push_back({FormatDate(first), FormatDate(last)});
    const std::string question =
        fmt::format("The calendar says \"{}\". Skip school mornings and pickups through {}?",
                    Shorten(event.title, 60), FormatDay(last));
    const Proposal proposal = round.home.spine.ledger.Propose(
        KeptItself(scene.household), question,
        {round.home.departure.weeks->Preview(scene.household, changes)});
    round.Tell({.key = "holiday " + FormatDate(last),
                .subject = "School is closed",
                .text = question,
                .kind = NoticeKind::kCalendar,
                .until = scene.now + kMinutesPerDay,
                .page = "review",
                .plan_id = proposal.plan_id});
  }
}

void TellOfMissedChores(const Round& round) {
  const auto tell = [&](const std::string& key, const char* subject, const std::string& text) {
    round.Tell({.key = key,
                .subject = subject,
                .text = text,
                .kind = NoticeKind::kBackup,
                .until = round.scene.now + kMinutesPerDay,
                .page = "receipts"});
  };
  for (const chores::Schedule& schedule : round.home.chores.schedules().List(round.household())) {
    for (const chores::ScheduledRun& run :
         schedule.runs | std::views::reverse | std::views::take(4)) {
      const std::string key = fmt::format("{} {}", schedule.terms.Rule().key, run.due);
      const bool stands = !schedule.problem.empty() && run.due == schedule.last_due;
      if (stands && schedule.runs.back().verdict != Verdict::kRunning)
        tell(key, "A chore did not happen", schedule.problem);
      if (!stands) round.home.desk.notifier.Retract(round.household(), key);
    }
  }
  for (const Receipt& receipt :
       RecentReceipts(round.home, round.household(), std::chrono::hours(12), 20)) {
    if (*receipt.verdict == Verdict::kDoneUnverified &&
        *receipt.steps->front().action == chores::kCheckBackup &&
        *receipt.requested_by == KeptItself("").Describe())
      tell(*receipt.receipt_id, "A backup has a problem", *receipt.speech);
  }
}

void AskForApprovals(const Round& round, const std::set<std::string>& wished_for) {
  const std::vector<Credential> credentials =
      round.home.spine.households.credentials.List(round.household());
  const std::vector<Plan> plans = round.home.spine.ledger.PendingPlans(round.household());
  for (const Notice& notice : round.home.desk.notifier.List(round.household())) {
    if (!notice.plan_id.empty() && !notice.pushed_at &&
        std::ranges::count(plans, notice.plan_id, &Plan::id) == 0)
      round.home.desk.notifier.Retract(round.household(), notice.key);
  }
  for (const Plan& plan : plans) {
    const auto proposer = std::ranges::find(credentials, plan.credential_id, &Credential::id);
    const bool needs_another =
        proposer == credentials.end()
            ? plan.credential_id == "stdio"
            : !proposer->scopes.Has(Scope::kApprove) || !proposer->pin_hash.empty();
    if (!needs_another && !wished_for.contains(plan.id)) continue;
    const bool asks_for_a_pickup =
        TextMember(plan.actions.front().draft.preview, "purpose") == "ask";
    round.Tell({.key = "approve " + plan.id,
                .subject = fmt::format("{} asks", plan.proposed_by),
                .text = Shorten(plan.task, 300),
                .kind = asks_for_a_pickup ? NoticeKind::kUrgent : NoticeKind::kApproval,
                .until = MinuteOf(plan.expires_at),
                .page = "review",
                .plan_id = plan.id});
  }
}

}  // namespace kept::today

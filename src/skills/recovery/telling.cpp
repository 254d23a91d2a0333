#include "recovery/telling.h"

#include "core/crypto.h"
#include "recovery/cover/follow_up.h"
#include "recovery/cover/requests.h"
#include "recovery/tools/week_tools.h"
#include "recovery/wording/wording.h"

namespace kept::recovery {
namespace {

constexpr int kEvening = 18 * 60;
// Twice the week, so that a problem which only comes into view is not taken for a new one.
constexpr std::chrono::days kLookAhead{2 * kWeekDays - 2};
constexpr std::size_t kMostTold = 6;
// A reminder that Kept was off for longer than this is dropped.
constexpr int kLateReminderMinutes = 30;
constexpr int kFactsKeptMinutes = 60 * kMinutesPerDay;

bool IsUrgent(const Scene& scene, const week::Problem& problem) {
  return !problem.runs.empty() && problem.start - scene.now < kSoonMinutes;
}

// There is nothing to decide until someone answers, or a delay has played out.
bool IsAwaited(const week::Problem& problem) {
  return problem.is_of_a_delay || std::ranges::any_of(problem.runs, [](const week::Run* run) {
           return run->is_delayed || run->cover.IsAwaited();
         });
}

// Nobody is free, or whoever is on it will not be there.
bool LeavesAChild(const week::Problem& problem) {
  if (problem.runs.empty()) return false;
  const week::Chance* own = problem.runs.front()->ChanceOf(problem.runs.front()->on);
  return problem.kind == week::ProblemKind::kNobodyFree || own == nullptr ||
         own->hindrance != week::Hindrance::kBusy;
}

// The last digest's week, or the coming seven days for a problem that has just appeared.
bool IsDue(Date date, Date sunday, Date today, bool is_new) {
  return date <= sunday + std::chrono::days(7) ||
         (is_new && date < today + std::chrono::days(kWeekDays));
}

std::string SubjectFor(std::size_t problems, bool is_digest) {
  if (is_digest) return "The week ahead";
  return problems == 1 ? "A problem this week" : "Problems this week";
}

Minute LastDigest(const Scene& scene) {
  const Date today = scene.household.Today();
  const Date sunday = today - (std::chrono::weekday(today) - std::chrono::Sunday);
  const Minute evening = scene.zone.At(sunday, kEvening);
  return evening <= scene.now ? evening : scene.zone.At(sunday - std::chrono::days(7), kEvening);
}

}  // namespace

void Telling::Look(const std::string& household_id, const std::function<void()>& watch) {
  const std::uint64_t watched = agenda_.Edition(household_id);
  watch();
  const Scene scene = scenes_.ForKept(household_id);
  if (scene.IsOffline(connectors::Service::kCalendar)) return;
  const Date today = scene.household.Today();
  const week::Picture picture = scenes_.pictures.Of(scene.household, today, today + kLookAhead);
  const Problems open = ShownProblems(scene, picture);

  auto db = database_.Write();
  if (agenda_.Edition(household_id) != watched) return;  // the change brings another look
  const Memory before = told_.Get(household_id).value_or(Memory{});
  Memory memory{LastDigest(scene)};
  const Date sunday = scene.zone.DateOf(memory.digest);
  const bool is_digest = before.digest < memory.digest && sunday == today;
  const bool is_evening = scene.zone.TimeOfDay(scene.now) >= kEvening;
  const bool is_night =
      notifier_.GetPreferences(household_id).IsQuietAt(scene.zone.TimeOfDay(scene.now));
  Problems fresh;
  Problems tomorrows;
  for (const week::Problem* problem : open) {
    const auto known = std::ranges::find(before.said, problem->id, &Said::problem);
    Said& said = memory.said.emplace_back(known != before.said.end() ? *known : Said{problem->id});
    const Date date = scene.zone.DateOf(problem->start);
    if (problem->IsInHand() && !said.at) said.at = scene.now;
    const bool was_told_today = said.at && *said.at >= scene.zone.At(today, kMinutesPerDay / 2);
    const bool is_due = IsDue(date, sunday, today, known == before.said.end());
    // Held over the night, its "tomorrow" would be wrong. It is still new in the morning.
    if (is_night && !IsUrgent(scene, *problem)) {
      if (known == before.said.end() && !said.at && is_due) memory.said.pop_back();
      continue;
    }
    if (is_due && (!said.at || (is_digest && !was_told_today && !IsAwaited(*problem)))) {
      fresh.push_back(problem);
    } else if (is_evening && date == today + std::chrono::days(1) && !was_told_today) {
      tomorrows.push_back(problem);
    }
    if (said.at) RaiseLastCalls(scene, *problem, *said.at);
  }
  Tell(scene, fresh, SubjectFor(fresh.size(), is_digest), memory);
  Tell(scene, tomorrows, "Still open for tomorrow", memory);
  for (const Said& earlier : before.said) TakeBack(household_id, earlier, memory);
  if (ToJson(memory) != ToJson(before)) told_.Put(household_id, "", memory);
  // By the earlier of the two, so that a clock which jumps deletes nothing.
  if (before.digest != memory.digest)
    facts_.Forget(household_id, std::min(before.digest, memory.digest) - kFactsKeptMinutes);
  db.Commit();
}

void Telling::RaiseLastCalls(const Scene& scene, const week::Problem& problem, Minute told_at) {
  if (problem.IsInHand() || !LeavesAChild(problem)) return;
  for (const week::Run* run : problem.runs) {
    if (told_at < LastCallFor(scene, run->due))
      RaiseLastCall(notifier_, facts_, scene, scene.reader.Read(*run), "week");
  }
}

void Telling::TakeBack(const std::string& household, const Said& said, const Memory& memory) {
  const bool is_spent = std::ranges::count(memory.said, said.notice, &Said::notice) == 0;
  if (is_spent && !said.notice.empty()) notifier_.Retract(household, said.notice);
  if (said.plan_id.empty() || std::ranges::count(memory.said, said.problem, &Said::problem) > 0)
    return;
  if (!ledger_.GetPlan(household, said.plan_id).person_id.empty()) return;
  constexpr const char* kWhy = "That is no longer a problem.";
  if (is_spent) return ledger_.Withdraw(household, said.plan_id, kWhy);
  for (const WaitingAsk& ask : WaitingAsks(ledger_, household)) {
    if (ask.plan_id == said.plan_id && Contains(said.runs, ask.run))
      ledger_.Withdraw(household, ask.plan_id, kWhy, ask.action_id);
  }
}

void Telling::Tell(const Scene& scene, const Problems& problems, const std::string& subject,
                   Memory& memory) {
  if (problems.empty()) return;
  Texts lines;
  std::string ids;
  std::vector<const week::Run*> runs;
  for (const week::Problem* problem : problems) {
    ids += problem->id;
    if (lines.size() == kMostTold) continue;
    lines.push_back(TextOf(scene, *problem));
    if (const week::Run* run = LeavesAChild(*problem) ? problem->runs.front() : nullptr;
        run != nullptr && scene.now >= LastCallFor(scene, run->due))
      lines.back() += " " + AlarmText(scene, scene.reader.Read(*run).title, run->place, run->due);
    std::ranges::copy_if(problem->runs, std::back_inserter(runs), [&](const week::Run* run) {
      return !run->cover.IsAwaited() && run->due > scene.now;
    });
  }
  if (problems.size() > kMostTold)
    lines.push_back(fmt::format("{} more are on the Week page.", problems.size() - kMostTold));
  std::ranges::move(BlindSpots(scene), std::back_inserter(lines));
  Notice notice{
      .key = fmt::format("week {} {}", scene.now, Sha256Hex(subject + ids).substr(0, 12)),
      .subject = subject,
      .text = fmt::format("{}", fmt::join(lines, "\n")),
      .kind = IsUrgent(scene, *problems.front()) ? NoticeKind::kUrgent : NoticeKind::kWeek,
      .until = problems.back()->end,
      .page = "week"};
  // What an adult has drafted, or what follows an earlier question, stands.
  for (const WaitingAsk& ask : WaitingAsks(ledger_, scene.household.id)) {
    const auto stands_for = [&](const week::Run* run) {
      return run->id == ask.run && (ask.is_a_persons || !run->cover.asks.empty());
    };
    if (std::erase_if(runs, stands_for) > 0) notice.plan_id = ask.plan_id;
  }
  std::string own_plan;
  if (std::vector<Draft> drafts = SharedOut(scene, runs); !drafts.empty()) {
    notice.plan_id = own_plan =
        ledger_
            .Propose(scene.viewer,
                     runs.size() == 1 ? lines.front() : "Cover the runs that nobody is free for.",
                     std::move(drafts))
            .plan_id;
    WithdrawAsks(ledger_, scene.household.id, week::IdsOf(runs), notice.plan_id);
  }
  for (const week::Problem* problem : problems)
    *std::ranges::find(memory.said, problem->id, &Said::problem) = {
        problem->id, scene.now, notice.key, own_plan, week::IdsOf(problem->runs)};
  notifier_.Note(scene.household, std::move(notice));
}

void Telling::Remind(const Household& household) {
  for (const week::Reminder& reminder :
       facts_.Reminders(household.id, household.Now() - kLateReminderMinutes)) {
    if (reminder.at > household.Now()) continue;
    // They chose the time, so quiet hours do not hold it back.
    notifier_.Note(household, {.key = "reminder " + reminder.id,
                               .subject = "A reminder",
                               .text = reminder.text,
                               .kind = NoticeKind::kUrgent,
                               .until = reminder.at + kSoonMinutes,
                               .only_for = reminder.person});
  }
}

}  // namespace kept::recovery

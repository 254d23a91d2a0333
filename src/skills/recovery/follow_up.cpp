#include "recovery/follow_up.h"

#include "recovery/wording/wording.h"

namespace kept::recovery {
namespace {

using connectors::Reply;

constexpr int kKeepMinutes = 2 * kMinutesPerDay;
// No alarm is left later than this before the pickup.
constexpr int kLatestAlarmMinutes = 5;
// Whoever has just reported a delay is still choosing what to do.
constexpr int kMinutesToDecide = 5;

// When the furthest backup contact would have to set off.
Minute LastCall(const Scene& scene, Minute due) {
  int furthest = 0;
  for (const Contact& contact : scene.contacts)
    furthest = std::max(furthest, *contact.backup ? *contact.minutes_away : 0);
  return due - furthest;
}

// The last call, though not before the first contact had time to answer.
Minute LastMoment(const Scene& scene, const Cover& cover) {
  const Minute asked_at = cover.asks.front().asked_at;
  return std::min(std::max(LastCall(scene, cover.due), asked_at + *scene.profile.answer_minutes),
                  std::max(cover.due - kLatestAlarmMinutes, asked_at + 1));
}

// The wait is cut short when the next option is about to run out.
bool HasWaitedEnough(const Scene& scene, const Ask& last, const Option* next) {
  const int waited = scene.now - last.asked_at;
  return last.answer == Reply::kNo || last.stood_down || waited >= *scene.profile.answer_minutes ||
         (next != nullptr && next->buffer <= 1 && waited >= 2);
}

}  // namespace

void FollowUp::Run(const std::string& household_id, const std::stop_token& stop) {
  const Household household = delays_.scenes.HouseholdOf(household_id);
  const Minute now = household.Now();
  const auto is_open = [now](const Cover& cover) {
    return now <= cover.due + kListenAfterDueMinutes;
  };
  for (const Cover& cover : records_.Covers(household.id)) {
    for (const Ask& ask : cover.asks) {
      if (is_open(cover) && !household.people.WasRemoved(ask.contact))
        answers_.Listen(household.id, ask, false, stop);
    }
  }
  const std::vector<Cover> covers = records_.Covers(household.id);
  for (const Cover& cover : covers) {
    for (const Ask& ask : cover.asks) UpdateReceipt(household, cover, ask);
    if (now > cover.due + kKeepMinutes) records_.RemoveCover(household.id, cover.event_id);
  }
  if (std::ranges::none_of(covers, is_open) && records_.Situations(household.id, now).empty())
    return;
  Scene scene = delays_.scenes.ForKept(household.id);
  delays_.Change(scene, [&] {
    for (const Cover& cover : std::vector(scene.covers)) {
      if (is_open(cover)) Follow(scene, cover);
    }
    if (!household.clock_stands_still) RaiseUnaskedAlarms(scene);
  });
}

// A receipt follows the stored answer, so one that a crash kept from it is caught up with here.
void FollowUp::UpdateReceipt(const Household& household, const Cover& cover, const Ask& ask) {
  const Plan plan = ledger_.GetPlan(household.id, ask.plan_id);
  const Action& action = plan.Find(ask.action_id);
  if (!IsDone(action.state) || !action.finding ||
      !Member(action.finding->evidence, "answer").is_string())
    return;
  const bool lags = action.finding->proof != ProofOf(ask, cover.due, household.Now()) ||
                    TextMember(action.finding->evidence, "answer") != NameOf(ask.answer);
  if (lags) ledger_.Check(household.id, action.receipt_id, action.id);
}

void FollowUp::Follow(Scene& scene, const Cover& cover) {
  for (const Ask& ask : cover.asks) {
    if (ask.answer != Reply::kUnclear) continue;
    Tell(scene, cover,
         {.key = "unclear " + ask.action_id,
          .text = fmt::format("{} replied about {}, but it is no clear yes or no. Please read it.",
                              scene.NameOf(ask.contact), cover.title),
          .kind = NoticeKind::kUrgent});
  }
  const std::string helper = cover.CoveredBy();
  if (!helper.empty())
    Tell(scene, cover,
         {.key = "covered " + helper,
          .text = fmt::format("{} has said yes to {}.", scene.NameOf(helper), cover.title)});
  if (helper.empty() && cover.collected_by.empty() && !cover.called_off) {
    if (Escalate(scene, cover)) return;
    records_.CallOff(scene.household.id, cover.event_id);
  }
  StandOthersDown(scene, cover);
}

bool FollowUp::Escalate(Scene& scene, const Cover& cover) {
  const auto situation = std::ranges::find(scene.known, cover.situation, &Situation::key);
  if (situation == scene.known.end() || scene.day.Find(cover.event_id) == nullptr) return true;
  const Assessment assessed = Assess(scene, *situation);
  const std::vector<Effect> effects = Trace(assessed.day, assessed.disruption);
  const Effect* effect = FindEffect(effects, cover.event_id);
  if (effect == nullptr || !effect->breaks) return false;

  const Option* next = assessed.Backup();
  const Ask& last = cover.asks.back();
  const bool given_up_on = HasWaitedEnough(scene, last, next);
  if (given_up_on && next != nullptr && cover.followed_up < std::ssize(cover.asks)) {
    const std::string plan_id = delays_.Propose(scene, assessed, *next, Motive::kFallback);
    if (scene.plans.at(plan_id).actions.front().state == State::kProposed) {
      Tell(
          scene, cover,
          {.key = "next " + last.action_id,
           .text = fmt::format(
               "{} {}, so {} is not covered. The next option needs your approval: {}.",
               scene.NameOf(last.contact), StandingOf(last), cover.title, LabelOf(assessed, *next)),
           .kind = NoticeKind::kUrgent,
           .plan_id = plan_id});
    }
  }
  if ((given_up_on && next == nullptr) || scene.now >= LastMoment(scene, cover))
    Tell(scene, cover,
         {.key = "alarm",
          .text = AlarmText(scene, cover.title, cover.place, cover.due),
          .kind = NoticeKind::kUrgent});
  return true;
}

void FollowUp::StandOthersDown(Scene& scene, const Cover& cover) {
  const std::string helper = cover.CoveredBy();
  const bool backup_helps = std::ranges::any_of(cover.asks, [&](const Ask& ask) {
    return ask.contact == helper && ask.plan_id == cover.backup_plan;
  });
  if (!helper.empty() && !cover.backup_plan.empty() && !backup_helps)
    ledger_.Withdraw(scene.household.id, cover.backup_plan, "The pickup is covered.");
  for (const Ask& ask : cover.asks) {
    const Contact* contact = FindContact(scene.contacts, ask.contact);
    if (ask.stood_down || ask.answer == Reply::kNo || ask.contact == helper || contact == nullptr)
      continue;
    records_.StandDown(scene.household.id, cover.event_id, ask.contact);
    const Proposal proposal = delays_.ProposeFor(
        scene, cover.situation,
        fmt::format("{} is covered. Stand {} down.", cover.title, *contact->name),
        {DraftStandDown(*contact, cover)});
    if (proposal.receipt_id) continue;
    Tell(scene, cover,
         {.key = "stand down " + ask.action_id,
          .text = fmt::format(
              "{} is covered, and {} was asked too. A note to stand them down needs your approval.",
              cover.title, *contact->name),
          .kind = NoticeKind::kUrgent,
          .plan_id = proposal.plan_id});
  }
}

void FollowUp::Tell(const Scene& scene, const Cover& cover, Notice news) {
  news.key = fmt::format("{} {} {}", cover.event_id, cover.asks.front().action_id, news.key);
  news.subject = cover.title;
  news.until = cover.due + kListenAfterDueMinutes;
  news.page = "delays";
  notifier_.Note(scene.household, std::move(news));
}

void FollowUp::RaiseUnaskedAlarms(const Scene& scene) {
  for (const Situation& situation : scene.known) {
    if (scene.now < situation.reported_at + kMinutesToDecide) continue;
    const Assessment assessed = Assess(scene, situation);
    for (const Effect& effect : assessed.breaks) {
      const Commitment& pickup = *assessed.day.Find(effect.id);
      const Minute due = pickup.Due();
      const bool is_time = scene.now >= std::min(LastCall(scene, due), due - kLatestAlarmMinutes);
      if (pickup.nature != Nature::kPickup || effect.arrival <= due || !is_time ||
          std::ranges::count(scene.covers, pickup.id, &Cover::event_id) > 0)
        continue;
      notifier_.Note(scene.household, {.key = fmt::format("{} {} unasked", pickup.id, due),
                                       .subject = pickup.title,
                                       .text = AlarmText(scene, pickup.title, pickup.place, due),
                                       .kind = NoticeKind::kUrgent,
                                       .until = due + kListenAfterDueMinutes,
                                       .page = "delays"});
    }
  }
}

}  // namespace kept::recovery

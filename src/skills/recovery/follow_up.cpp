#include "recovery/follow_up.h"

#include "core/text.h"
#include "recovery/alarm.h"
#include "recovery/answers.h"
#include "recovery/proposals.h"
#include "recovery/report.h"

namespace kept::recovery {
namespace {

using connectors::Reply;

constexpr int kKeepMinutes = 2 * kMinutesPerDay;

class Follower {
 public:
  Follower(Desk& desk, const Scene& scene, Cover cover, std::stop_token stop)
      : desk_(desk),
        scene_(scene),
        household_(scene.household),
        cover_(std::move(cover)),
        stop_(std::move(stop)) {}

  void Run() {
    for (const Ask& ask : cover_.asks) {
      if (ask.answer == Reply::kUnclear)
        Tell({"unclear " + ask.action_id,
              fmt::format("{} replied about {}, but it is no clear yes or no. Please read it.",
                          ask.contact, cover_.title)});
    }
    if (!cover_.covered_by.empty()) {
      Tell({"covered " + cover_.covered_by,
            fmt::format("{} has said yes to {}.", cover_.covered_by, cover_.title), "", true});
    }
    if (!cover_.covered_by.empty() || !cover_.collected_by.empty() || cover_.called_off)
      return StandDown();
    if (!Escalate()) {
      cover_ = desk_.records.UpdateCover(household_, cover_.event_id,
                                         [](Cover& stored) { return stored.called_off = true; });
      return StandDown();
    }
    for (const News& news : news_) Tell(news);
  }

 private:
  struct News {
    std::string key;
    std::string text;
    std::string plan_id;  // that awaits approval
    bool is_quiet = false;
  };

  void Tell(const News& news) {
    desk_.notifier.Once(
        household_,
        {.key = fmt::format("{} {} {}", cover_.event_id, cover_.asks.front().action_id, news.key),
         .at = scene_.now,
         .subject = cover_.title,
         .text = Said(household_, news.text),
         .kind = news.is_quiet ? NoticeKind::kQuiet : NoticeKind::kUrgent,
         .until = cover_.due + kListenAfterDueMinutes,
         .page = "delays",
         .plan_id = news.plan_id},
        stop_);
  }

  void StandDown() {
    const bool backup_helps = std::ranges::any_of(cover_.asks, [this](const Ask& ask) {
      return ask.contact == cover_.covered_by && ask.plan_id == cover_.backup_plan;
    });
    if (!cover_.covered_by.empty() && !cover_.backup_plan.empty() && !backup_helps)
      desk_.spine.ledger.Withdraw(household_, cover_.backup_plan, "The pickup is covered.");
    for (const Ask& ask : cover_.asks) {
      const Contact* contact = FindContact(scene_.contacts, ask.contact);
      if (ask.stood_down || ask.answer == Reply::kNo || ask.contact == cover_.covered_by ||
          contact == nullptr)
        continue;
      // Marked first: a crash here may lose a note, but never doubles one.
      MarkStoodDown(desk_, household_, cover_.event_id, ask.contact);
      const Proposal proposal = desk_.spine.ledger.Propose(
          KeptItself(household_),
          fmt::format("{} is covered. Stand {} down.", cover_.title, ask.contact),
          {DraftStandDown(*contact, cover_)});
      Attach(proposal.plan_id);
      if (!proposal.receipt_id)
        Tell({"stand down " + ask.action_id,
              fmt::format("{} is covered, and {} was asked too. A note to stand them down needs "
                          "your approval.",
                          cover_.title, ask.contact),
              proposal.plan_id});
    }
  }

  void Attach(const std::string& plan_id) {
    const std::scoped_lock lock(desk_.planning);
    for (Situation& situation : desk_.records.Situations(household_, scene_.now)) {
      if (situation.key != cover_.situation) continue;
      situation.plan_ids.push_back(plan_id);
      desk_.records.PutSituation(household_, situation, false);
    }
  }

  // False when the pickup is no longer at risk, as after a ride was booked.
  bool Escalate() {
    const std::scoped_lock lock(desk_.planning);
    const auto fresh = desk_.records.GetCover(household_, cover_.event_id);
    const std::vector<Situation> known = Known(desk_, scene_);
    const auto situation = std::ranges::find(known, cover_.situation, &Situation::key);
    if (!fresh || !fresh->covered_by.empty() || situation == known.end() ||
        scene_.day.Find(cover_.event_id) == nullptr)
      return true;
    cover_ = *fresh;
    const Assessment assessed = Assess(desk_, scene_, *situation);
    const std::vector<Effect> effects = Trace(assessed.day, assessed.disruption);
    const Effect* effect = FindEffect(effects, cover_.event_id);
    if (effect == nullptr || !effect->breaks) return false;
    const Option* next = assessed.Backup();
    const bool given_up_on = HasWaitedEnough(next);
    if (given_up_on && next != nullptr && cover_.followed_up < std::ssize(cover_.asks))
      BringUp(assessed, *next);
    if ((given_up_on && next == nullptr) || scene_.now >= LastMoment())
      news_.push_back({"alarm", AlarmText(scene_, cover_.title, cover_.place, cover_.due)});
    return true;
  }

  // The wait is cut short when the next option is about to run out.
  bool HasWaitedEnough(const Option* next) const {
    const Ask& last = cover_.asks.back();
    const int waited = scene_.now - last.asked_at;
    return last.answer == Reply::kNo || waited >= *scene_.profile.answer_minutes ||
           (next != nullptr && next->buffer <= 1 && waited >= 2);
  }

  // When the furthest backup could no longer make it, though not before the first had time to
  // answer.
  Minute LastMoment() const {
    const Minute heard_out = cover_.asks.front().asked_at + *scene_.profile.answer_minutes;
    return std::min(std::max(LastCall(scene_, cover_.due), heard_out),
                    std::max(cover_.due - kLatestAlarmMinutes, cover_.asks.front().asked_at + 1));
  }

  void BringUp(const Assessment& assessed, const Option& next) {
    const Ask& last = cover_.asks.back();
    const Plan plan = desk_.spine.ledger.GetPlan(
        household_,
        ProposeOption(desk_, KeptItself(household_), assessed, next, Motive::kFallback));
    if (plan.actions.front().state != State::kProposed) return;
    news_.push_back(
        {"next " + last.action_id,
         fmt::format("{} {}, so {} is not covered. The next option needs your approval: {}.",
                     last.contact, last.Standing(), cover_.title, Uncapitalized(next.label)),
         plan.id});
  }

  Desk& desk_;
  const Scene& scene_;
  const std::string& household_;
  Cover cover_;
  const std::stop_token stop_;
  // Sent once the lock is free, as sending waits for the network.
  std::vector<News> news_;
};

// A receipt follows the stored answer, so one that a crash kept from it is caught up with here.
void UpdateReceipt(Desk& desk, const std::string& household, const Cover& cover, const Ask& ask) {
  const Plan plan = desk.spine.ledger.GetPlan(household, ask.plan_id);
  const Action& action = plan.Find(ask.action_id);
  if (!IsDone(action.state) || !action.finding ||
      !Member(action.finding->evidence, "answer").is_string())
    return;
  const bool lags = action.finding->proof != ProofOf(ask, cover.due, desk.Now(household)) ||
                    TextMember(action.finding->evidence, "answer") != NameOf(ask.answer);
  if (lags) desk.spine.ledger.Check(household, action.receipt_id, action.id);
}

}  // namespace

void FollowUp(Desk& desk, const std::string& household, const std::stop_token& stop) {
  const Minute now = desk.Now(household);
  for (const Cover& seen : desk.records.Covers(household)) {
    const bool is_open = now <= seen.due + kListenAfterDueMinutes;
    // The demo's contacts answer when their message is verified, and at no other time.
    for (const Ask& ask : seen.asks) {
      if (is_open && household != kDemoHousehold) Listen(desk, household, seen.event_id, ask, stop);
    }
    const auto cover = desk.records.GetCover(household, seen.event_id);
    if (!cover) continue;
    for (const Ask& ask : cover->asks) UpdateReceipt(desk, household, *cover, ask);
    if (is_open) Follower(desk, Scene(desk, household), *cover, stop).Run();
    if (now > cover->due + kKeepMinutes) desk.records.RemoveCover(household, cover->event_id);
  }
  if (household != kDemoHousehold) RaiseUnaskedAlarms(desk, household, stop);
}

}  // namespace kept::recovery

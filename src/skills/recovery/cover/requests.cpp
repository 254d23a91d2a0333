#include "recovery/cover/requests.h"

#include "recovery/actions/message_action.h"
#include "recovery/actions/week_action.h"
#include "recovery/assessment.h"
#include "recovery/wording/run_words.h"
#include "recovery/wording/wording.h"
#include "week/engine/duties.h"
#include "week/engine/stages.h"

namespace kept::recovery {
namespace {

// A note that stands someone down is of some use for this long after the run.
constexpr int kLateStandDownMinutes = 120;

// " (School, 4 Elm Street)", from the saved place or else from the event.
std::string WhereOf(const Scene& scene, const week::Run& run) {
  if (const Place* place = scene.profile.FindPlace(run.place))
    return fmt::format(" ({}{}{})", *place->name, place->address->empty() ? "" : ", ",
                       *place->address);
  const bool is_known =
      run.entry != nullptr && !run.entry->event.location.empty() && !run.entry->event.is_private;
  return is_known ? fmt::format(" ({})", Shorten(run.entry->event.location, 200)) : "";
}

// "pick up Milo at 15:30 (School)". It names the children where the title does not.
std::string ErrandOf(const Scene& scene, const week::Run& run, Minute due) {
  const Commitment shown = scene.reader.Read(run);
  const bool names_them =
      run.children.empty() || NeedsPlainerWords(run) ||
      (run.outing.empty() &&
       (!run.IsAnEvent() || !week::Among(run.entry->named, run.children).empty()));
  const std::string children = JoinWords(scene.household.people.NamesOf(run.children), 4);
  const std::string who = names_them ? "" : " for " + children;
  const std::string when = run.kind == week::RunKind::kCare
                               ? fmt::format("{} until {}", scene.At(due), scene.Time(run.until))
                               : scene.At(due);
  return fmt::format("{}{} {}{}", AsErrand(shown.title), who, when, WhereOf(scene, run));
}

// " But Tom is also down to fetch Nora at 15:30.", or nothing.
std::string ButAlso(const Scene& scene, const week::Run& run, const std::string& who,
                    std::vector<const week::Run*> theirs = {}) {
  for (const week::Followed& followed : scene.covers) {
    if (followed.run != nullptr && followed.cover.on == who) theirs.push_back(followed.run);
  }
  for (const week::Run* other : theirs) {
    if (other->id != run.id && week::Collide(scene.day.roads, run, *other))
      return fmt::format(" But {} is also down to {} at {}.", scene.NameOf(who),
                         AsErrand(scene.reader.Read(*other).title), scene.Time(other->due));
  }
  return {};
}

}  // namespace

Draft DraftAsk(const Scene& scene, const week::Run& run, const Contact& to, const Plea& plea) {
  const std::string title = scene.reader.Read(run).title;
  const Minute due = plea.due.value_or(run.due);
  Draft draft = DraftMessage(
      to, {.purpose = Purpose::kAsk,
           .subject = fmt::format("Can you {} {}?", AsErrand(title), scene.At(due)),
           .text = fmt::format("Hi {}. {}{}Could you {}?", *to.name, plea.because,
                               plea.because.empty() ? "" : " ", ErrandOf(scene, run, due)),
           .lapses_at = due,
           .event_id = run.id,
           .title = title,
           .place = run.place,
           .situation = plea.delay,
           .asks_for = run.terms(),
           .then = plea.then});
  draft.cost_cents = CentsOf(*to.cost);
  draft.is_urgent = due - scene.now < kSoonMinutes;
  if (plea.delay.empty()) draft.speech += " " + scene.At(due);
  if (to.medium->by_hand == nullptr && !*draft.is_urgent)
    draft.summary += " After a yes, Kept reminds them beforehand.";
  draft.summary += ButAlso(scene, run, to.id());
  if (plea.then.empty()) return draft;
  const Texts names = scene.household.people.NamesOf(plea.then);
  const int patience =
      week::PatienceFor({.terms = run.terms(), .at = scene.now}, *scene.profile.answer_minutes);
  draft.summary += fmt::format(" After a no, or {} with no yes, Kept asks {} in the same words.",
                               FormatLength(patience), fmt::join(names, ", then "));
  draft.speech += fmt::format(", or else {}", fmt::join(names, ", or else "));
  draft.preview["then"] = names;
  for (const std::string& next : plea.then)
    draft.cost_cents = std::max<std::int64_t>(draft.cost_cents,
                                              CentsOf(scene.household.people.Get(next).help.cost));
  return draft;
}

Draft DraftStandDown(const Scene& scene, const Contact& to, const week::Cover& cover,
                     const week::Ask& ask) {
  const char* state = cover.terms ? "covered" : "off";
  const Date date = scene.zone.DateOf(ask.lapses_at);
  const std::string run =
      ask.title +
      (date == scene.household.Today() ? "" : " on " + scene.household.locale.Day(date));
  return DraftMessage(
      to, {.purpose = Purpose::kStandDown,
           .subject = fmt::format("{} is {}", run, state),
           .text = fmt::format("Hi {}. {} is {} now, so there's no need to go. Thank you!",
                               *to.name, run, state),
           .lapses_at = ask.lapses_at + kLateStandDownMinutes,
           .event_id = cover.run,
           .title = ask.title});
}

Draft DraftRunReminder(const Scene& scene, const week::Run& run, const Contact& to) {
  return DraftMessage(
      to, {.subject = "A reminder",
           .text = fmt::format("Hi {}. A reminder that you said you would {}. Thank you!", *to.name,
                               ErrandOf(scene, run, run.due)),
           .lapses_at = run.due});
}

Draft DraftAssignments(const Scene& scene, const std::vector<Assignment>& assignments) {
  WeekTerms terms;
  Texts deeds;
  Texts unreachable;
  std::map<std::string, std::vector<const week::Run*>> given;
  Texts sentences;
  for (const auto& [run, adult] : assignments) {
    const week::Chance& chance = *run->ChanceOf(adult);
    const std::string title = scene.reader.Read(*run).title;
    const std::string name = scene.NameOf(adult);
    terms.additions.covers->push_back(
        {.run = run->id,
         .what = week::Happened::kAssigned,
         .person = adult,
         .terms = run->terms(),
         .asking = week::Asking{.title = title, .place = run->place, .lapses_at = run->due},
         .is_second_hand = adult != scene.viewer.member_id,
         .despite = Texts{chance.Key()}});
    terms.lapses_at =
        std::min(terms.lapses_at, std::max(run->until, run->due + kListenAfterDueMinutes));
    deeds.push_back(fmt::format("put {} down to {} {}", name, AsErrand(title), scene.At(run->due)));
    std::string sentence = fmt::format("{} is to {}.", name, ErrandOf(scene, *run, run->due));
    if (chance.hindrance != week::Hindrance::kNone)
      sentence += fmt::format(" But {}.", WhyNot(scene, chance));
    else
      sentence += ButAlso(scene, *run, adult, given[adult]);
    given[adult].push_back(run);
    if (adult != scene.viewer.member_id && scene.Reachable(adult) == nullptr)
      week::AddOnce(unreachable, name);
    sentences.push_back(std::move(sentence));
  }
  for (const std::string& name : unreachable)
    sentences.push_back(
        fmt::format("Kept cannot reach {}'s phone, so make sure that they know.", name));
  Draft draft = DraftWeekChange(
      terms,
      deeds.size() <= 2 ? JoinWords(deeds, 2) : fmt::format("share out {} runs", deeds.size()),
      sentences);
  draft.is_urgent = assignments.front().run->due - scene.now < kSoonMinutes;
  return draft;
}

bool IsNeeded(const Scene& scene, const week::Followed& followed) {
  const std::vector<week::Ask>& asks = followed.cover.asks;
  const week::Run* run = followed.run;
  const week::Problem* problem = run != nullptr ? followed.picture->ProblemOf(*run) : nullptr;
  if (problem != nullptr && problem->is_dismissed) return false;
  if (run == nullptr || asks.empty() || asks.back().delay.empty() || run->due <= scene.now)
    return true;
  const week::Chance* named = run->ChanceOf(run->named);
  const bool someone_is_free =
      named != nullptr ? named->IsFree()
                       : std::ranges::any_of(run->adults, [&](const week::Chance& chance) {
                           return chance.IsFree() && chance.who != followed.cover.on;
                         });
  // While a service is switched offline, what it said of a delay is only withheld.
  if (!someone_is_free || scene.situations.size() != scene.known.size()) return true;
  return !scene.known.empty() && BreaksUncovered(scene, run->id);
}

void WithdrawAsks(Ledger& ledger, const std::string& household, const Texts& run_ids,
                  const std::string& except_plan) {
  for (const WaitingAsk& ask : WaitingAsks(ledger, household)) {
    if (ask.plan_id != except_plan && Contains(run_ids, ask.run))
      ledger.Withdraw(household, ask.plan_id, "Another option was chosen.", ask.action_id);
  }
}

std::vector<WaitingAsk> WaitingAsks(const Ledger& ledger, const std::string& household) {
  std::vector<WaitingAsk> asks;
  for (const Plan& plan : ledger.PendingPlans(household)) {
    for (const Action& action : plan.actions) {
      if (action.draft.kind != kMessage || action.state != State::kProposed) continue;
      if (const MessageTerms terms = MessageOf(action); terms.purpose == Purpose::kAsk)
        asks.push_back({plan.id, action.id, terms.event_id, !plan.person_id.empty()});
    }
  }
  return asks;
}

}  // namespace kept::recovery

#include "today/steward.h"

#include "core/log.h"
#include "core/text.h"
#include "today/duties.h"

namespace kept::today {
namespace {

using namespace std::chrono_literals;

// An orderly restart that took no longer than this is not worth a word.
constexpr int kShortBreakMinutes = 30;

// One duty's trouble must not keep the others from being done.
void Attempt(const std::function<void()>& duty) {
  try {
    duty();
  } catch (const Error& error) {
    Log(Severity::kWarning, "A background duty failed. {}", error.what());
  }
}

}  // namespace

Steward::Steward(Home& home, Phones::Converse converse, mcp::Catalog& catalog)
    : home_(home),
      rounds_("Looking after the day", std::bind_front(&Steward::MakeRound, this)),
      listener_("Listening to phones",
                [this, converse = std::move(converse)](const std::stop_token& stop) {
                  home_.phones.Listen(household_, converse, stop);
                }) {
  catalog.observe = [this, earlier = catalog.observe](const mcp::FinishedCall& call) {
    earlier(call);
    const bool may_approve = call.caller.scopes.Has(Scope::kApprove);
    if (may_approve || call.tool != "execute_approved_action" ||
        Member(call.arguments, "approved") != true || call.caller.household != household_)
      return;
    const std::scoped_lock lock(mutex_);
    if (wished_for_.size() < 100)
      wished_for_.insert(Shorten(TextMember(call.arguments, "plan_id"), 100));
    rounds_.Wake();
  };
}

void Steward::Start(std::optional<std::chrono::milliseconds> period) {
  is_started_ = true;
  rounds_.Start(period.value_or(15s), std::min<std::chrono::milliseconds>(period.value_or(1s), 1s));
  // The public ntfy server allows one request every five seconds.
  listener_.Start(period.value_or(15s));
}

void Steward::Stop() {
  listener_.Stop();
  rounds_.Stop();
  if (std::exchange(is_started_, false)) Attempt([this] { NoteAlive(true); });
}

void Steward::MakeRound(const std::stop_token& stop) {
  if (noted_alive_ == 0) Attempt([this] { NoteOutage(); });
  if (noted_alive_ != home_.desk.Now(household_)) Attempt([this] { NoteAlive(false); });
  const Switches& switches = home_.spine.households.switches;
  if (!switches.IsOffline(household_, "chores"))
    Attempt([this] { home_.chores.schedules().Tick(household_); });
  const recovery::Scene scene(home_.desk, household_);
  const Round round{home_, scene, stop};
  for (const auto duty :
       {FollowTheCalendar, ReportALostMorning, RemindToLeave, OfferACountdown, AskAboutHolidays}) {
    if (!switches.IsOffline(household_, "departure")) Attempt([&] { duty(round); });
  }
  Attempt([&] { TellOfMissedChores(round); });
  std::unique_lock lock(mutex_);
  const std::set<std::string> wished_for = std::exchange(wished_for_, {});
  lock.unlock();
  Attempt([&] { AskForApprovals(round, wished_for); });
  home_.desk.notifier.Deliver(household_, scene.now, stop);
}

void Steward::NoteOutage() {
  const Json alive = home_.memory.Get(household_, "alive");
  if (alive.is_null()) return;
  const Minute last = alive.at("at");
  const Minute now = home_.desk.Now(household_);
  if (alive.at("stopped") == true && now - last <= kShortBreakMinutes) return;
  const recovery::Scene scene(home_.desk, household_);
  home_.desk.notifier.Once(
      household_,
      {.key = fmt::format("outage {}", last),
       .at = now,
       .subject = "Kept was off",
       .text = fmt::format("Kept was off from {} to {}. Reminders from then were dropped.",
                           scene.When(last), scene.When(now)),
       .until = now + kMinutesPerDay / 2},
      {});
}

void Steward::NoteAlive(bool is_stopping) {
  noted_alive_ = home_.desk.Now(household_);
  home_.memory.Put(household_, "alive", {{"at", noted_alive_}, {"stopped", is_stopping}});
}

}  // namespace kept::today

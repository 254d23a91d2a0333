#include "jam/listening/keyboard.h"

#include "core/log.h"

namespace kept::jam {
namespace {

constexpr std::chrono::seconds kTryAgainAfter{5};
constexpr std::chrono::seconds kTimeToOpen{2};

// A computer has one set of ports, and they are real.
const std::string& Home() {
  static const std::string kHome(kHomeHousehold);
  return kHome;
}

}  // namespace

Keyboard::Keyboard(Database& database, Library& library, const Households& households,
                   const Switches& switches, Ports ports, OnChange on_change)
    : library_(library),
      households_(households),
      switches_(switches),
      ports_(std::move(ports)),
      on_change_(std::move(on_change)),
      consents_(database, "jam_consent") {}

std::optional<Consent> Keyboard::ConsentOf(const Household& household) const {
  auto consent = consents_.Get(household.id);
  if (consent && (consent->has_lapsed || household.people.Find(consent->player_id) == nullptr))
    consent.reset();
  return consent;
}

void Keyboard::SetConsent(const std::string& household, const std::optional<Consent>& consent) {
  if (consent) {
    consents_.Put(household, "", *consent);
  } else {
    consents_.Remove(household, "");
  }
  Follow();
  on_change_(household, kSkill);
}

void Keyboard::LapseConsent(const std::string& household) {
  auto consent = consents_.Get(household);
  if (!consent) return;
  consent->has_lapsed = true;
  consents_.Put(household, "", *consent);
}

bool Keyboard::HasLapsed(const std::string& household) const {
  return consents_.Get(household).value_or(Consent()).has_lapsed;
}

Keyboard::Standing Keyboard::StandingOf(const std::string& household) const {
  if (switches_.IsOffline(household, kSkill)) return {.problem = "Jam is switched offline."};
  if (!ports_) return {.problem = "Kept listens only while its server is running."};
  const std::scoped_lock lock(standing_mutex_);
  Standing standing = standing_;
  if (standing.problem.empty() && !storing_problem_.empty())
    standing.problem = "What is played cannot be stored. " + storing_problem_;
  return standing;
}

void Keyboard::Follow() {
  const std::scoped_lock lock(following_mutex_);
  const Household household = households_.Get(Home());
  const auto consent = ConsentOf(household);
  const bool is_wanted = consent && ports_ && !is_stopped_ && !switches_.IsOffline(Home(), kSkill);
  if (player_id_ == (is_wanted ? consent->player_id : "")) return;
  const bool was_listening = recorder_.has_value();
  Halt();
  if (const auto sitting = library_.LatestSitting(Home()); sitting && was_listening)
    library_.Stop(Home(), sitting->id);
  if (!is_wanted) return;

  player_id_ = consent->player_id;
  recorder_.emplace(
      library_, households_,
      Caller{.household = Home(),
             .member_id = player_id_,
             .member_name = household.people.NameOf(player_id_)},
      [this](const std::string& problem) { Change([&] { storing_problem_ = problem; }); });
  listener_ = std::jthread(std::bind_front(&Keyboard::Listen, this));
  std::unique_lock standing(standing_mutex_);
  standing_changed_.wait_for(standing, kTimeToOpen, [this] {
    return standing_.is_listening || !standing_.problem.empty();
  });
}

void Keyboard::Stop() {
  const std::scoped_lock lock(following_mutex_);
  is_stopped_ = true;
  Halt();
}

void Keyboard::Listen(const std::stop_token& stop) {
  const auto hear = [this](const MidiMessage& message) {
    recorder_->Hear(SecondsSinceBoot(), message);
  };
  const auto see = [this](Texts heard, std::string problem) {
    Change([&] { standing_ = {true, std::move(heard), std::move(problem)}; });
  };
  const Ear ear{hear, see};
  while (!stop.stop_requested()) {
    try {
      ports_(ear, stop);
    } catch (const std::exception& error) {
      Change([&] { standing_ = {.problem = error.what()}; });
    }
    std::unique_lock lock(standing_mutex_);
    standing_changed_.wait_for(lock, stop, kTryAgainAfter, [] { return false; });
  }
}

void Keyboard::Halt() {
  listener_ = {};
  recorder_.reset();
  player_id_.clear();
  const std::scoped_lock lock(standing_mutex_);
  standing_ = {};
  storing_problem_.clear();
}

void Keyboard::Change(const std::function<void()>& change) {
  std::unique_lock lock(standing_mutex_);
  const std::pair before(standing_, storing_problem_);
  change();
  if (before == std::pair(standing_, storing_problem_)) return;
  const std::string problem = standing_.problem + storing_problem_;
  lock.unlock();
  standing_changed_.notify_all();
  if (!problem.empty()) Log(Severity::kWarning, "The keyboard is not being recorded. {}", problem);
  on_change_(Home(), kSkill);
}

}  // namespace kept::jam

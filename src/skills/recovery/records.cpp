#include "recovery/records.h"

#include "recovery/engine/recommend.h"

namespace kept::recovery {
namespace {

using connectors::Reply;

constexpr int kMinutesAfterFree = 6 * 60;

template <class T>
T Stored(const Shelf& shelf, const std::string& household, std::string_view key) {
  const Json body = shelf.Get(household, key);
  return body.is_null() ? T() : FromJson<T>(body);
}

bool IsOver(const Situation& situation, Minute now) {
  return now > std::max(situation.disruption.Free(), situation.reported_at) + kMinutesAfterFree;
}

}  // namespace

std::string Situation::Summary() const {
  const std::string length = FormatLength(disruption.minutes);
  switch (disruption.kind) {
    case DisruptionKind::kFlightDelayed:
      return fmt::format("{}'s flight is delayed by {}.", who, length);
    case DisruptionKind::kFlightCancelled:
      return fmt::format("{}'s flight {}.", who, is_doubtful ? kMayBeCancelled : "is cancelled");
    case DisruptionKind::kDeliveryLate:
      return fmt::format("{} is {} late.", subject_title, length);
    case DisruptionKind::kMeetingOverrun:
      return fmt::format("{}'s meeting is running {} over.", who, length);
    default:
      return fmt::format("{} is running {} late.", who, length);
  }
}

connectors::Service Situation::Service() const {
  using enum connectors::Service;
  if (disruption.kind == DisruptionKind::kCommuteDelay) return kTravel;
  if (disruption.kind == DisruptionKind::kDeliveryLate) return kDeliveries;
  return disruption.kind == DisruptionKind::kMeetingOverrun ? kCalendar : kFlights;
}

Ask* Cover::FindAsk(const std::string& action_id) {
  const auto found = std::ranges::find(asks, action_id, &Ask::action_id);
  return found == asks.end() ? nullptr : &*found;
}

bool Cover::Note(const std::string& action_id, Reply answer, const std::string& heard,
                 bool second_hand) {
  Ask* ask = FindAsk(action_id);
  if (ask == nullptr || answer == Reply::kNone || answer == ask->answer ||
      ask->answer == Reply::kNo)
    return false;
  if (ask->answer == Reply::kYes && answer != Reply::kNo) return false;
  ask->answer = answer;
  ask->heard = heard;
  ask->is_second_hand = second_hand;
  if (answer == Reply::kYes && covered_by.empty() && !ask->stood_down) covered_by = ask->contact;
  if (answer == Reply::kNo && covered_by == ask->contact) {
    covered_by.clear();
    followed_up = 0;
  }
  return true;
}

Records::Records(Database& database, OnChange on_change)
    : on_change_(std::move(on_change)),
      singles_(database, "recovery"),
      covers_(database, "covers"),
      words_(database, "words") {}

void Records::Put(const std::string& household, std::string_view key, const Json& body) {
  singles_.Put(household, key, body);
  on_change_(household, Topic::kRecovery);
}

Profile Records::GetProfile(const std::string& household) const {
  return Stored<Profile>(singles_, household, "profile");
}

void Records::SetProfile(const std::string& household, const Profile& profile) {
  Put(household, "profile", ToJson(profile));
}

std::vector<Situation> Records::Situations(const std::string& household, Minute now) const {
  auto all = Stored<std::vector<Situation>>(singles_, household, "situations");
  std::erase_if(all, [now](const Situation& situation) { return IsOver(situation, now); });
  return all;
}

void Records::PutSituation(const std::string& household, const Situation& situation,
                           bool as_latest) {
  const std::scoped_lock lock(mutex_);
  std::vector<Situation> all = Situations(household, situation.reported_at);
  auto place = std::ranges::find(all, situation.key, &Situation::key);
  if (place != all.end()) place = all.erase(place);
  all.insert(as_latest ? all.end() : place, situation);
  Put(household, "situations", ToJson(all));
}

void Records::RemoveSituation(const std::string& household, const std::string& key) {
  const std::scoped_lock lock(mutex_);
  std::vector<Situation> all = Situations(household, 0);
  std::erase_if(all, [&](const Situation& situation) { return situation.key == key; });
  Put(household, "situations", ToJson(all));
}

std::vector<Cover> Records::Covers(const std::string& household) const {
  return covers_.List(household);
}

std::optional<Cover> Records::GetCover(const std::string& household,
                                       const std::string& event_id) const {
  return covers_.Get(household, event_id);
}

Cover Records::UpdateCover(const std::string& household, const std::string& event_id,
                           const std::function<bool(Cover&)>& change) {
  const std::scoped_lock lock(mutex_);
  Cover cover = covers_.Get(household, event_id).value_or(Cover{.event_id = event_id});
  // Without an ask it was removed meanwhile, by a reset or by age.
  if (change(cover) && !cover.asks.empty()) {
    covers_.Put(household, event_id, cover);
    on_change_(household, Topic::kRecovery);
  }
  return cover;
}

void Records::RemoveCover(const std::string& household, const std::string& event_id) {
  covers_.Remove(household, event_id);
}

std::vector<Reading> Records::Readings(const std::string& household) const {
  return Stored<std::vector<Reading>>(singles_, household, "readings");
}

void Records::SetReadings(const std::string& household, const std::vector<Reading>& readings) {
  if (const Json body = ToJson(readings); body != ToJson(Readings(household)))
    Put(household, "readings", body);
}

std::optional<Word> Records::GetWord(const std::string& household,
                                     const std::string& action_id) const {
  return words_.Get(household, action_id);
}

void Records::PutWord(const std::string& household, const std::string& action_id,
                      const Word& word) {
  words_.Put(household, action_id, word);
}

std::optional<DemoState> Records::GetDemo() const {
  return Stored<std::optional<DemoState>>(singles_, std::string(kDemoHousehold), "demo");
}

void Records::RestartDemo(const DemoState& state) {
  const std::scoped_lock lock(mutex_);
  covers_.Clear(kDemoHousehold);
  singles_.Clear(kDemoHousehold);
  Put(std::string(kDemoHousehold), "demo", ToJson(state));
}

}  // namespace kept::recovery

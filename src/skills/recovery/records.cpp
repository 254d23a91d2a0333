#include "recovery/records.h"

namespace kept::recovery {
namespace {

constexpr int kMinutesAfterFree = 6 * 60;

Situation ReadSituation(const Rows& row) {
  return {.key = row.Text(2),
          .disruption = {row.Choice<DisruptionKind>(3), ParseJson(row.Text(4)), row.Text(5),
                         row.Small(6), row.Small(7), row.Small(8), row.Text(9), row.Small(10),
                         row.Text(11)},
          .who = row.Text(12),
          .subject_title = row.Text(13),
          .reported_by = row.Text(14),
          .is_measured = row.Flag(15),
          .is_doubtful = row.Flag(16),
          .reported_at = row.Small(17),
          .deadline = row.Optional(18),
          .budget_cents = row.Optional(19),
          .priority = FromName<Priority>(row.Text(20)),
          .offers = FromJson<std::vector<Offer>>(ParseJson(row.Text(21))),
          .let_go = ParseJson(row.Text(22)),
          .plan_ids = ParseJson(row.Text(23)),
          .says_until = row.Flag(24)};
}

}  // namespace

connectors::Service Situation::Service() const {
  using enum connectors::Service;
  if (disruption.kind == DisruptionKind::kCommuteDelay) return kTravel;
  if (disruption.kind == DisruptionKind::kDeliveryLate) return kDeliveries;
  return disruption.kind >= DisruptionKind::kMeetingOverrun ? kCalendar : kFlights;
}

void Records::Change(const std::string& household, const std::function<int(Connection&)>& write) {
  auto db = database_.Write();
  if (write(*db) == 0) return;
  db.Commit();
  on_change_(household, kSkill);
}

Profile Records::GetProfile(const std::string& household) const {
  const Json body = singles_.Get(household, "profile");
  return body.is_null() ? Profile() : FromJson<Profile>(body);
}

void Records::SetProfile(const std::string& household, const Profile& profile) {
  if (singles_.PutIfNew(household, "profile", ToJson(profile))) on_change_(household, kSkill);
}

std::vector<Situation> Records::Situations(const std::string& household, Minute now) const {
  const auto db = database_.Read();
  std::vector<Situation> all;
  Rows rows = db->Query(
      "SELECT * FROM delays WHERE household = ? AND max(planned_free + minutes, reported_at) >= ? "
      "ORDER BY number",
      household, now - kMinutesAfterFree);
  while (rows.Next()) all.push_back(ReadSituation(rows));
  return all;
}

void Records::PutSituation(const std::string& household, const Situation& situation) {
  const Disruption& held = situation.disruption;
  Change(household, [&](Connection& db) {
    db.Execute(
        "DELETE FROM delays WHERE household = ? AND (key = ? OR max(planned_free + minutes, "
        "reported_at) < ?)",
        household, situation.key, situation.reported_at - kMinutesAfterFree);
    return db.Execute(
        "INSERT INTO delays VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
        "?, ?, ?, ?, ?)",
        household, situation.key, NameOf(held.kind), DumpJson(held.held), held.subject, held.since,
        held.planned_free, held.minutes, held.origin, held.usual_trip, held.source, situation.who,
        situation.subject_title, situation.reported_by, situation.is_measured,
        situation.is_doubtful, situation.reported_at, situation.deadline, situation.budget_cents,
        situation.priority ? NameOf(*situation.priority) : "", DumpJson(ToJson(situation.offers)),
        DumpJson(situation.let_go), DumpJson(situation.plan_ids), situation.says_until);
  });
}

void Records::SetPlans(const std::string& household, const std::string& key,
                       const Texts& plan_ids) {
  Change(household, [&](Connection& db) {
    return db.Execute("UPDATE delays SET plan_ids = ? WHERE household = ? AND key = ?",
                      DumpJson(plan_ids), household, key);
  });
}

void Records::RemoveSituation(const std::string& household, const std::string& key) {
  Change(household, [&](Connection& db) {
    return db.Execute("DELETE FROM delays WHERE household = ? AND key = ?", household, key);
  });
}

std::vector<Reading> Records::Readings(const std::string& household) const {
  const Json body = singles_.Get(household, "readings");
  return body.is_null() ? std::vector<Reading>() : FromJson<std::vector<Reading>>(body);
}

void Records::SetReadings(const std::string& household, const std::vector<Reading>& readings) {
  if (singles_.PutIfNew(household, "readings", ToJson(readings))) on_change_(household, kSkill);
}

void Records::Forget(const std::string& household) {
  Change(household, [&](Connection& db) {
    SetReadings(household, {});
    return 1 + db.Execute("DELETE FROM delays WHERE household = ?", household);
  });
}

}  // namespace kept::recovery

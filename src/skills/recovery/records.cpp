#include "recovery/records.h"

namespace kept::recovery {
namespace {

using connectors::Reply;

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
          .plan_ids = ParseJson(row.Text(23))};
}

std::vector<Cover> ReadCovers(Connection& db, Rows rows) {
  std::vector<Cover> covers;
  while (rows.Next()) {
    Cover& cover = covers.emplace_back(Cover{rows.Text(2), rows.Text(3), rows.Text(4),
                                             rows.Small(5), rows.Text(6), rows.Text(7),
                                             rows.Flag(8), rows.Small(9), rows.Text(10)});
    for (Rows ask = db.Query("SELECT * FROM asks WHERE cover = ? ORDER BY number", rows.Integer(0));
         ask.Next();) {
      cover.asks.push_back({ask.Text(2), ask.Text(3), ask.Text(4), ask.Text(5), ask.Text(6),
                            ask.Text(7), ask.Small(8), ask.Choice<Reply>(9), ask.Text(10),
                            ask.Flag(11), ask.Flag(12), ask.Flag(13), ask.Small(14)});
    }
  }
  return covers;
}

}  // namespace

connectors::Service Situation::Service() const {
  using enum connectors::Service;
  if (disruption.kind == DisruptionKind::kCommuteDelay) return kTravel;
  if (disruption.kind == DisruptionKind::kDeliveryLate) return kDeliveries;
  return disruption.kind == DisruptionKind::kMeetingOverrun ? kCalendar : kFlights;
}

std::string Cover::CoveredBy() const {
  const Ask* first = nullptr;
  for (const Ask& ask : asks) {
    if (ask.answer == Reply::kYes && !ask.stood_down &&
        (first == nullptr || ask.answer_number < first->answer_number))
      first = &ask;
  }
  return first != nullptr ? first->contact : "";
}

const Ask* Cover::FindAsk(const std::string& action_id) const {
  const auto found = std::ranges::find(asks, action_id, &Ask::action_id);
  return found == asks.end() ? nullptr : &*found;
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
        "?, ?, ?, ?)",
        household, situation.key, NameOf(held.kind), DumpJson(held.held), held.subject, held.since,
        held.planned_free, held.minutes, held.origin, held.usual_trip, held.source, situation.who,
        situation.subject_title, situation.reported_by, situation.is_measured,
        situation.is_doubtful, situation.reported_at, situation.deadline, situation.budget_cents,
        situation.priority ? NameOf(*situation.priority) : "", DumpJson(ToJson(situation.offers)),
        DumpJson(situation.let_go), DumpJson(situation.plan_ids));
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

std::vector<Cover> Records::Covers(const std::string& household) const {
  const auto db = database_.Read();
  return ReadCovers(
      *db, db->Query("SELECT * FROM covers WHERE household = ? ORDER BY number", household));
}

std::optional<Cover> Records::GetCover(const std::string& household,
                                       const std::string& event_id) const {
  const auto db = database_.Read();
  const auto found = ReadCovers(
      *db,
      db->Query("SELECT * FROM covers WHERE household = ? AND event_id = ?", household, event_id));
  return found.empty() ? std::nullopt : std::optional(found.front());
}

void Records::AddAsk(const std::string& household, const Cover& pickup, const Ask& ask) {
  Change(household, [&](Connection& db) {
    db.Execute("DELETE FROM covers WHERE household = ? AND event_id = ? AND called_off", household,
               pickup.event_id);
    db.Execute(
        "INSERT INTO covers VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, '', 0, 0, '') ON CONFLICT DO "
        "UPDATE SET due = ?5, delay_key = ?6",
        household, pickup.event_id, pickup.title, pickup.place, pickup.due, pickup.situation);
    return db.Execute(
        "INSERT INTO asks SELECT NULL, number, ?, ?, ?, ?, ?, ?, ?, 'none', '', 0, 0, 1, 0 "
        "FROM covers WHERE household = ? AND event_id = ?",
        ask.contact, ask.via, ask.address, ask.code, ask.plan_id, ask.action_id, ask.asked_at,
        household, pickup.event_id);
  });
}

void Records::NoteAnswer(const std::string& household, const std::string& action_id, Reply answer,
                         const std::string& heard, bool is_second_hand) {
  if (answer == Reply::kNone) return;
  Change(household, [&](Connection& db) {
    // After a yes is taken back, the next option is brought up afresh.
    db.Execute(
        "UPDATE covers SET followed_up = 0 WHERE ? = 'no' AND number IN "
        "(SELECT cover FROM asks WHERE action_id = ? AND answer = 'yes' AND NOT stood_down)",
        NameOf(answer), action_id);
    return db.Execute(
        "UPDATE asks SET answer = ?1, heard = ?2, is_second_hand = ?3, answer_number = "
        "(SELECT max(answer_number) + 1 FROM asks other WHERE other.cover = asks.cover) "
        "WHERE action_id = ?4 AND answer NOT IN (?1, 'no') AND (answer <> 'yes' OR ?1 = 'no')",
        NameOf(answer), heard, is_second_hand, action_id);
  });
}

void Records::NoteNeverSent(const std::string& household, const std::string& action_id) {
  Change(household, [&](Connection& db) {
    return db.Execute(
        "UPDATE asks SET answer = 'no', was_sent = 0 WHERE action_id = ? AND answer = 'none'",
        action_id);
  });
}

void Records::StandDown(const std::string& household, const std::string& event_id,
                        const std::string& contact) {
  Change(household, [&](Connection& db) {
    return db.Execute(
        "UPDATE asks SET stood_down = 1 WHERE member_id = ? AND NOT stood_down AND cover = "
        "(SELECT number FROM covers WHERE household = ? AND event_id = ?)",
        contact, household, event_id);
  });
}

void Records::NoteCollected(const std::string& household, const std::string& event_id,
                            const std::string& by) {
  Change(household, [&](Connection& db) {
    return db.Execute("UPDATE covers SET collected_by = ? WHERE household = ? AND event_id = ?", by,
                      household, event_id);
  });
}

void Records::CallOff(const std::string& household, const std::string& event_id) {
  Change(household, [&](Connection& db) {
    return db.Execute(
        "UPDATE covers SET called_off = 1 WHERE household = ? AND event_id = ? AND NOT called_off",
        household, event_id);
  });
}

void Records::SetBackupPlan(const std::string& household, const std::string& event_id,
                            const std::string& plan_id) {
  Change(household, [&](Connection& db) {
    return db.Execute(
        "UPDATE covers SET backup_plan = ?1, followed_up = "
        "(SELECT count(*) FROM asks WHERE cover = covers.number AND plan_id <> ?1) "
        "WHERE household = ?2 AND event_id = ?3",
        plan_id, household, event_id);
  });
}

void Records::RemoveCover(const std::string& household, const std::string& event_id) {
  Change(household, [&](Connection& db) {
    return db.Execute("DELETE FROM covers WHERE household = ? AND event_id = ?", household,
                      event_id);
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
    return 1 + db.Execute("DELETE FROM delays WHERE household = ?", household) +
           db.Execute("DELETE FROM covers WHERE household = ?", household);
  });
}

}  // namespace kept::recovery

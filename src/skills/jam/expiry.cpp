#include "jam/expiry.h"

#include "jam/actions/actions.h"

namespace kept::jam {
namespace {

using std::chrono::milliseconds;

constexpr int kUsualRetentionDays = 30;
constexpr milliseconds kShortestNotice = std::chrono::days(1);
constexpr milliseconds kLongestNotice = std::chrono::days(7);
constexpr milliseconds kRetryAfter = std::chrono::days(1);

bool CanExpire(const Jam& jam) {
  return jam.material == Material::kAudio && !jam.is_expired && !jam.is_simulated && !*jam.is_saved;
}

std::string WarningOf(const Household& household, const Expiry::Outlook& outlook,
                      const std::vector<Jam>& jams) {
  Instant first = Instant::max();
  for (const Jam& jam : jams) first = std::min(first, outlook.EndOf(jam).value());
  const std::string day = household.locale.Day(household.zone.DateOf(MinuteOf(first)));
  if (jams.size() == 1) {
    return fmt::format("The sound recording {} will be removed on {}, unless it is kept for good.",
                       jams.front().name, day);
  }
  return fmt::format("{} sound recordings will be removed from {}, unless they are kept for good.",
                     jams.size(), day);
}

}  // namespace

Expiry::Expiry(Database& database, Library& library, Ledger& ledger, Notifier& notifier,
               const Clock& clock, OnChange on_change)
    : database_(database),
      library_(library),
      ledger_(ledger),
      notifier_(notifier),
      clock_(clock),
      on_change_(std::move(on_change)),
      settings_(database, "jam_settings") {}

int Expiry::Days(const std::string& household) const {
  const Json days = settings_.Get(household, "retention_days");
  return days.is_null() ? kUsualRetentionDays : days.get<int>();
}

void Expiry::SetDays(const std::string& household, int days) {
  settings_.Put(household, "retention_days", days);
  on_change_(household, kSkill);
  on_change_(household, topic::kHousehold);
}

Expiry::Outlook Expiry::OutlookOf(const std::string& household) const {
  const milliseconds period = std::chrono::days(Days(household));
  return {clock_.Now(), library_.lived_time.Now(household), period,
          std::clamp(period / 4, kShortestNotice, kLongestNotice)};
}

bool Expiry::Outlook::IsNearItsEnd(const Jam& jam) const {
  return CanExpire(jam) && period.count() > 0 && jam.aged_from_ms &&
         milliseconds(lived_ms - *jam.aged_from_ms) >= period - notice;
}

std::optional<Instant> Expiry::Outlook::EndOf(const Jam& jam) const {
  if (!CanExpire(jam) || period.count() == 0) return std::nullopt;
  const milliseconds age(lived_ms - jam.aged_from_ms.value_or(lived_ms));
  // A shorter period does not bring forward the day that was announced.
  return now + std::max(period - age, jam.warned_until_ms
                                          ? milliseconds(*jam.warned_until_ms - lived_ms)
                                          : notice);
}

void Expiry::Run(const Household& household) {
  std::vector<Jam> jams = library_.List(household.id);
  std::erase_if(jams, [](const Jam& jam) { return !CanExpire(jam) && !jam.warned_until_ms; });
  if (jams.empty()) return;
  library_.lived_time.Note(household.id);
  const Outlook outlook = OutlookOf(household.id);
  std::vector<Jam> unwarned;
  for (Jam& jam : jams) {
    const bool is_to_go = outlook.IsDue(jam) &&
                          (!jam.expiry_tried_ms ||
                           milliseconds(outlook.lived_ms - *jam.expiry_tried_ms) >= kRetryAfter);
    jam = library_.Update(household.id, jam.id, [&](Jam& stored) {
      // One whose age was never noted gets its whole period from now.
      if (!stored.aged_from_ms) stored.aged_from_ms = outlook.lived_ms;
      // Saved, or given longer, it is warned of afresh.
      if (!outlook.IsNearItsEnd(stored)) stored.warned_until_ms.reset();
      if (is_to_go) stored.expiry_tried_ms = outlook.lived_ms;
    });
    if (outlook.IsNearItsEnd(jam) && !jam.warned_until_ms) unwarned.push_back(jam);
    if (!is_to_go) continue;
    const Draft draft = DraftExpiry(jam);
    ledger_.Propose(KeptItself(household.id), draft.summary, {draft});
  }
  if (!unwarned.empty()) Warn(household, outlook, unwarned);
}

void Expiry::Warn(const Household& household, const Outlook& outlook,
                  const std::vector<Jam>& jams) {
  auto db = database_.Write();
  for (const Jam& jam : jams)
    library_.Update(household.id, jam.id, [&](Jam& stored) {
      stored.warned_until_ms =
          outlook.lived_ms + (outlook.EndOf(stored).value_or(outlook.now) - outlook.now).count();
    });
  notifier_.Note(household,
                 {.key = fmt::format("expiring {} {}", jams.front().id, outlook.lived_ms),
                  .subject = "A recording is near its end",
                  .text = WarningOf(household, outlook, jams),
                  .kind = NoticeKind::kRecording,
                  .until = MinuteOf(household.clock + outlook.notice),
                  .page = kSkill});
  db.Commit();
}

void Expiry::AddToToday(Glance& glance, std::vector<Jam> jams) const {
  glance.own_pages.emplace_back(kSkill);
  const Outlook outlook = OutlookOf(glance.household.id);
  std::erase_if(jams, [&](const Jam& jam) { return !outlook.IsWarnedOf(jam); });
  if (jams.empty()) return;
  glance.view.attention->push_back({.kind = Concern::kNotice,
                                    .text = WarningOf(glance.household, outlook, jams),
                                    .page = kSkill,
                                    .notice_kind = NoticeKind::kRecording});
}

}  // namespace kept::jam

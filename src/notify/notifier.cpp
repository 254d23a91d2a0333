#include "notify/notifier.h"

#include "core/text.h"

namespace kept {
namespace {

constexpr std::size_t kMaxNotices = 100;
constexpr int kMaxTries = 240;

}  // namespace

Notifier::Notifier(Database& database, const Settings& settings, Phones& phones, OnChange on_change)
    : settings_(settings),
      phones_(phones),
      on_change_(std::move(on_change)),
      notices_(database, "notices"),
      preferences_(database, "preferences") {}

void Notifier::Once(const std::string& household, Notice notice, const std::stop_token& stop) {
  const Minute now = notice.at;
  {
    const std::scoped_lock lock(mutex_);
    if (const auto given = notices_.Get(household, notice.key)) {
      if (given->text == notice.text) return;
      std::tie(notice.pushed_at, notice.owed, notice.tries) =
          std::tie(given->pushed_at, given->owed, given->tries);
    } else if (const auto earlier = notices_.List(household); earlier.size() >= kMaxNotices) {
      notices_.Remove(household, earlier.front().key);
    }
    notices_.Put(household, notice.key, notice);
  }
  on_change_(household, Topic::kRecovery);
  Deliver(household, now, stop);
}

// Each is marked before it is sent, so a crash may lose a push, but never repeats one.
std::vector<Notice> Notifier::TakeDue(const std::string& household, Minute now) {
  const std::scoped_lock lock(mutex_);
  const Preferences preferences = GetPreferences(household);
  const TimeZone zone = settings_.Zone(household);
  const bool is_quiet = preferences.IsQuietAt(ParseTimeOfDay(zone.Format(now), "now"));
  std::vector<Notice> all = notices_.List(household);
  auto pushed_today = std::ranges::count_if(all, [&](const Notice& notice) {
    return notice.kind != NoticeKind::kUrgent && notice.pushed_at &&
           zone.DateOf(*notice.pushed_at) == zone.DateOf(now);
  });
  std::vector<Notice> due;
  for (Notice& notice : all) {
    const bool is_owed = !notice.pushed_at || (!notice.owed.empty() && notice.tries < kMaxTries);
    if (!is_owed || notice.kind == NoticeKind::kQuiet || notice.until < now) continue;
    if (notice.kind != NoticeKind::kUrgent) {
      const bool is_over_cap = !notice.pushed_at && pushed_today >= *preferences.daily_pushes;
      if (is_quiet || is_over_cap || std::ranges::count(*preferences.muted, notice.kind) > 0)
        continue;
      pushed_today += notice.pushed_at ? 0 : 1;
    }
    due.push_back(notice);
    notice.pushed_at = now;
    notice.owed.clear();
    ++notice.tries;
    notices_.Put(household, notice.key, notice);
  }
  return due;
}

void Notifier::Deliver(const std::string& household, Minute now, const std::stop_token& stop) {
  for (const Notice& notice : TakeDue(household, now)) {
    const Push push{notice.subject, notice.text, notice.kind == NoticeKind::kUrgent,
                    notice.plan_id};
    std::vector<std::string> owed;
    for (const Phone& phone : phones_.List(household)) {
      if (notice.pushed_at && !Contains(notice.owed, phone.adult.id)) continue;
      if (!phones_.Send(household, phone, push, stop)) owed.push_back(phone.adult.id);
    }
    const std::scoped_lock lock(mutex_);
    if (auto stored = owed.empty() ? std::nullopt : notices_.Get(household, notice.key)) {
      stored->owed = owed;
      notices_.Put(household, notice.key, *stored);
    }
  }
}

void Notifier::Retract(const std::string& household, const std::string& key) {
  const std::scoped_lock lock(mutex_);
  auto notice = notices_.Get(household, key);
  if (!notice || notice->until == 0) return;
  notice->until = 0;
  notices_.Put(household, key, *notice);
  on_change_(household, Topic::kRecovery);
}

std::vector<Notice> Notifier::List(const std::string& household) const {
  return notices_.List(household);
}

void Notifier::Clear(const std::string& household) { notices_.Clear(household); }

Preferences Notifier::GetPreferences(const std::string& household) const {
  return preferences_.Get(household).value_or(Preferences{});
}

Preferences Notifier::ChangePreferences(const std::string& household, const Json& changes) {
  const std::scoped_lock lock(mutex_);
  Json merged = ToJson(GetPreferences(household));
  merged.update(changes);
  auto preferences = FromJson<Preferences>(merged);
  preferences.quiet_from = FormatTimeOfDay(ParseTimeOfDay(*preferences.quiet_from, "quiet_from"));
  preferences.quiet_until =
      FormatTimeOfDay(ParseTimeOfDay(*preferences.quiet_until, "quiet_until"));
  if (std::ranges::count(*preferences.muted, NoticeKind::kUrgent) > 0)
    throw Error(Fault::kInvalid, "News of an uncovered person or deadline cannot be muted.");
  if (changes.empty()) return preferences;
  preferences_.Put(household, "", preferences);
  on_change_(household, Topic::kHousehold);
  return preferences;
}

}  // namespace kept

#pragma once

#include <mutex>

#include "notify/phones.h"
#include "notify/preferences.h"

namespace kept {

struct Notice {
  std::string key;  // two notices with one key are the same news
  Minute at = 0;
  std::string subject;
  std::string text;
  NoticeKind kind = NoticeKind::kQuiet;
  Minute until = 0;  // after this it is of no use to anyone
  std::string page = "today";
  std::string plan_id;  // that awaits approval
  std::optional<Minute> pushed_at;
  std::vector<std::string> owed;  // the adults whose push certainly did not leave
  int tries = 0;
};
BOOST_DESCRIBE_STRUCT(Notice, (),
                      (key, at, subject, text, kind, until, page, plan_id, pushed_at, owed, tries))

// Decides what a household's adults are told, and when. Safe to share between threads.
class Notifier {
 public:
  Notifier(Database& database, const Settings& settings, Phones& phones, OnChange on_change);

  // News that was given before is only brought up to date, on the page. It may wait for the
  // network.
  void Once(const std::string& household, Notice notice, const std::stop_token& stop);
  // Pushes what quiet hours or the daily cap held back, if it is still of use.
  void Deliver(const std::string& household, Minute now, const std::stop_token& stop);
  // It is no longer news: it leaves the page, and reaches no phone.
  void Retract(const std::string& household, const std::string& key);

  // Oldest first.
  std::vector<Notice> List(const std::string& household) const;
  void Clear(const std::string& household);

  Preferences GetPreferences(const std::string& household) const;
  // Changes those that are named. Throws Error(kInvalid).
  Preferences ChangePreferences(const std::string& household, const Json& changes);

 private:
  std::vector<Notice> TakeDue(const std::string& household, Minute now);

  const Settings& settings_;
  Phones& phones_;
  OnChange on_change_;
  std::mutex mutex_;
  Documents<Notice> notices_;
  Documents<Preferences> preferences_;
};

}  // namespace kept

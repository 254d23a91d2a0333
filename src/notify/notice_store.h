#pragma once

#include "notify/preferences.h"
#include "store/database.h"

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
  Texts owed;  // the adults whose push certainly did not leave
  int tries = 0;
  std::string only_for;  // an adult's id; empty for them all
};

namespace notice_store {

Schema Tables();

// Adds it, or brings its words up to date. False when it stood so already.
bool Put(Connection& db, std::string_view household, const Notice& notice);
// Those given, or still of use, from this time on; oldest first.
std::vector<Notice> ListSince(Connection& db, std::string_view household, Minute since);
// Nothing is then owed. False when another try has been made since it was read.
bool MarkPushed(Connection& db, std::string_view household, const Notice& notice, Minute now);
void MarkOwed(Connection& db, std::string_view household, std::string_view key,
              std::string_view person_id);
// False when there was nothing to retract.
bool Retract(Connection& db, std::string_view household, std::string_view key);
void DeleteOlderThan(Connection& db, std::string_view household, Minute time);

}  // namespace notice_store

}  // namespace kept

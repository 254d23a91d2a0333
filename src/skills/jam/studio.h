#pragma once

#include "connectors/model.h"
#include "household/folders.h"
#include "jam/library.h"
#include "tools/skill.h"

namespace kept::jam {

// The skill that finds what a musician walked past. Safe to share between threads.
class Studio {
 public:
  Studio(Database& database, const Households& the_households, Folders& the_folders,
         Spine& the_spine, connectors::Models& the_models, const Clock& the_clock,
         const OnChange& on_change);
  Skill Describe();

  // An adult has them all, and anyone else their own. Newest first.
  std::vector<Jam> JamsOf(const Caller& caller) const;
  // Throws Error(kNotFound) for any other.
  Jam JamOf(const Caller& caller, const std::string& jam_id) const;

  // A session's own or, for a client without one, its credential's latest. With neither, the jam
  // that a page is recording. Throws Error(kNotFound).
  Focus FocusOf(const mcp::Call& call, const std::optional<std::string>& jam_id) const;
  void SetFocus(const mcp::Call& call, const Focus& focus);
  void SetLatest(const Caller& caller, const Focus& focus);

  // Takes over a finished file, and waits until it is read. Throws Error, and then stores nothing.
  Jam Adopt(const Caller& maker, const std::filesystem::path& file, const std::string& name);

  std::optional<Cue> LatestCue(const std::string& household) const;
  void SetCue(const std::string& household, const Cue& cue);

  // 0 for ever.
  int RetentionDays(const std::string& household) const;
  void SetRetentionDays(const std::string& household, int days);

  const Households& households;
  Folders& folders;
  Spine& spine;
  connectors::Models& models;
  const Clock& clock;
  Library library;

 private:
  void Expire(const std::string& household);

  OnChange on_change_;
  Documents<Focus> latest_;
  Shelf settings_;
  mutable std::mutex cues_mutex_;
  std::map<std::string, Cue> cues_;
};

// Throws Error(kForbidden) unless this caller may record, and has said that it is agreed.
void RequireConsent(const Caller& caller, bool consent);

// A jam for a finished file, by its first bytes. Throws Error(kInvalid), which calls it `name`.
Jam JamFor(const std::filesystem::path& file, const std::string& name);

// The jam's take, unless it is long and still being read when a call's time is up.
std::optional<Hearing> HearInTime(Studio& studio, const Caller& caller, const Jam& jam);
// Throws Error(kBusy) instead.
Hearing RequireHeard(Studio& studio, const Caller& caller, const Jam& jam);
inline constexpr const char* kStillReading = "I'm still going through that recording. Ask again.";

}  // namespace kept::jam

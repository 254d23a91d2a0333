#pragma once

#include "connectors/model.h"
#include "household/folders.h"
#include "jam/attention.h"
#include "jam/expiry.h"
#include "jam/library.h"
#include "jam/listening/keyboard.h"
#include "tools/skill.h"

namespace kept::jam {

// The skill that finds what a musician walked past. Safe to share between threads.
class Studio {
 public:
  Studio(Database& database, const Households& the_households, Folders& the_folders,
         const Switches& switches, Spine& the_spine, Notifier& notifier,
         connectors::Models& the_models, const Clock& the_clock, Ports ports,
         const OnChange& on_change);
  Skill Describe();

  // An adult has them all, and anyone else their own. Newest first.
  std::vector<Jam> JamsOf(const Caller& caller) const;
  // Throws Error(kNotFound) for any other.
  Jam JamOf(const Caller& caller, const std::string& jam_id) const;

  // Throws Error(kNotFound) where there is no jam that could be meant.
  Focus FocusOf(const mcp::Call& call, const std::optional<std::string>& jam_id, About about) const;

  // Takes over a finished file, and waits until it is read. Throws Error, and then stores nothing.
  Jam Adopt(const Caller& maker, const std::filesystem::path& file, const std::string& name,
            const std::optional<std::string>& played);
  // A jam for a finished file, by its first bytes. `played` is a date, if that was not today.
  // Throws Error(kInvalid), which calls it `name`.
  Jam JamFor(const Caller& maker, const std::filesystem::path& file, const std::string& name,
             const std::optional<std::string>& played) const;

  std::optional<Cue> LatestCue(const std::string& household) const;
  void SetCue(const std::string& household, const Cue& cue);

  const Households& households;
  Folders& folders;
  Spine& spine;
  connectors::Models& models;
  const Clock& clock;
  Library library;
  Attention attention;
  Keyboard keyboard;
  Expiry expiry;

 private:
  std::vector<BackgroundJob> Duties();
  void AddToToday(Glance& glance) const;

  OnChange on_change_;
  mutable std::mutex cues_mutex_;
  std::map<std::string, Cue> cues_;
};

// Throws Error(kForbidden) unless this caller may record, and has said that it is agreed.
void RequireConsent(const Caller& caller, bool consent);

// The jam's tape, unless it is long and still being read when a call's time is up.
std::optional<Hearing> HearInTime(Studio& studio, const Caller& caller, const Jam& jam);
// Throws Error(kBusy) instead.
Hearing RequireHeard(Studio& studio, const Caller& caller, const Jam& jam);
inline constexpr const char* kStillReading = "I'm still going through that recording. Ask again.";

}  // namespace kept::jam

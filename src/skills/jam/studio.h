#pragma once

#include "core/repeater.h"
#include "jam/library.h"
#include "mcp/typed_tool.h"
#include "tools/spine.h"

namespace kept::jam {

inline constexpr const char* kSkill = "jam";

// The skill that finds what a musician walked past. Safe to share between threads.
class Studio {
 public:
  // Adds its kinds of action to the ledger, and its tools and resources to the catalog. It must
  // outlive their use.
  Studio(Database& database, Spine& the_spine, const Clock& the_clock, const OnChange& on_change,
         mcp::Catalog& catalog);

  // Begins to remove recordings as they expire.
  void StartBackground(std::optional<std::chrono::milliseconds> period);
  void StopBackground() { expirer_.Stop(); }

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

  Spine& spine;
  const Clock& clock;
  Library library;
  // Puts a sentence in other words, or gives nothing. Set before the first call.
  std::function<std::optional<std::string>(const mcp::Call&, const std::string&)> reword;

 private:
  void Expire(const std::string& household);

  OnChange on_change_;
  Documents<Focus> latest_;
  Shelf settings_;
  mutable std::mutex cues_mutex_;
  std::map<std::string, Cue> cues_;
  Repeater expirer_;
};

// Throws Error(kForbidden) unless this caller may record, and has said that it is agreed.
void RequireConsent(const Caller& caller, bool consent);

// A jam for a finished file, by its first bytes. Throws Error(kInvalid), which calls it `name`.
Jam JamFor(const std::filesystem::path& file, const std::string& name);

void AddSessionTools(mcp::Catalog& catalog, Studio& studio);
void AddNearMissTools(mcp::Catalog& catalog, Studio& studio);
void AddExportTool(mcp::Catalog& catalog, Studio& studio);
void AddKeepingTools(mcp::Catalog& catalog, Studio& studio);
void AddJamResources(mcp::Catalog& catalog, Studio& studio);

// The jam's take, unless it is long and still being read when a call's time is up.
std::optional<Hearing> HearInTime(Studio& studio, const Caller& caller, const Jam& jam);
// Throws Error(kBusy) instead.
Hearing RequireHeard(Studio& studio, const Caller& caller, const Jam& jam);
inline constexpr const char* kStillReading = "I'm still going through that recording. Ask again.";

}  // namespace kept::jam

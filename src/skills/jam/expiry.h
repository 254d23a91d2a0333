#pragma once

#include "jam/library.h"
#include "ledger/ledger.h"
#include "notify/notifier.h"
#include "tools/glance.h"

namespace kept::jam {

// Sound is large, so it goes after a time: first a warning, and then an action with a receipt. Ages
// are in lived time. Safe to share between threads.
class Expiry {
 public:
  Expiry(Database& database, Library& library, Ledger& ledger, Notifier& notifier,
         const Clock& clock, OnChange on_change);

  // 0 for ever.
  int Days(const std::string& household) const;
  void SetDays(const std::string& household, int days);

  // How a household's jams stand at one moment.
  struct Outlook {
    // Nothing for a jam that stays.
    std::optional<Instant> EndOf(const Jam& jam) const;
    bool IsNearItsEnd(const Jam& jam) const;
    bool IsWarnedOf(const Jam& jam) const { return jam.warned_until_ms && IsNearItsEnd(jam); }
    bool IsDue(const Jam& jam) const { return IsWarnedOf(jam) && EndOf(jam) <= now; }

    Instant now;
    std::int64_t lived_ms = 0;
    std::chrono::milliseconds period{};
    std::chrono::milliseconds notice{};
  };
  Outlook OutlookOf(const std::string& household) const;

  // Warns of what is near its end, and begins the removal of what was warned of long enough ago.
  void Run(const Household& household);
  // Of the jams that the caller may hear.
  void AddToToday(Glance& glance, std::vector<Jam> jams) const;

 private:
  void Warn(const Household& household, const Outlook& outlook, const std::vector<Jam>& jams);

  Database& database_;
  Library& library_;
  Ledger& ledger_;
  Notifier& notifier_;
  const Clock& clock_;
  OnChange on_change_;
  Shelf settings_;
};

}  // namespace kept::jam

#pragma once

// What schedules and backups put on Today, and tell the adults.

#include "chores/actions/schedule/schedules.h"
#include "notify/notifier.h"
#include "tools/glance.h"

namespace kept::chores {

void AddToToday(const Workshop& shop, const Schedules& schedules, Glance& glance);
void TellOfMissedChores(const Household& household, const Schedules& schedules, Notifier& notifier);

// These are of how each backup stands, so they last for as long as the trouble does.
void AddBackupsToToday(const Workshop& shop, Glance& glance);
void WatchBackups(const Workshop& shop, const Household& household, Notifier& notifier,
                  const Work& work);

}  // namespace kept::chores

#pragma once

#include "departure/mornings.h"
#include "notify/notifier.h"
#include "tools/skill.h"

namespace kept::departure {

// One reminder for each departure, and, once, the offer of a plain countdown.
BackgroundJob Reminders(Mornings& mornings, Notifier& notifier, Shelf& memory);

}  // namespace kept::departure

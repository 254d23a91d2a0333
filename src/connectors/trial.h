#pragma once

#include <stop_token>

#include "connectors/account.h"

namespace kept::connectors {

// Uses a service that is no calendar once, harmlessly, and says what that showed. Throws Error.
std::string TryService(const Account& account, const std::stop_token& stop);

// The address of a CalDAV login's first calendar, a writable one if there is any. Throws Error.
std::string FirstCalendar(const Account& account, const std::stop_token& stop);

}  // namespace kept::connectors

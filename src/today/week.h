#pragma once

#include "today/home.h"

namespace kept::today {

// "6 nights' backups with 1 late", "1 pickup covered by Gran".
std::vector<std::string> WhatWasDone(Home& home, const std::string& household,
                                     const std::vector<Receipt>& receipts);

}  // namespace kept::today

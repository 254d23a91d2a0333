#pragma once

#include "store/database.h"

namespace kept::household_store {

std::vector<Migration> HouseholdMigrations();

}  // namespace kept::household_store

#pragma once

// The secrets in a data folder, taken out of a copy of it and put back.

#include "core/json.h"
#include "core/text.h"

namespace kept::chores {

// Takes every secret out of this copy of the database, and gives them with the folder's keys.
Json TakeSecrets(const std::filesystem::path& database_copy, const std::filesystem::path& keys);
void PutSecretsBack(const Json& secrets, const std::filesystem::path& database,
                    const std::filesystem::path& keys);
// What a household must enter again without them, in its own words. It holds no secret.
Texts WhatNeedsEntering(const Json& secrets);

}  // namespace kept::chores

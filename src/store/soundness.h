#pragma once

// Whether a database can be trusted, and a copy of what can.

#include "core/text.h"
#include "store/connection.h"

namespace kept {

// Why the file is not a whole database of Kept's; empty when it is. One past a few megabytes is
// only opened, and is read through when it is next copied.
std::string DamageIn(const std::filesystem::path& file);

// Copies a database as of one moment into a new, durable file. Tables that are `left_empty` keep
// their shape alone, and so does a log that cannot be read.
void CopyDatabase(const std::filesystem::path& file, const std::filesystem::path& copy,
                  const Texts& left_empty = {});

}  // namespace kept

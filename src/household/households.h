#pragma once

#include "household/credentials.h"
#include "household/folders.h"
#include "household/members.h"
#include "household/settings.h"
#include "household/switches.h"

namespace kept {

// Everything that Kept knows about who lives here and what they allow.
struct Households {
  Households(Database& database, const std::filesystem::path& data_folder, const Clock& clock,
             const OnChange& on_change)
      : members(database, on_change),
        credentials(database, members, clock, on_change),
        folders(database, data_folder, on_change),
        settings(database, on_change),
        switches(database, on_change) {}

  Members members;
  Credentials credentials;
  Folders folders;
  Settings settings;
  Switches switches;
};

}  // namespace kept

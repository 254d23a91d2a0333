#pragma once

// Kept moments are ordinary files, so people and tidying move them about.

#include <filesystem>

#include "jam/records.h"

namespace kept::jam {

// Each file in or below `folder` that has the moment's name, or its contents. Those name their jam,
// so no other jam's moment has them.
std::vector<std::filesystem::path> CopiesOf(const std::filesystem::path& folder,
                                            const Moment& moment);
// One of them, without a search while it is where it was put.
std::optional<std::filesystem::path> FileOf(const std::filesystem::path& folder,
                                            const Moment& moment);

}  // namespace kept::jam

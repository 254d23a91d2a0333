#pragma once

#include <filesystem>
#include <stop_token>

#include "core/caller.h"

namespace kept {

// `kept stdio`: relays MCP between the standard streams and the data folder's owner, until the
// input ends or `stop`. With no owner it becomes one. The client's session outlives any owner.
void RelayStdio(const std::filesystem::path& data_folder, Scopes scopes,
                const std::string& household, const std::stop_token& stop);

}  // namespace kept

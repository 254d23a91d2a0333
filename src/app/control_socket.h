#pragma once

// The Unix socket by which other commands reach a data folder's owner. Each line is JSON.
//
//   owner:   {"owner": "server" | "stdio"}
//   command: a Request. Closing its side asks for the work to stop.
//   owner:   {"progress": …} any number of times, then {"result": …} or {"error": …, "fault": …}
//
// Two requests are the socket's own: kMcpRequest turns the rest of the connection into MCP, and
// kHandOverRequest asks a `kept stdio` to make way for a server.

#include <filesystem>

#include "core/caller.h"
#include "core/field.h"
#include "core/json.h"
#include "core/posix.h"

namespace kept {

inline constexpr std::string_view kMcpRequest = "mcp";
inline constexpr std::string_view kHandOverRequest = "hand-over";

enum class OwnerKind { kServer, kStdio };
constexpr auto NamesOf(OwnerKind) { return Names("server", "stdio"); }

// For the holder of the folder's lock, which shows that any socket already there is dead.
Fd ListenForControl(const std::filesystem::path& data_folder);
void RemoveControlSocket(const std::filesystem::path& data_folder);

// Invalid when nobody listens.
Fd ConnectForControl(const std::filesystem::path& data_folder);

// False when the other end has gone.
bool SendLine(int socket, std::string line);

}  // namespace kept

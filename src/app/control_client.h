#pragma once

#include <variant>

#include "app/control_socket.h"
#include "app/data_folder.h"
#include "app/line_reader.h"
#include "app/requests.h"

namespace kept {

// A connection to the process that owns a data folder.
struct OwnerLink {
  // Nothing when no owner answers.
  static std::optional<OwnerLink> Connect(const std::filesystem::path& data_folder);

  // False when the owner went before it had the request.
  bool Send(const Request& request) const;

  Fd socket;
  LineReader lines;
  OwnerKind kind;
};

// The folder's owner, or else its lock. While a short command has the lock, this waits its turn.
// Throws Stopped.
std::variant<OwnerLink, DataFolderLock> ReachOrOwn(const std::filesystem::path& data_folder,
                                                   const std::stop_token& stop);

// Has the request performed by the folder's owner or, with none, in this process, which then
// finishes all that it began. Throws Error.
Json Submit(const std::filesystem::path& data_folder, const Request& request, const Work& work);

}  // namespace kept

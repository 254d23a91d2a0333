#pragma once

// How restic is told to reach a place. Secrets go by its environment, which only this user can
// read.

#include "chores/offsite/off_sites.h"
#include "core/child.h"

namespace kept::chores {

// The command, short of its verb. Throws Error(kInvalid) for an address that Kept does not take.
Command ResticFor(const std::filesystem::path& data_folder, const OffSite& place,
                  const std::string& phrase);

// The line for an SFTP server's authorized_keys. The key is made the first time.
std::string SshPublicKey(const std::filesystem::path& data_folder);

}  // namespace kept::chores

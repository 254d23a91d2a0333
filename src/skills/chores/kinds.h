#pragma once

#include "chores/chore.h"

namespace kept::chores {

inline constexpr const char* kFileBackup = "file_backup";
inline constexpr const char* kFileRestore = "file_restore";
inline constexpr const char* kFileOrganize = "file_organize";
inline constexpr const char* kFileUnorganize = "file_unorganize";
inline constexpr const char* kDirSnapshot = "dir_snapshot";
inline constexpr const char* kWebCheck = "web_check";
inline constexpr const char* kSysCheck = "sys_check";

std::shared_ptr<Chore> MakeBackup(const Workshop& shop);
std::shared_ptr<Chore> MakeBackupCheck(const Workshop& shop, std::shared_ptr<Chore> backup);
std::shared_ptr<Chore> MakeRestore(const Workshop& shop);
// Serves file_unorganize too, which only an undo drafts.
std::shared_ptr<Chore> MakeTidy(const Workshop& shop);
std::shared_ptr<Chore> MakeSnapshot(const Workshop& shop);
std::shared_ptr<Chore> MakeWebCheck(const Workshop& shop);
std::shared_ptr<Chore> MakeSysCheck(const Workshop& shop);

}  // namespace kept::chores

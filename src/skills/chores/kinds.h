#pragma once

#include "chores/chore.h"

namespace kept::chores {

// The steps that other parts speak of.
inline constexpr const char* kFileBackup = "file_backup";
inline constexpr const char* kFileRestore = "file_restore";
inline constexpr const char* kCheckBackup = "check_backup";
inline constexpr const char* kThinBackup = "thin_backup";
inline constexpr const char* kForgetBackup = "forget_backup";
inline constexpr const char* kFindDuplicates = "find_duplicates";
inline constexpr const char* kFileUpload = "file_upload";
inline constexpr const char* kFileOrganize = "file_organize";
inline constexpr const char* kFileUnorganize = "file_unorganize";
inline constexpr const char* kDirSnapshot = "dir_snapshot";
inline constexpr const char* kWebCheck = "web_check";
inline constexpr const char* kSysCheck = "sys_check";

// The step that other steps propose.
ChoreMaker MakeBackup;

}  // namespace kept::chores

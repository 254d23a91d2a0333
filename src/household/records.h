#pragma once

#include <cstdint>
#include <string>

#include "core/caller.h"
#include "core/clock.h"

namespace kept {

struct HouseholdMember {
  std::string id;
  std::string name;
  Role role = Role::kAdult;
  bool owner = false;
};

enum class CredentialKind { kToken, kBrowser, kLink };
constexpr auto NamesOf(CredentialKind) { return Names("token", "browser", "link"); }

struct Credential {
  std::string id;
  std::string household;
  HouseholdMember member;
  CredentialKind kind = CredentialKind::kToken;
  std::string name;
  Scopes scopes;
  std::int64_t cost_cap_cents = 0;
  std::string pin_hash;  // empty when there is no PIN
  Instant created_at;
};

struct PinAttempts {
  std::int64_t wrong = 0;
  Instant locked_until;
};

enum class FolderRole { kFiles, kBackup };
constexpr auto NamesOf(FolderRole) { return Names("files", "backup"); }

struct Folder {
  std::string id;
  std::string name;
  std::string path;  // absolute, and free of symlinks when it was granted
  FolderRole role = FolderRole::kFiles;
};

}  // namespace kept

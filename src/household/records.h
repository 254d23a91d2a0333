#pragma once

#include <cstdint>
#include <string>

#include "core/caller.h"
#include "core/clock.h"
#include "household/people.h"

namespace kept {

enum class CredentialKind { kToken, kBrowser, kLink };
constexpr auto NamesOf(CredentialKind) { return Names("token", "browser", "link"); }

struct Credential {
  std::string id;
  std::string household;
  Person member;  // their id, name and role

  CredentialKind kind = CredentialKind::kToken;
  std::string name;
  Scopes scopes;
  std::int64_t cost_cap_cents = 0;
  std::string pin_hash;  // empty when there is no PIN
  Instant created_at;
  std::optional<Instant> last_used_at;
  std::optional<std::string> parent_id;  // the sign-in that this one ends with
  bool is_simulated = false;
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

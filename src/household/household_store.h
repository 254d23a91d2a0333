#pragma once

#include <optional>
#include <vector>

#include "household/records.h"
#include "store/database.h"

namespace kept::household_store {

Schema Tables();

std::vector<HouseholdMember> ListMembers(Connection& db, std::string_view household);
void SaveMember(Connection& db, std::string_view household, const HouseholdMember& member);
// Takes their credentials and sign-in links with them.
void DeleteMember(Connection& db, std::string_view member_id);

void InsertCredential(Connection& db, const Credential& credential, std::string_view secret_hash);
std::optional<Credential> FindCredential(Connection& db, std::string_view secret_hash);
std::optional<Credential> FindCredentialById(Connection& db, std::string_view credential_id);
std::vector<Credential> ListCredentials(Connection& db, std::string_view household);
void DeleteCredential(Connection& db, std::string_view credential_id);
PinAttempts GetPinAttempts(Connection& db, std::string_view credential_id);
void SetPinAttempts(Connection& db, std::string_view credential_id, PinAttempts attempts);

struct Invited {
  std::string household;
  std::string member_id;
};
void InsertSignInLink(Connection& db, std::string_view secret_hash, const Invited& invited,
                      Instant expires_at);
// Removes the link, and every expired one.
std::optional<Invited> TakeSignInLink(Connection& db, std::string_view secret_hash, Instant now);

std::vector<Folder> ListFolders(Connection& db, std::string_view household);
void SaveFolder(Connection& db, std::string_view household, const Folder& folder);
bool DeleteFolder(Connection& db, std::string_view household, std::string_view folder_id);

std::optional<std::string> GetSetting(Connection& db, std::string_view household,
                                      std::string_view name);
void SetSetting(Connection& db, std::string_view household, std::string_view name,
                std::string_view value);

}  // namespace kept::household_store

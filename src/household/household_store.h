#pragma once

#include <optional>
#include <vector>

#include "household/household.h"
#include "household/records.h"
#include "store/database.h"

namespace kept::household_store {

Schema Tables();

// False when it exists.
bool InsertHousehold(Connection& db, const Charter& charter);
std::vector<Charter> ListHouseholds(Connection& db);
// The story's time, or else the open story's. Nothing for a clock that runs.
std::optional<Minute> GetClock(Connection& db, std::string_view household, std::string_view story,
                               std::string_view open_story);
void SetClock(Connection& db, std::string_view household, std::string_view story, Minute time);

// With those who were removed.
std::vector<Person> ListPeople(Connection& db, std::string_view household);
void SavePerson(Connection& db, std::string_view household, const Person& person);
// Only their name stays, for what refers to them.
void RemovePerson(Connection& db, std::string_view person_id);
// For other modules' migrations: the id of whoever has this name, or else the name itself.
std::string IdForName(Connection& db, std::string_view household, const std::string& name);

void InsertCredential(Connection& db, const Credential& credential, std::string_view secret_hash);
std::optional<Credential> FindCredential(Connection& db, std::string_view secret_hash);
std::optional<Credential> FindCredentialById(Connection& db, std::string_view credential_id);
std::vector<Credential> ListCredentials(Connection& db, std::string_view household);
void DeleteCredential(Connection& db, std::string_view credential_id);
void RenameCredential(Connection& db, std::string_view credential_id, std::string_view name);
void SetLastUse(Connection& db, std::string_view credential_id, Instant at);
PinAttempts GetPinAttempts(Connection& db, std::string_view credential_id);
void SetPinAttempts(Connection& db, std::string_view credential_id, PinAttempts attempts);

struct Invited {
  std::string household;
  std::string member_id;
  std::optional<std::string> made_by;  // a credential, which the link ends with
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

#include "household/household_store.h"

namespace kept::household_store {
namespace {

constexpr const char* kFirstTables = R"sql(
CREATE TABLE members (
  member_id TEXT PRIMARY KEY,
  household TEXT NOT NULL,
  name TEXT NOT NULL,
  role TEXT NOT NULL,
  is_owner INTEGER NOT NULL);
CREATE TABLE credentials (
  secret_hash TEXT PRIMARY KEY,
  credential_id TEXT NOT NULL UNIQUE,
  household TEXT NOT NULL,
  member_id TEXT NOT NULL REFERENCES members ON DELETE CASCADE,
  kind TEXT NOT NULL,
  name TEXT NOT NULL,
  scopes TEXT NOT NULL,
  cost_cap_cents INTEGER NOT NULL,
  pin_hash TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  wrong_pins INTEGER NOT NULL DEFAULT 0,
  locked_until INTEGER NOT NULL DEFAULT 0);
CREATE VIEW member_credentials AS
  SELECT c.credential_id, c.household, m.member_id, m.name AS member_name, m.role, m.is_owner,
         c.kind, c.name, c.scopes, c.cost_cap_cents, c.pin_hash, c.created_at, c.secret_hash
  FROM credentials c JOIN members m USING (member_id);
CREATE TABLE sign_in_links (
  secret_hash TEXT PRIMARY KEY,
  household TEXT NOT NULL,
  member_id TEXT NOT NULL REFERENCES members ON DELETE CASCADE,
  expires_at INTEGER NOT NULL);
CREATE TABLE folders (
  folder_id TEXT PRIMARY KEY,
  household TEXT NOT NULL,
  name TEXT NOT NULL,
  path TEXT NOT NULL,
  role TEXT NOT NULL,
  UNIQUE (household, path));
CREATE TABLE settings (
  household TEXT NOT NULL,
  name TEXT NOT NULL,
  value TEXT NOT NULL,
  PRIMARY KEY (household, name));
)sql";

HouseholdMember ReadMember(const Rows& rows, int first) {
  return {.id = rows.Text(first),
          .name = rows.Text(first + 1),
          .role = rows.Choice<Role>(first + 2),
          .owner = rows.Integer(first + 3) != 0};
}

Credential ReadCredential(const Rows& rows) {
  return {.id = rows.Text(0),
          .household = rows.Text(1),
          .member = ReadMember(rows, 2),
          .kind = rows.Choice<CredentialKind>(6),
          .name = rows.Text(7),
          .scopes = Scopes::Parse(rows.Text(8)),
          .cost_cap_cents = rows.Integer(9),
          .pin_hash = rows.Text(10),
          .created_at = FromMillis(rows.Integer(11))};
}

}  // namespace

Schema Tables() { return {"household", {kFirstTables}}; }

std::vector<HouseholdMember> ListMembers(Connection& db, std::string_view household) {
  std::vector<HouseholdMember> members;
  Rows rows = db.Query(
      "SELECT member_id, name, role, is_owner FROM members WHERE household = ? "
      "ORDER BY is_owner DESC, name",
      household);
  while (rows.Next()) members.push_back(ReadMember(rows, 0));
  return members;
}

void SaveMember(Connection& db, std::string_view household, const HouseholdMember& member) {
  db.Execute(
      "INSERT INTO members VALUES (?, ?, ?, ?, ?) "
      "ON CONFLICT (member_id) DO UPDATE SET name = excluded.name",
      member.id, household, member.name, NameOf(member.role), member.owner ? 1 : 0);
}

void DeleteMember(Connection& db, std::string_view member_id) {
  db.Execute("DELETE FROM members WHERE member_id = ?", member_id);
}

void InsertCredential(Connection& db, const Credential& credential, std::string_view secret_hash) {
  db.Execute("INSERT INTO credentials VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, 0)", secret_hash,
             credential.id, credential.household, credential.member.id, NameOf(credential.kind),
             credential.name, credential.scopes.ToText(), credential.cost_cap_cents,
             credential.pin_hash, ToMillis(credential.created_at));
}

std::optional<Credential> FindCredential(Connection& db, std::string_view secret_hash) {
  Rows rows = db.Query("SELECT * FROM member_credentials WHERE secret_hash = ?", secret_hash);
  if (!rows.Next()) return std::nullopt;
  return ReadCredential(rows);
}

std::optional<Credential> FindCredentialById(Connection& db, std::string_view credential_id) {
  Rows rows = db.Query("SELECT * FROM member_credentials WHERE credential_id = ?", credential_id);
  return rows.Next() ? std::optional(ReadCredential(rows)) : std::nullopt;
}

std::vector<Credential> ListCredentials(Connection& db, std::string_view household) {
  std::vector<Credential> credentials;
  Rows rows = db.Query("SELECT * FROM member_credentials WHERE household = ? ORDER BY created_at",
                       household);
  while (rows.Next()) credentials.push_back(ReadCredential(rows));
  return credentials;
}

void DeleteCredential(Connection& db, std::string_view credential_id) {
  db.Execute("DELETE FROM credentials WHERE credential_id = ?", credential_id);
}

PinAttempts GetPinAttempts(Connection& db, std::string_view credential_id) {
  Rows rows = db.Query("SELECT wrong_pins, locked_until FROM credentials WHERE credential_id = ?",
                       credential_id);
  if (!rows.Next()) return {};
  return {.wrong = rows.Integer(0), .locked_until = FromMillis(rows.Integer(1))};
}

void SetPinAttempts(Connection& db, std::string_view credential_id, PinAttempts attempts) {
  db.Execute("UPDATE credentials SET wrong_pins = ?, locked_until = ? WHERE credential_id = ?",
             attempts.wrong, ToMillis(attempts.locked_until), credential_id);
}

void InsertSignInLink(Connection& db, std::string_view secret_hash, const Invited& invited,
                      Instant expires_at) {
  db.Execute("INSERT INTO sign_in_links VALUES (?, ?, ?, ?)", secret_hash, invited.household,
             invited.member_id, ToMillis(expires_at));
}

std::optional<Invited> TakeSignInLink(Connection& db, std::string_view secret_hash, Instant now) {
  db.Execute("DELETE FROM sign_in_links WHERE expires_at <= ?", ToMillis(now));
  Rows rows =
      db.Query("DELETE FROM sign_in_links WHERE secret_hash = ? RETURNING household, member_id",
               secret_hash);
  if (!rows.Next()) return std::nullopt;
  return Invited{.household = rows.Text(0), .member_id = rows.Text(1)};
}

std::vector<Folder> ListFolders(Connection& db, std::string_view household) {
  std::vector<Folder> folders;
  Rows rows = db.Query(
      "SELECT folder_id, name, path, role FROM folders WHERE household = ? ORDER BY lower(name)",
      household);
  while (rows.Next()) {
    folders.push_back({rows.Text(0), rows.Text(1), rows.Text(2), rows.Choice<FolderRole>(3)});
  }
  return folders;
}

void SaveFolder(Connection& db, std::string_view household, const Folder& folder) {
  db.Execute(
      "INSERT INTO folders VALUES (?, ?, ?, ?, ?) "
      "ON CONFLICT (folder_id) DO UPDATE SET name = excluded.name, role = excluded.role",
      folder.id, household, folder.name, folder.path, NameOf(folder.role));
}

bool DeleteFolder(Connection& db, std::string_view household, std::string_view folder_id) {
  return db.Execute("DELETE FROM folders WHERE household = ? AND folder_id = ?", household,
                    folder_id) > 0;
}

std::optional<std::string> GetSetting(Connection& db, std::string_view household,
                                      std::string_view name) {
  Rows rows =
      db.Query("SELECT value FROM settings WHERE household = ? AND name = ?", household, name);
  if (!rows.Next()) return std::nullopt;
  return rows.Text(0);
}

void SetSetting(Connection& db, std::string_view household, std::string_view name,
                std::string_view value) {
  db.Execute(
      "INSERT INTO settings VALUES (?, ?, ?) "
      "ON CONFLICT (household, name) DO UPDATE SET value = excluded.value",
      household, name, value);
}

}  // namespace kept::household_store

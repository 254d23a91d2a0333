#include "household/household_migrations.h"

#include <cmath>

#include "core/crypto.h"
#include "core/json.h"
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

constexpr const char* kHouseholdsAndPeople = R"sql(
CREATE TABLE households (
  household TEXT PRIMARY KEY,
  host TEXT NOT NULL,
  is_simulated INTEGER NOT NULL,
  is_sealed INTEGER NOT NULL,
  cost_cap_cents INTEGER NOT NULL);
INSERT INTO households SELECT 'home', '', 0, 0, 0 WHERE EXISTS (SELECT 1 FROM members);
INSERT INTO households SELECT 'demo', 'home', 1, 1, 100000 WHERE EXISTS (SELECT 1 FROM members);

CREATE TABLE story_clocks (
  household TEXT NOT NULL REFERENCES households,
  story TEXT NOT NULL,
  minute INTEGER NOT NULL,
  PRIMARY KEY (household, story));

ALTER TABLE members ADD COLUMN age INTEGER;
ALTER TABLE members ADD COLUMN also TEXT NOT NULL DEFAULT '[]';
ALTER TABLE members ADD COLUMN is_backup INTEGER NOT NULL DEFAULT 0;
ALTER TABLE members ADD COLUMN minutes_away INTEGER NOT NULL DEFAULT 0;
ALTER TABLE members ADD COLUMN cost_cents INTEGER NOT NULL DEFAULT 0;
ALTER TABLE members ADD COLUMN is_everyone INTEGER NOT NULL DEFAULT 0;
ALTER TABLE members ADD COLUMN position INTEGER NOT NULL DEFAULT 0;
ALTER TABLE members ADD COLUMN is_removed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE members ADD COLUMN former TEXT NOT NULL DEFAULT '[]';

CREATE TABLE addresses (
  member_id TEXT NOT NULL REFERENCES members,
  position INTEGER NOT NULL,
  via TEXT NOT NULL,
  address TEXT NOT NULL,
  fingerprint TEXT NOT NULL,
  PRIMARY KEY (member_id, position));

ALTER TABLE credentials ADD COLUMN last_used_at INTEGER;
ALTER TABLE credentials ADD COLUMN parent_id TEXT
  REFERENCES credentials (credential_id) ON DELETE CASCADE;
ALTER TABLE sign_in_links ADD COLUMN made_by TEXT
  REFERENCES credentials (credential_id) ON DELETE CASCADE;

DROP VIEW member_credentials;
CREATE VIEW member_credentials AS
  SELECT c.credential_id, c.household, m.member_id, m.name AS member_name, m.role, m.is_owner,
         c.kind, c.name, c.scopes, c.cost_cap_cents, c.pin_hash, c.created_at, c.last_used_at,
         h.is_simulated, c.secret_hash
  FROM credentials c JOIN members m USING (member_id) JOIN households h ON h.household = c.household;
)sql";

// A contact of a member's name was that member's address, and any other becomes a helper. Rules,
// waiting messages and approval codes hold an address's fingerprint, so each keeps the one it had.
void MakeContactsPeople(Connection& db) {
  for (Rows rows = db.Query("SELECT household, body FROM documents WHERE shelf = 'contacts'");
       rows.Next();) {
    int position = 0;
    for (const Json& contact : ParseJson(rows.Text(1))) {
      const std::string name = contact.at("name");
      const std::string via = contact.at("via");
      const std::string address = contact.at("address");
      std::string id = IdForName(db, rows.Text(0), name);
      if (id == name) {
        id = NewId("member");
        db.Execute(
            "INSERT INTO members (member_id, household, name, role, is_owner) VALUES (?, ?, ?, "
            "'helper', 0)",
            id, rows.Text(0), name);
      }
      db.Execute(
          "UPDATE members SET is_backup = ?, minutes_away = ?, cost_cents = ?, is_everyone = ?, "
          "position = ? WHERE member_id = ?",
          contact.value("backup", false), contact.value("minutes_away", 0),
          std::llround(contact.value("cost", 0.0) * 100), contact.value("everyone", false),
          position++, id);
      db.Execute("INSERT INTO addresses VALUES (?, 0, ?, ?, ?)", id, via, address,
                 Sha256Hex(fmt::format("{}\n{}\n{}", FoldCase(name), via, address)).substr(0, 24));
    }
  }
  db.Execute("DELETE FROM documents WHERE shelf = 'contacts'");
}

}  // namespace

std::vector<Migration> HouseholdMigrations() {
  return {kFirstTables, kHouseholdsAndPeople, MakeContactsPeople};
}

}  // namespace kept::household_store

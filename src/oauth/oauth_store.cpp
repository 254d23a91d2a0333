#include "oauth/oauth_store.h"

#include "core/json.h"

namespace kept::oauth::oauth_store {
namespace {

constexpr const char* kFirstTables = R"sql(
CREATE TABLE oauth_clients (
  client_id TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  secret_hash TEXT NOT NULL,
  redirect_uris TEXT NOT NULL,
  by_owner INTEGER NOT NULL,
  created_at INTEGER NOT NULL);
CREATE TABLE oauth_links (
  credential_id TEXT PRIMARY KEY REFERENCES credentials (credential_id) ON DELETE CASCADE,
  client_id TEXT NOT NULL REFERENCES oauth_clients ON DELETE CASCADE);
CREATE TABLE oauth_tokens (
  secret_hash TEXT PRIMARY KEY,
  kind TEXT NOT NULL,
  client_id TEXT NOT NULL REFERENCES oauth_clients ON DELETE CASCADE,
  credential_id TEXT REFERENCES oauth_links ON DELETE CASCADE,
  audience TEXT NOT NULL,
  expires_at INTEGER NOT NULL);
)sql";

}  // namespace

Schema Tables() { return {"oauth", {kFirstTables}}; }

void SaveClient(Connection& db, const Client& client) {
  db.Execute(
      "INSERT INTO oauth_clients VALUES (?, ?, ?, ?, ?, ?) "
      "ON CONFLICT (client_id) DO UPDATE SET redirect_uris = excluded.redirect_uris",
      client.id, client.name, client.secret_hash, DumpJson(client.redirect_uris),
      client.by_owner ? 1 : 0, ToMillis(client.created_at));
}

std::vector<Client> ListClients(Connection& db) {
  std::vector<Client> clients;
  for (Rows rows = db.Query("SELECT * FROM oauth_clients ORDER BY created_at"); rows.Next();) {
    clients.push_back({rows.Text(0), rows.Text(1), rows.Text(2),
                       ParseJson(rows.Text(3)).get<std::vector<std::string>>(),
                       rows.Integer(4) != 0, FromMillis(rows.Integer(5))});
  }
  return clients;
}

void DeleteClient(Connection& db, std::string_view client_id) {
  db.Execute("DELETE FROM oauth_clients WHERE client_id = ?", client_id);
}

void InsertToken(Connection& db, std::string_view secret_hash, const Token& token) {
  db.Execute("INSERT INTO oauth_tokens VALUES (?, ?, ?, NULLIF(?, ''), ?, ?)", secret_hash,
             NameOf(token.kind), token.client_id, token.credential_id, token.audience,
             ToMillis(token.expires_at));
}

std::optional<Token> FindToken(Connection& db, std::string_view secret_hash, Instant now) {
  Rows rows = db.Query("SELECT * FROM oauth_tokens WHERE secret_hash = ? AND expires_at > ?",
                       secret_hash, ToMillis(now));
  if (!rows.Next()) return std::nullopt;
  return Token{rows.Choice<TokenKind>(1), rows.Text(2), rows.Text(3), rows.Text(4),
               FromMillis(rows.Integer(5))};
}

void Spend(Connection& db, std::string_view secret_hash, Instant remember_until) {
  db.Execute("UPDATE oauth_tokens SET kind = 'spent', expires_at = ? WHERE secret_hash = ?",
             ToMillis(remember_until), secret_hash);
}

void DeleteToken(Connection& db, std::string_view secret_hash) {
  db.Execute("DELETE FROM oauth_tokens WHERE secret_hash = ?", secret_hash);
}

void DeleteExpired(Connection& db, Instant now) {
  db.Execute("DELETE FROM oauth_tokens WHERE expires_at <= ?", ToMillis(now));
}

void InsertLink(Connection& db, std::string_view credential_id, std::string_view client_id) {
  db.Execute("INSERT INTO oauth_links VALUES (?, ?)", credential_id, client_id);
}

std::vector<std::string> ListLinks(Connection& db, std::string_view client_id) {
  std::vector<std::string> links;
  Rows rows = db.Query("SELECT credential_id FROM oauth_links WHERE client_id = ?", client_id);
  while (rows.Next()) links.push_back(rows.Text(0));
  return links;
}

}  // namespace kept::oauth::oauth_store

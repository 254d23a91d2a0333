#include "chores/self/secrets.h"

#include "core/limits.h"
#include "core/posix.h"
#include "store/connection.h"

namespace kept::chores {

Json TakeSecrets(const std::filesystem::path& database_copy, const std::filesystem::path& keys) {
  Json secrets = {
      {"keys", Json::object()}, {"documents", Json::array()}, {"addresses", Json::array()}};
  for (const auto& key : std::filesystem::directory_iterator(keys))
    secrets["keys"][key.path().filename()] = ReadFile(key.path(), kMiB);
  Connection db(database_copy);
  db.RunScript("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF");
  for (Rows rows = db.Query("SELECT number, shelf, body FROM documents WHERE shelf IN ('accounts', "
                            "'model', 'off_site')");
       rows.Next();)
    secrets["documents"].push_back(
        {{"number", rows.Integer(0)}, {"shelf", rows.Text(1)}, {"body", rows.Text(2)}});
  for (Rows rows = db.Query(
           "SELECT json_array(a.member_id, a.position, via, address, fingerprint, m.name) FROM "
           "addresses a JOIN members m USING (member_id) WHERE via = 'ntfy'");
       rows.Next();)
    secrets["addresses"].push_back(ParseJson(rows.Text(0)));
  // Rebuilding the file leaves no trace of them in its free space.
  db.RunScript(R"sql(
    UPDATE documents SET body = json_set(body, '$.secret', '') WHERE shelf IN ('accounts', 'off_site');
    UPDATE documents SET body = json_set(body, '$.url', '') WHERE shelf = 'accounts' AND body ->> 'kind' = 'ics_feed';
    UPDATE documents SET body = json_set(body, '$.key', '') WHERE shelf = 'model';
    DELETE FROM documents WHERE shelf = 'phone_questions';
    DELETE FROM addresses WHERE via = 'ntfy';
    VACUUM)sql");
  return secrets;
}

void PutSecretsBack(const Json& secrets, const std::filesystem::path& database,
                    const std::filesystem::path& keys) {
  for (const auto& [name, key] : secrets.at("keys").items())
    SaveFile(OpenFolder(keys).get(), std::filesystem::path(name).filename(),
             key.get<std::string>());
  Connection db(database);
  for (const Json& document : secrets.at("documents"))
    db.Execute("UPDATE documents SET body = ? WHERE number = ?", TextMember(document, "body"),
               document.at("number").get<std::int64_t>());
  db.Execute(
      "INSERT INTO addresses SELECT value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> "
      "4 "
      "FROM json_each(?)",
      DumpJson(secrets.at("addresses")));
}

Texts WhatNeedsEntering(const Json& secrets) {
  Texts needs;
  for (const Json& document : secrets.at("documents")) {
    const Json body = ParseJson(TextMember(document, "body"));
    const std::string name = TextMember(body, TextMember(body, "name").empty() ? "kind" : "name");
    if (!TextMember(body, "secret").empty()) needs.push_back("the password or key of " + name);
    if (TextMember(body, "kind") == "ics_feed") needs.push_back("the address of " + name);
    if (!TextMember(body, "key").empty()) needs.emplace_back("the model's key");
  }
  for (const Json& address : secrets.at("addresses"))
    needs.push_back("the ntfy topic of " + address.back().get<std::string>());
  return needs;
}

}  // namespace kept::chores

#include "ledger/receipt_export.h"

namespace kept {

namespace fs = std::filesystem;

void ExportEntry(const Chain& chain, const Manifests& manifests, const std::string& household,
                 const LogEntry& entry, const fs::path& folder) {
  if (chain.Open(household, entry)->tampered->has_value()) {
    throw Error(Fault::kFailed, "Receipt {} has been tampered with.", entry.receipt_id)
        .Hint("Run kept receipts verify.");
  }
  const SigningKey& key = chain.KeyOf(household);
  const std::map<std::string, std::string> files = {
      {"body.json", entry.statement.body},
      {"pae", Pae(entry.statement.body)},
      {"signature", entry.statement.signature},
      {"public.pem", key.PublicPem()},
      {"envelope.json", ToEnvelope(key, entry.statement)}};
  for (const auto& [name, bytes] : files) {
    if (fs::exists(folder / name) && ReadFile(folder / name, bytes.size()) != bytes) {
      throw Error(Fault::kInvalid, "{} already holds another {}. Export into a new folder.",
                  folder.string(), name);
    }
  }
  CreatePrivateFolder(folder / "manifests");
  const Json statement = ParseJson(entry.statement.body);
  for (const Json& subject : statement.at("subject")) {
    const fs::path manifest = manifests.CheckedPath(household, DigestOf(subject));
    fs::copy_file(manifest, folder / "manifests" / manifest.filename(),
                  fs::copy_options::overwrite_existing);
  }
  const Fd opened = OpenFolder(folder);
  for (const auto& [name, bytes] : files) SaveFile(opened.get(), name, bytes);
}

}  // namespace kept

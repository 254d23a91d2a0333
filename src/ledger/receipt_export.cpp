#include "ledger/receipt_export.h"

#include <fstream>

namespace kept {
namespace {

namespace fs = std::filesystem;

void WriteDerived(const fs::path& path, const DeriveList& derive) {
  std::ofstream file(path, std::ios::binary);
  Sha256 hasher;
  derive(path.filename(), [&](std::string_view sha256, std::string_view name) {
    const std::string line = ChecksumLine(sha256, name);
    hasher.Add(line);
    file << line;
  });
  if (!file.flush()) throw SystemError("write " + path.string());
  if (hasher.Finish() == path.filename()) return;
  fs::remove(path);
  throw Error(Fault::kFailed,
              "The backup's catalogue no longer gives the list of files that this receipt signed.");
}

}  // namespace

void ExportEntry(const Chain& chain, const Manifests& manifests, const std::string& household,
                 const LogEntry& entry, const fs::path& folder, const DeriveList& derive) {
  if (chain.Open(household, entry)->tampered->has_value()) {
    throw Error(Fault::kFailed, "Receipt {} has been tampered with.", entry.receipt_id)
        .Hint("Run kept receipts verify.");
  }
  const SigningKey& key =
      *chain.KeyOf(household).SignerOf(Pae(entry.statement.body), entry.statement.signature);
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
    if (IsDerived(subject)) {
      WriteDerived(folder / "manifests" / DigestOf(subject), derive);
      continue;
    }
    const fs::path manifest = manifests.CheckedPath(household, DigestOf(subject));
    fs::copy_file(manifest, folder / "manifests" / manifest.filename(),
                  fs::copy_options::overwrite_existing);
  }
  const Fd opened = OpenFolder(folder);
  for (const auto& [name, bytes] : files) SaveFile(opened.get(), name, bytes);
}

}  // namespace kept

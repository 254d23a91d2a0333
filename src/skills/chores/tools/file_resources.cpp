#include "chores/chores.h"
#include "core/text.h"

namespace kept::chores {
namespace {

constexpr std::string_view kFilesUri = "kept://files/";
constexpr std::size_t kMaxFileBytes = 2 * kMiB;
constexpr std::size_t kMaxListed = 1000;

std::string MimeTypeOf(const std::string& name, bool is_text) {
  static const std::map<std::string, std::string> kTypes = {
      {".jpg", "image/jpeg"}, {".jpeg", "image/jpeg"}, {".png", "image/png"},
      {".gif", "image/gif"},  {".webp", "image/webp"}, {".pdf", "application/pdf"},
      {".wav", "audio/wav"},  {".mp3", "audio/mpeg"},  {".json", "application/json"},
      {".csv", "text/csv"},   {".md", "text/markdown"}};
  const auto known = kTypes.find(FoldCase(SplitExtension(name).second));
  if (known != kTypes.end()) return known->second;
  return is_text ? "text/plain" : "application/octet-stream";
}

mcp::ResourceContent Listing(int folder, std::string uri, const Identity& hidden) {
  if (!uri.ends_with('/')) uri += '/';
  const std::vector<Entry> all = ListFolder(folder);
  Json entries = Json::array();
  for (const Entry& entry : all) {
    if (entries.size() >= kMaxListed) break;
    const auto status = StatusIn(folder, entry.name);
    if (!status || IdentityOf(*status) == hidden) continue;
    entries.push_back({{"name", entry.name},
                       {"type", NameOf(entry.type)},
                       {"bytes", status->st_size},
                       {"uri", uri + EncodePercent(entry.name)}});
  }
  return {"application/json",
          DumpJson({{"entries", entries}, {"complete", all.size() <= kMaxListed}})};
}

mcp::ResourceContent Read(const Workshop& shop, const std::string& household,
                          const std::string& encoded_path) {
  const std::string real = shop.folders.Resolve(household, DecodePercent(encoded_path));
  std::error_code ignored;
  if (std::filesystem::is_directory(real, ignored)) {
    return Listing(shop.Open(household, real).get(), std::string(kFilesUri) + encoded_path,
                   shop.DataFolder());
  }
  if (!std::filesystem::is_regular_file(real, ignored)) {
    throw Error(Fault::kNotFound, "There is no such file.");
  }
  const auto [folder, name] = SplitPath(real);
  FileStatus status{};
  const Fd file =
      OpenRegularFile(shop.Open(household, folder.empty() ? "/" : folder).get(), name, status);
  std::string bytes = ReadAll(file.get(), kMaxFileBytes);
  if (bytes.size() > kMaxFileBytes) {
    throw Error(Fault::kInvalid, "That file is too large to read here: the limit is 2 MiB.");
  }
  const bool is_text = IsUtf8(bytes) && bytes.find('\0') == std::string::npos;
  return {MimeTypeOf(name, is_text), std::move(bytes), is_text};
}

}  // namespace

void AddFileResources(mcp::Catalog& catalog, const Workshop& shop) {
  catalog.resources.push_back(
      {.uri = std::string(kFilesUri) + "{folder}/{+path}",
       .name = "file",
       .description = "A file of up to 2 MiB in a granted folder, or a folder's listing.",
       .skill = "chores",
       .read = [&shop](mcp::Call& call, const std::string& path) {
         if (!call.caller.MaySeePrivate())
           throw Error(Fault::kForbidden, "Only an adult's own browser or token can read files.");
         return Read(shop, call.caller.household, path);
       }});
}

}  // namespace kept::chores

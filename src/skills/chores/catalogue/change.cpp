#include "chores/catalogue/change.h"

#include <charconv>

#include "core/crypto.h"
#include "core/text.h"

namespace kept::chores {
namespace {

void PutUnlessEmpty(Json& line, const char* key, const std::string& name) {
  if (!name.empty()) PutFileName(line, key, name);
}

Json JsonOf(const Run& run) { return ToJson(run); }

Json JsonOf(const Version& version) {
  Json line = Json::object();
  PutFileName(line, std::string(NameOf(version.type)), version.path);
  PutUnlessEmpty(line, version.IsFile() ? "linked" : "target", version.target);
  if (version.type == EntryType::kLink) return line;
  // As text, since many readers of JSON would round a number this large.
  line["modified_ns"] = std::to_string(version.modified_ns);
  line["mode"] = version.mode;
  if (!version.IsFile()) return line;
  line["sha256"] = version.sha256;
  line["bytes"] = version.bytes;
  PutUnlessEmpty(line, "stored_as", version.stored_as);
  PutUnlessEmpty(line, "renamed_from", version.renamed_from);
  return line;
}

Json Naming(const char* key, const std::string& name, Json line = Json::object()) {
  PutFileName(line, key, name);
  return line;
}

Json JsonOf(const Gone& gone) { return Naming("gone", gone.path); }
Json JsonOf(const Dropped& dropped) { return Naming("dropped", dropped.place); }
Json JsonOf(const Moved& moved) { return Naming("moved", moved.from, Naming("to", moved.to)); }
Json JsonOf(const Copy& copy) {
  return Naming("copy", copy.place, {{"sha256", copy.sha256}, {"bytes", copy.bytes}});
}

void RequireSound(bool holds) {
  if (!holds) throw Error(Fault::kInvalid, "That is no line of a catalogue.");
}

std::string PathIn(const Json& line, const char* key) {
  std::string path = GetFileName(line, key);
  const std::string framed = "/" + path + "/";
  RequireSound(!path.empty() && !path.starts_with('/') && path.find('\0') == std::string::npos &&
               path.find("//") == std::string::npos && framed.find("/../") == std::string::npos &&
               framed.find("/./") == std::string::npos);
  return path;
}

std::string PathIfAny(const Json& line, const char* key) {
  return line.contains(key) ? PathIn(line, key) : "";
}

std::string HashIn(const Json& line) {
  std::string sha256 = TextMember(line, "sha256");
  RequireSound(sha256.size() == 64 && DecodeHex(sha256).has_value());
  return sha256;
}

std::int64_t CountIn(const Json& line, const char* key) {
  return binding::ReadInteger(Member(line, key), key, {0, std::int64_t{1} << 50U});
}

Version VersionIn(const Json& line, EntryType type) {
  Version version{.path = PathIn(line, NameOf(type).data()), .type = type};
  RequireSound(version.path.ends_with('/') == (type == EntryType::kFolder));
  version.target = GetFileName(line, version.IsFile() ? "linked" : "target");
  if (type == EntryType::kLink) return version;
  const std::string time = TextMember(line, "modified_ns");
  RequireSound(std::from_chars(time.data(), time.data() + time.size(), version.modified_ns).ec ==
               std::errc());
  version.mode = CountIn(line, "mode");
  if (!version.IsFile()) return version;
  version.sha256 = HashIn(line);
  version.bytes = CountIn(line, "bytes");
  version.stored_as = PathIfAny(line, "stored_as");
  version.renamed_from = PathIfAny(line, "renamed_from");
  return version;
}

Change ChangeOf(const Json& line) {
  for (const EntryType type : {EntryType::kFile, EntryType::kFolder, EntryType::kLink}) {
    if (line.contains(NameOf(type))) return VersionIn(line, type);
  }
  if (Member(line, "gone").is_string()) return Gone{PathIn(line, "gone")};
  if (line.contains("moved")) return Moved{PathIn(line, "moved"), PathIn(line, "to")};
  if (line.contains("dropped")) return Dropped{GetFileName(line, "dropped")};
  if (line.contains("copy"))
    return Copy{PathIn(line, "copy"), HashIn(line), CountIn(line, "bytes")};
  const Run run = FromJson<Run>(line);
  RequireSound(run.run > 0 && run.run < kStillThere - 1 && run.time_ms >= 0 &&
               run.time_ms < (std::int64_t{1} << 46U));
  return run;
}

}  // namespace

std::string LineOf(const Change& change) {
  return DumpJson(std::visit([](const auto& fact) { return JsonOf(fact); }, change)) + '\n';
}

std::optional<Change> ChangeIn(std::string_view line) {
  try {
    return ChangeOf(ParseJson(line));
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace kept::chores

#include "chores/catalogue/stored_names.h"

#include <climits>
#include <unordered_map>

#include "core/text.h"

namespace kept::chores {
namespace {

bool IsDeviceName(std::string_view name) {
  const std::string stem = FoldCase(name.substr(0, name.find('.')));
  const bool numbered = stem.size() == 4 && stem[3] >= '1' && stem[3] <= '9' &&
                        (stem.starts_with("com") || stem.starts_with("lpt"));
  return numbered || stem == "con" || stem == "prn" || stem == "aux" || stem == "nul";
}

std::string EscapedForWindows(std::string_view name) {
  const bool utf8 = IsUtf8(name);
  std::string escaped;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const auto byte = static_cast<unsigned char>(name[i]);
    const bool awkward = byte < 0x20 || (byte >= 0x80 && !utf8) ||
                         std::string_view(R"("*:<>?\|)").find(name[i]) != std::string_view::npos ||
                         (i + 1 == name.size() && (byte == '.' || byte == ' ')) ||
                         (i == 0 && IsDeviceName(name));
    escaped += awkward ? fmt::format("%{:02X}", byte) : std::string(1, name[i]);
  }
  return escaped;
}

}  // namespace

std::vector<std::string> StoredNames(const std::vector<Entry>& entries, NameRules rules,
                                     bool at_top) {
  const auto as_disk_sees = [&](const std::string& name) {
    return rules.ignores_case ? FoldCase(name) : name;
  };
  std::vector<std::string> names;
  names.reserve(entries.size());
  for (const Entry& entry : entries) {
    names.push_back(rules.like_windows ? EscapedForWindows(entry.name) : entry.name);
  }
  const bool may_clash = rules.ignores_case || rules.like_windows ||
                         (at_top && std::ranges::count(names, kOwnFolder) > 0);
  // A suffixed name can itself clash with another, so go round until none does.
  for (bool renamed = may_clash; std::exchange(renamed, false);) {
    std::unordered_map<std::string, int> uses;
    if (at_top) uses.emplace(kOwnFolder, 1);
    for (const std::string& name : names) ++uses[as_disk_sees(name)];
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (uses[as_disk_sees(names[i])] == 1 && names[i].size() <= NAME_MAX) continue;
      names[i] = WithSuffix(names[i], "~" + Sha256Hex(entries[i].name + names[i]).substr(0, 8));
      renamed = true;
    }
  }
  return names;
}

}  // namespace kept::chores

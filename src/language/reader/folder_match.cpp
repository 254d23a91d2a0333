#include "language/reader/folder_match.h"

#include <filesystem>

#include "language/tokeniser.h"

namespace kept::language {
namespace {

constexpr int kLongestName = 6;

// "Photos", "photo" and "pictures" are all "photo".
std::string Essence(std::string_view name) {
  constexpr auto kSameThing = Names("photo|picture|pic", "document|doc", "video|movie|film");
  const std::string folded = FoldCase(name);
  std::string essence;
  for (std::string_view word : PartsOf(folded)) {
    if (word.size() > 3 && word.ends_with('s')) word.remove_suffix(1);
    for (const std::string_view group : kSameThing) {
      if (IsOneOf(word, group)) word = group.substr(0, group.find('|'));
    }
    if (word != "s") essence += word;
  }
  return essence;
}

std::vector<Folder> Called(const std::vector<Folder>& folders, const Texts& ways) {
  std::vector<Folder> found;
  for (const auto form : {FoldCase, Essence}) {
    for (const Folder& folder : found.empty() ? folders : std::vector<Folder>()) {
      const auto is_its = [&](const std::string& way) { return form(way) == form(folder.name); };
      if (std::ranges::any_of(ways, is_its)) found.push_back(folder);
    }
  }
  return found;
}

std::optional<FolderMatch> FolderAt(const Clause& clause, int at,
                                    const std::vector<Folder>& folders) {
  const Token& token = clause[at];
  if (token.word == "#path" || (token.word == "#quote" && token.address.starts_with('/'))) {
    const std::string trimmed = token.address.substr(0, token.address.find_last_not_of('/') + 1);
    return FolderMatch{
        {std::filesystem::path(trimmed).filename(), token.address, false, true}, at, at + 1};
  }
  for (int end = std::min(clause.size(), at + kLongestName); end > at; --end) {
    // "Backup" is the verb, unless it is where to.
    if (end == at + 1 && clause.Is(at, "@backup|@tidy|@copy") > 0 &&
        !clause.Follows(at, "to|onto|into|on|my"))
      continue;
    if (clause.IsTaken(end - 1) || token.is_ruled_out) continue;
    Texts ways = {clause.Typed(at, end)};
    if (end == at + 1) ways.push_back(token.address.empty() ? token.word : token.address);
    const std::vector<Folder> found = Called(folders, ways);
    if (found.empty()) continue;
    FolderMatch match{found.front(), at, end};
    for (const Folder& folder : found.size() > 1 ? found : std::vector<Folder>())
      match.rivals.push_back(folder.path);
    return match;
  }
  return std::nullopt;
}

}  // namespace

std::vector<FolderMatch> TakeFolders(Clause& clause, int from) {
  const Setting& setting = clause.setting;
  const std::vector<Folder> inner =
      setting.inner_folders ? setting.inner_folders() : std::vector<Folder>();
  std::vector<FolderMatch> matches;
  for (int at = from; at < clause.size(); ++at) {
    if (clause.IsTaken(at)) continue;
    auto match = FolderAt(clause, at, setting.folders);
    if (const auto within = FolderAt(clause, at, inner);
        within && (!match || within->end > match->end)) {
      const bool is_a_plain_word =
          within->end == at + 1 && clause.Is(at, "@small|files|folder|all|up|back|it") > 0;
      if (!is_a_plain_word) match = within;
    }
    if (!match) continue;
    clause.Take(match->begin, match->end);
    at = match->end - 1;
    matches.push_back(std::move(*match));
  }
  return matches;
}

}  // namespace kept::language

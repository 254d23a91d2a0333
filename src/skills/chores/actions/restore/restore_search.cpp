#include "chores/actions/restore/restore_search.h"

#include <set>

#include "chores/catalogue/copies.h"
#include "chores/catalogue/history.h"

namespace kept::chores {
namespace {

constexpr int kWholeName = 5;
constexpr std::size_t kMostWeighed = 2500;

bool HasEveryWord(const std::string& text, const Texts& words) {
  return !words.empty() && std::ranges::all_of(words, [&](const std::string& word) {
    return text.find(word) != std::string::npos;
  });
}

// In "the birthday photo", the last word says what it is, not what it is called.
Meant KindOfWord(const std::string& word) {
  static const Texts kFiles = {"photo", "picture", "pic",  "video",     "file",       "document",
                               "doc",   "song",    "scan", "recording", "spreadsheet"};
  if (Contains({"folder", "directory", "album"}, word)) return Meant::kFolder;
  if (Contains(kFiles, word)) return Meant::kFile;
  const bool is_plural = word.ends_with('s') && Contains(kFiles, word.substr(0, word.size() - 1));
  return is_plural ? Meant::kFolder : Meant::kEither;
}

// All that may be a folder's name, in "the whole Old Photos folder".
Texts NamingWords(const std::string& folded) {
  Texts words = Split(folded, ' ');
  std::erase_if(words, [](const std::string& word) {
    return Contains({"folder", "directory", "album", "whole", "entire", "the", "my", "our"}, word);
  });
  return words;
}

Texts TellingWords(const std::string& folded) {
  const Texts naming = NamingWords(folded);
  Texts words = naming;
  std::erase_if(words, [](const std::string& word) {
    return KindOfWord(word) != Meant::kEither || word == "old";
  });
  // "The Videos folder" is called just that.
  return words.empty() && naming != Split(folded, ' ') ? naming : words;
}

std::optional<FileStatus> PresentIn(int source, std::string_view path) {
  try {
    return source < 0 ? std::nullopt : StatusBelow(source, WithoutSlash(path));
  } catch (const SystemError&) {
    return std::nullopt;
  }
}

// With a name and a date, the file as it was on that day; with a date alone, a version last
// modified on it. `older` passes over the version that the person has, or last had.
std::optional<Version> ChooseVersion(const Index& index, const std::string& path,
                                     const RestoreQuery& query,
                                     const std::optional<FileStatus>& present) {
  std::vector<Version> versions = VersionsOf(index, path);
  std::erase_if(versions, [&](const Version& version) {
    return !version.IsFile() || version.since > query.run.value_or(kStillThere);
  });
  // Under the name that it had then, which by default is its last.
  if (versions.empty() ||
      (versions.front().was_renamed && versions.front().until <= query.run.value_or(kStillThere)))
    return std::nullopt;
  const Version newest = versions.front();
  if (query.older && (!present || (present->st_size == newest.bytes &&
                                   ModifiedNs(*present) == newest.modified_ns)))
    std::erase_if(versions,
                  [&](const Version& version) { return version.sha256 == newest.sha256; });
  for (Version& version : versions) {
    // It has been thinned out.
    if ((query.older || query.date || query.run) && PlacesOf(index, version.sha256).empty())
      continue;

    const Date modified = query.zone.DateOf(MinuteOf(FromNs(version.modified_ns)));
    version.path = newest.path;
    if (!query.date || modified == query.date || (!query.name.empty() && modified < query.date))
      return std::move(version);
  }
  return std::nullopt;
}

// The index finds one word in a name, and `weigh` does the rest.
std::vector<Match> BestMatches(
    const Index& index, Search search, const RestoreQuery& query,
    const std::function<std::optional<Match>(const std::string&)>& weigh) {
  const std::string last_part = Searchable(SplitPath(query.name).second);
  Texts words = TellingWords(last_part);
  if (words.empty()) words = {last_part};
  std::ranges::stable_sort(words, std::greater(), &std::string::size);
  words.resize(std::min<std::size_t>(words.size(), 2));
  std::vector<Match> best;
  std::set<std::string> weighed;
  const auto consider = [&](const std::string& path) {
    const bool is_candidate = path.starts_with(query.within) && MatchQuality(path, query.name) > 0;
    const auto match = is_candidate && weighed.insert(path).second ? weigh(path) : std::nullopt;
    if (match && !best.empty() && match->Rank() > best.front().Rank()) best.clear();
    if (match && (best.empty() || match->Rank() == best.front().Rank())) best.push_back(*match);
    return weighed.size() < kMostWeighed;
  };
  for (const std::string& word : words) {
    search.word = word;
    ForEachMatch(index, search, consider);
    if (!best.empty()) break;
  }
  std::ranges::sort(best, {}, [](const Match& match) { return match.version.path; });
  return best;
}

}  // namespace

std::tuple<int, bool, int> Match::Rank() const {
  return {quality >= kWholeName ? quality : 0, is_missing, quality};
}

int MatchQuality(std::string_view path, const std::string& name) {
  if (name.empty()) return 1;
  if (path.ends_with('/')) path.remove_suffix(1);
  if (path == name) return kWholeName + 1;
  const std::string wanted = Searchable(name);
  const std::string folded = Searchable(path);
  const std::string own = SplitPath(folded).second;
  if (folded == wanted || own == wanted || wanted.ends_with("/" + folded)) return kWholeName;
  const Texts telling = TellingWords(wanted);
  const std::string stem = SplitExtension(own).first;
  const bool is_of_a_folder = KindMeant(name) == Meant::kFolder;
  if (is_of_a_folder && !telling.empty() && NamingWords(own) == NamingWords(wanted))
    return kWholeName;
  if (stem == wanted || (is_of_a_folder && Split(own, ' ') == telling)) return 4;
  if (HasEveryWord(own, Split(wanted, ' '))) return 3;
  if (HasEveryWord(own, telling)) return 2;
  return HasEveryWord(folded, telling) ? 1 : 0;
}

Meant KindMeant(const std::string& name) {
  const Texts words = Split(Searchable(name), ' ');
  if (words.empty()) return Meant::kEither;
  return words.front() == "folder" ? Meant::kFolder : KindOfWord(words.back());
}

std::vector<Match> FindFiles(const Index& index, int source, const RestoreQuery& query) {
  Search search;
  if (query.date && query.name.empty()) {
    const auto at = [&](Date day) {
      return std::clamp<std::int64_t>(ToMillis(InstantOf(query.zone.At(day, 0))), -9e12, 9e12) *
             1'000'000;
    };
    search.modified_from_ns = at(*query.date);
    search.modified_until_ns = at(*query.date + std::chrono::days(1));
  }
  return BestMatches(index, search, query, [&](const std::string& path) -> std::optional<Match> {
    const auto present = PresentIn(source, path);
    const auto version = ChooseVersion(index, path, query, present);
    if (!version) return std::nullopt;
    return Match{*version, MatchQuality(path, query.name), !present};
  });
}

std::vector<Match> FindFolders(const Index& index, int source, const RestoreQuery& query) {
  if (query.name.empty()) return {};
  std::vector<Match> found =
      BestMatches(index, {.type = EntryType::kFolder}, query,
                  [&](const std::string& path) -> std::optional<Match> {
                    const std::vector<Version> versions = VersionsOf(index, path);
                    if (versions.empty()) return std::nullopt;
                    // One whose files have all been moved elsewhere has lost nothing.
                    const bool was_emptied =
                        versions.front().until < kStillThere && LastLossIn(index, path, false) == 0;
                    return Match{versions.front(), MatchQuality(path, query.name),
                                 !PresentIn(source, path) && !was_emptied};
                  });
  // A folder brings those inside it along.
  const auto inner = std::ranges::unique(found, [](const Match& outer, const Match& other) {
    return other.version.path.starts_with(outer.version.path);
  });
  found.erase(inner.begin(), inner.end());
  return found;
}

}  // namespace kept::chores

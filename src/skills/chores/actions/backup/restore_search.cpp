#include "chores/actions/backup/restore_search.h"

#include "chores/files/tree.h"
#include "core/text.h"

namespace kept::chores {
namespace {

bool HasEveryWord(const std::string& text, const std::vector<std::string>& words) {
  return !words.empty() && std::ranges::all_of(words, [&](const std::string& word) {
    return text.find(word) != std::string::npos;
  });
}

// In "the birthday photo", the last word says what it is, not what it is called.
bool SaysWhatItIs(const std::string& word) {
  constexpr std::array kWords = {"photo",  "photos", "picture",   "pictures",   "pic", "video",
                                 "videos", "file",   "files",     "document",   "doc", "song",
                                 "folder", "scan",   "recording", "spreadsheet"};
  return std::ranges::find(kWords, word) != kWords.end();
}

}  // namespace

int MatchQuality(std::string_view path, const RestoreQuery& query) {
  if (query.name.empty()) return 1;
  if (path == query.name) return kWholeName + 1;
  const std::string wanted = FoldCase(query.name);
  const std::string folded = FoldCase(path);
  const std::string name = SplitPath(folded).second;
  if (folded == wanted || name == wanted || wanted.ends_with("/" + folded)) return kWholeName;
  if (SplitExtension(name).first == wanted) return 4;
  std::vector<std::string> words = Split(wanted, ' ');
  if (HasEveryWord(name, words)) return 3;
  std::erase_if(words, SaysWhatItIs);
  if (HasEveryWord(name, words)) return 2;
  return HasEveryWord(folded, words) ? 1 : 0;
}

std::optional<KnownCopy> ChooseVersion(std::vector<KnownCopy> versions, const RestoreQuery& query,
                                       const std::optional<PresentFile>& present) {
  std::ranges::sort(versions, std::greater(), &KnownCopy::backed_up_at);
  if (query.older && !versions.empty()) {
    const KnownCopy& newest = versions.front();
    if (!present ||
        (present->bytes == newest.bytes && present->modified_ns == newest.modified_ns)) {
      versions.erase(versions.begin());
    }
  }
  for (KnownCopy& version : versions) {
    const std::string modified =
        FormatDate(query.zone.DateOf(MinuteOf(FromNs(version.modified_ns))));
    if (query.date.empty() || modified == query.date ||
        (!query.name.empty() && modified < query.date)) {
      return std::move(version);
    }
  }
  return std::nullopt;
}

}  // namespace kept::chores

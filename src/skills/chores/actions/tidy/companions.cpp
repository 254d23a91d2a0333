#include "chores/actions/tidy/companions.h"

#include <map>

#include "core/text.h"

namespace kept::chores {
namespace {

bool IsSidecar(const std::string& extension) {
  static const Texts kSidecars = {".aae", ".xmp", ".pp3", ".dop", ".thm", ".lrv", ".srt", ".sub",
                                  ".idx", ".vtt", ".ass", ".ssa", ".nfo", ".cue", ".lrc"};
  return Contains(kSidecars, extension);
}

// An iPhone names the edits of IMG_4410 as IMG_E4410 and IMG_O4410.
std::string StemKey(std::string stem) {
  if (stem.starts_with("img_e") || stem.starts_with("img_o")) stem.erase(4, 1);
  return stem;
}

}  // namespace

std::vector<std::vector<const TopEntry*>> WithCompanions(
    const std::vector<const TopEntry*>& files) {
  std::vector<std::vector<const TopEntry*>> groups;
  std::map<std::string, std::size_t> pictures;
  std::map<std::string, std::size_t> others;
  // Pictures first, then films and sound, and then what belongs to either.
  for (int turn = 0; turn < 3; ++turn) {
    for (const TopEntry* file : files) {
      const auto [stem, extension] = SplitExtension(FoldCase(file->name));
      const std::string_view kind = KindOfFile(file->name);
      if (turn != (kind == "Images" ? 0 : IsSidecar(extension) ? 2 : 1)) continue;
      std::optional<std::size_t> group;
      const auto join = [&](const std::map<std::string, std::size_t>& leaders,
                            const std::string& key) {
        if (const auto found = leaders.find(key); !group && found != leaders.end())
          group = found->second;
      };
      if (turn == 0 || extension == ".mov") join(pictures, StemKey(stem));
      // "film.en.srt" and "IMG_1.CR2.xmp" have more before their extension.
      for (std::string key = stem; turn == 2 && !group; key.resize(key.rfind('.'))) {
        join(others, key);
        join(pictures, StemKey(key));
        if (key.find('.') == std::string::npos) break;
      }
      if (!group) {
        group = groups.size();
        groups.emplace_back();
        if (turn == 0) pictures.emplace(StemKey(stem), *group);
        if (kind == "Videos" || kind == "Audio") others.emplace(stem, *group);
      }
      groups[*group].push_back(file);
    }
  }
  std::ranges::sort(groups, {}, [](const auto& group) { return group.front(); });
  return groups;
}

}  // namespace kept::chores

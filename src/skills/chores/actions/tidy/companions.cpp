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

// Pictures first, then films and sound, and then what belongs to either.
int TurnOf(std::string_view kind, const std::string& extension) {
  return kind == "Images" ? 0 : IsSidecar(extension) ? 2 : 1;
}

// The group that each picture, and each film or recording, leads.
struct Leaders {
  std::map<std::string, std::size_t> pictures;
  std::map<std::string, std::size_t> others;

  std::optional<std::size_t> OfPicture(const std::string& stem) const {
    const auto found = pictures.find(StemKey(stem));
    return found == pictures.end() ? std::nullopt : std::optional(found->second);
  }

  // "film.en.srt" and "IMG_1.CR2.xmp" have more before their extension.
  std::optional<std::size_t> OfSidecar(std::string stem) const {
    for (;; stem.resize(stem.rfind('.'))) {
      if (const auto found = others.find(stem); found != others.end()) return found->second;
      if (const auto group = OfPicture(stem)) return group;
      if (stem.find('.') == std::string::npos) return std::nullopt;
    }
  }
};

}  // namespace

std::vector<std::vector<const TopEntry*>> WithCompanions(
    const std::vector<const TopEntry*>& files) {
  std::vector<std::vector<const TopEntry*>> groups;
  Leaders leaders;

  for (int turn = 0; turn < 3; ++turn) {
    for (const TopEntry* file : files) {
      const auto [stem, extension] = SplitExtension(FoldCase(file->name));
      const std::string_view kind = KindOfFile(file->name);
      if (turn != TurnOf(kind, extension)) continue;
      std::optional<std::size_t> group;
      if (turn == 0 || extension == ".mov") group = leaders.OfPicture(stem);
      if (turn == 2) group = leaders.OfSidecar(stem);
      if (!group) {
        group = groups.size();
        groups.emplace_back();
        if (turn == 0) leaders.pictures.emplace(StemKey(stem), *group);
        if (kind == "Videos" || kind == "Audio") leaders.others.emplace(stem, *group);
      }
      groups[*group].push_back(file);
    }
  }
  std::ranges::sort(groups, {}, [](const auto& group) { return group.front(); });
  return groups;
}

}  // namespace kept::chores

#include "chores/actions/tidy/tidy_plan.h"

#include <climits>
#include <map>
#include <set>

#include "chores/actions/tidy/companions.h"
#include "core/text.h"

namespace kept::chores {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 6> kKinds = {{
    {"Documents",
     " pdf doc docx odt rtf txt md pages tex epub mobi xls xlsx ods csv tsv numbers ppt pptx odp "
     "key html htm ics eml "},
    {"Images",
     " jpg jpeg png gif webp heic heif avif bmp tif tiff svg raw cr2 cr3 nef arw dng raf orf rw2 "
     "psd "},
    {"Audio", " mp3 wav flac ogg oga opus m4a aac aif aiff wma mid midi "},
    {"Videos", " mp4 mov mkv avi webm m4v wmv mpg mpeg 3gp mts "},
    {"Archives", " zip tar gz tgz bz2 xz zst 7z rar "},
    {"Installers", " deb rpm appimage flatpak snap exe msi dmg pkg apk iso "},
}};

constexpr std::array<std::string_view, 5> kUnfinishedEndings = {".part", ".partial", ".crdownload",
                                                                ".download", ".tmp"};

std::string FolderFor(const TopEntry& file, TidyBy by, TimeZone zone) {
  if (by == TidyBy::kDate)
    return FormatDate(file.taken.value_or(zone.DateOf(MinuteOf(FromNs(file.modified_ns)))))
        .substr(0, 7);
  return std::string(KindOfFile(file.name));
}

class Tidier {
 public:
  Tidier(const std::vector<TopEntry>& entries, const ListSubfolder& list) : list_(list) {
    for (const TopEntry& entry : entries) top_.emplace(FoldCase(entry.name), &entry);
  }

  bool IsToBeMoved(const TopEntry& entry) {
    if (entry.type == EntryType::kFolder) return false;
    const std::string reason = WhyLeftAlone(entry);
    if (!reason.empty()) plan_.left_alone.push_back({entry.name, reason});
    return reason.empty();
  }

  // Where one's name is taken, all get the same number, so that they still go by one name.
  void Place(const std::vector<const TopEntry*>& group, TidyBy by, TimeZone zone) {
    Target& target = TargetFor(FolderFor(*group.front(), by, zone));
    const std::size_t stem = SplitExtension(group.front()->name).first.size();
    const auto numbered = [&](const TopEntry* file, int n) {
      if (n == 1) return file->name;
      const std::string number = fmt::format(" ({})", n);
      const bool has_the_stem = file->name.size() + number.size() <= NAME_MAX &&
                                file->name.size() > stem && file->name[stem] == '.';
      return has_the_stem ? std::string(file->name).insert(stem, number)
                          : WithSuffix(file->name, number);
    };
    int shared = 1;
    while (std::ranges::any_of(group, [&](const TopEntry* file) {
      return target.taken.contains(FoldCase(numbered(file, shared)));
    }))
      ++shared;
    for (const TopEntry* file : group) {
      int n = shared;
      while (!target.taken.insert(FoldCase(numbered(file, n))).second) ++n;
      plan_.moves.push_back(
          {file->name, target.name + "/" + numbered(file, n), file->bytes, file->modified_ns});
    }
  }

  TidyPlan Take() { return std::move(plan_); }

 private:
  struct Target {
    std::string name;
    std::set<std::string> taken;
  };

  std::string WhyLeftAlone(const TopEntry& entry) const {
    if (entry.type != EntryType::kFile) return "it is a link or a special file";
    if (entry.name.starts_with('.')) return "it is hidden";
    const std::string folded = FoldCase(entry.name);
    for (const std::string_view ending : kUnfinishedEndings) {
      // Some browsers hold the final name with an empty file while they download.
      if (folded.ends_with(ending) || top_.contains(folded + std::string(ending))) {
        return "it is still downloading";
      }
    }
    return {};
  }

  Target& TargetFor(const std::string& wanted) {
    const auto [slot, is_new] = targets_.try_emplace(wanted);
    Target& target = slot->second;
    for (int n = 1; is_new && target.name.empty(); ++n) {
      const std::string name = n == 1 ? wanted : fmt::format("{} ({})", wanted, n);
      const auto [first, last] = top_.equal_range(FoldCase(name));
      if (first == last) {
        target.name = name;
        plan_.new_folders.push_back(name);
      }
      for (auto namesake = first; namesake != last && target.name.empty(); ++namesake) {
        const TopEntry& entry = *namesake->second;
        const auto inside = entry.type == EntryType::kFolder ? list_(entry.name) : std::nullopt;
        if (!inside) continue;
        target.name = entry.name;
        for (const std::string& existing : *inside) target.taken.insert(FoldCase(existing));
      }
    }
    return target;
  }

  const ListSubfolder& list_;
  std::multimap<std::string, const TopEntry*> top_;
  std::map<std::string, Target> targets_;
  TidyPlan plan_;
};

}  // namespace

std::string_view KindOfFile(const std::string& name) {
  const std::size_t dot = name.rfind('.');
  const std::string extension = dot == std::string::npos ? "" : FoldCase(name.substr(dot + 1));
  for (const auto& [folder, extensions] : kKinds) {
    if (extension.find(' ') == std::string::npos &&
        extensions.find(" " + extension + " ") != std::string_view::npos) {
      return folder;
    }
  }
  return kOtherFiles;
}

TidyPlan PlanTidy(const std::vector<TopEntry>& entries, TidyBy by, TimeZone zone,
                  const ListSubfolder& list) {
  Tidier tidier(entries, list);
  std::vector<const TopEntry*> loose;
  for (const TopEntry& entry : entries) {
    if (tidier.IsToBeMoved(entry)) loose.push_back(&entry);
  }
  for (const auto& group : WithCompanions(loose)) tidier.Place(group, by, zone);
  return tidier.Take();
}

}  // namespace kept::chores

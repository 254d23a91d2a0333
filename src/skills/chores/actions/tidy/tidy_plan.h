#pragma once

// Where each loose file of a folder should go. Pure.

#include <functional>
#include <optional>

#include "chores/files/tree.h"
#include "core/time_zone.h"

namespace kept::chores {

enum class TidyBy { kKind, kDate };
constexpr auto NamesOf(TidyBy) { return Names("kind", "date"); }

// Size and time say whether a file is still the one that was previewed, wherever it has been moved.
struct Move {
  std::string from;
  std::string to;
  std::int64_t bytes = 0;
  std::int64_t modified_ns = 0;
};

struct TopEntry {
  std::string name;
  EntryType type = EntryType::kFile;
  std::int64_t bytes = 0;
  std::int64_t modified_ns = 0;
  std::optional<Date> taken;  // where a photo or a film says
};

struct LeftAlone {
  std::string name;
  std::string reason;
};

struct TidyPlan {
  std::vector<Move> moves;
  std::vector<LeftAlone> left_alone;
  std::vector<std::string> new_folders;
};

inline constexpr std::string_view kOtherFiles = "Other";

// "Documents", "Images" and so on, by its extension.
std::string_view KindOfFile(const std::string& name);

// The names inside one of the folder's subfolders; nothing when files cannot be moved into it.
using ListSubfolder = std::function<std::optional<std::vector<std::string>>(const std::string&)>;

// Companions stay together. No two files get one name, even on a disk that ignores case, and no
// name that exists is reused.
TidyPlan PlanTidy(const std::vector<TopEntry>& entries, TidyBy by, TimeZone zone,
                  const ListSubfolder& list);

}  // namespace kept::chores

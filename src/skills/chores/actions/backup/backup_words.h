#pragma once

#include "chores/actions/backup/tally.h"

namespace kept::chores {

struct BackupSetting {
  std::string name;  // what the household calls the source
  bool is_on_same_device = false;
  std::string kept_apart_in;  // where the destination was another folder's
  std::optional<std::int64_t> days_of_room;
};

// Its ending, words, evidence and manifests.
Outcome OutcomeOf(const BackupReport& report, const BackupSetting& setting);

// "Photos has 40 files changed and 3 gone, all at once."
std::string AlarmWords(const std::string& name, const Losses& losses);
// Nothing while there is room for more than a month.
std::optional<std::string> RoomWords(const std::string& disk, std::optional<std::int64_t> days);

}  // namespace kept::chores

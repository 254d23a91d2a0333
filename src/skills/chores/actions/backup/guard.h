#pragma once

// Ransomware, a failing disk or a slip of the hand must not displace the good copies unasked.

#include "chores/actions/backup/survey.h"

namespace kept::chores {

struct Losses {
  std::int64_t changed = 0;
  std::int64_t emptied = 0;  // of those
  std::int64_t gone = 0;

  std::int64_t Total() const { return changed + gone; }
  // "40 files changed and 3 gone".
  std::string Words() const;
};

// Whether that is too many at once for a folder that held `files_before`. Pure.
bool IsAlarming(const Losses& losses, std::int64_t files_before);

// If it is, beyond the number that an adult has accepted, marks those errands as held and says how
// many they are.
std::optional<Losses> HoldIfAlarming(Disk& disk, int source, const Index& index, Errands& errands,
                                     std::int64_t files_before, std::int64_t accepted,
                                     const Work& work);

}  // namespace kept::chores

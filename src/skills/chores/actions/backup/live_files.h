#pragma once

#include "chores/chore.h"

namespace kept::chores {

struct BackupEnds {
  std::string source;
  std::string destination;
  Reach reach;
};

// A backup moves aside whatever differs in its destination, which is harmless only among copies.
// So a first backup into a folder of originals is refused, and one into a folder of the household's
// own files needs approval if any names clash.
void GuardLiveFiles(const Workshop& shop, const std::string& household, const BackupEnds& ends,
                    Draft& draft);

}  // namespace kept::chores

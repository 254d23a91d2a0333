#pragma once

#include "language/reader/clause.h"

namespace kept::language {

struct FolderMatch {
  Folder folder;  // a typed path is taken as it stands
  int begin = 0;
  int end = 0;
  Texts rivals;  // paths, where several have that name
};

// Each folder that the clause names from `from` on, in order. Takes their words.
std::vector<FolderMatch> TakeFolders(Clause& clause, int from);

}  // namespace kept::language

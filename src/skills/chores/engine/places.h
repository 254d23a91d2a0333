#pragma once

// Which folder, disk or site some words mean. Each throws Error when they name none, or several.

#include "chores/engine/rule_planner.h"
#include "language/patterns.h"

namespace kept::chores {

using language::Phrase;
using language::Word;

// One folder, or several joined by "and". A typed path is taken as it stands.
std::vector<Folder> FoldersNamed(Phrase words, const Surroundings& around);
// Whether they name a granted folder itself.
bool IsFolder(Phrase words, const Surroundings& around);

// A folder to back up into: by its name, or as "the external drive".
Folder BackupFolderNamed(Phrase words, const Surroundings& around);

// Where the files of `source` land: where they did last time, or else in a folder of its name
// on the backup disk. `chosen` narrows both.
std::string DestinationFor(const Folder& source, const std::optional<Folder>& chosen,
                           const Surroundings& around);

std::vector<Folder> EveryFolderOfFiles(const Surroundings& around);
// What "run the backup" means: all that was backed up before, or else every folder of files.
std::vector<Folder> UsualSources(const Surroundings& around);

// The folder whose disk is meant; nothing for the computer's own.
std::optional<Folder> DiskNamed(Phrase words, const Surroundings& around);

std::string UrlNamed(Phrase words);

std::vector<PlannedStep> BackupsOf(const std::vector<Folder>& sources,
                                   const std::optional<Folder>& chosen, const Surroundings& around);
// Of the file that the words name, which may end in a date.
PlannedStep RestoreOf(Phrase words, bool older, const Surroundings& around);

}  // namespace kept::chores

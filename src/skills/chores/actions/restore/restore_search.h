#pragma once

// Which backed-up files, versions and folders a person's words mean.

#include "chores/catalogue/index.h"
#include "core/time_zone.h"

namespace kept::chores {

struct RestoreQuery {
  std::string name;    // words of the file's name or path; may be empty when there is a date
  std::string within;  // a folder of the backup, with its slash
  std::optional<Date> date;
  std::optional<RunNumber> run;  // the backup as it stood then
  bool older = false;
  TimeZone zone;
};

struct Match {
  Version version;
  int quality = 0;
  bool is_missing = false;

  // Short of its whole name, the one that is meant is more likely one that has gone.
  std::tuple<int, bool, int> Rank() const;
};

// Higher is better; 0 is no match. Pure.
int MatchQuality(std::string_view path, const std::string& name);
// "The wedding folder" and "the wedding photos" are of a folder, and "the wedding photo" of a file.
enum class Meant { kEither, kFile, kFolder };
Meant KindMeant(const std::string& name);

// `source` is the folder as it is now, or -1 if it has gone. Only the best are given, and a search
// ends once it has weighed a few thousand.
std::vector<Match> FindFiles(const Index& index, int source, const RestoreQuery& query);
std::vector<Match> FindFolders(const Index& index, int source, const RestoreQuery& query);

}  // namespace kept::chores

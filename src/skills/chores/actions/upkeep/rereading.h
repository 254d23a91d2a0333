#pragma once

// Reading a disk's copies again, to see that they are what its catalogue says.

#include "chores/catalogue/catalogue.h"
#include "chores/files/problems.h"

namespace kept::chores {

struct CheckScope {
  std::string receipt_id;  // that will tell of it
  // With neither of these, every copy that any restore could need.
  std::optional<RunNumber> run;
  std::optional<Manifest> listed_in;  // the entries of a receipt from 0.1.0
  // A big backup is read a part at a time, those copies first that were read longest ago. The rest
  // are only seen to be there. This is the least that is read; it is also at least a quarter.
  std::int64_t least_bytes = 50'000'000'000;

  bool IsEverything() const { return !run && !listed_in; }
};

struct CheckCounts {
  std::int64_t files = 0;
  std::int64_t reread = 0;
  std::int64_t intact = 0;  // of those read
  std::int64_t damaged = 0;
  std::int64_t missing = 0;
  std::int64_t older_versions = 0;  // among the files
  std::int64_t percent_read = 0;
  std::optional<std::string> rest_read_since;
  std::int64_t device_bytes_read = 0;
};
BOOST_DESCRIBE_STRUCT(CheckCounts, (),
                      (files, reread, intact, damaged, missing, older_versions, percent_read,
                       rest_read_since, device_bytes_read))

struct Reread {
  CheckCounts counts;
  Problems problems;
  std::optional<Manifest> list;  // of them all
};

// What it finds is noted in the index, even if it is stopped.
Reread RereadCopies(const Workshop& shop, const std::string& household, Catalogue& catalogue,
                    const CheckScope& scope, const Work& work);

}  // namespace kept::chores

#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string>

#include "core/changes.h"
#include "store/database.h"

namespace kept {

// The modules that each household has switched offline. Safe to share between threads.
class Switches {
 public:
  Switches(Database& database, OnChange on_change);

  // It is asked at every call, so it answers from memory.
  bool IsOffline(const std::string& household, std::string_view module) const;
  void SetOffline(const std::string& household, const std::string& module, bool offline);

 private:
  Database& database_;
  OnChange on_change_;
  mutable std::mutex mutex_;
  std::map<std::string, std::set<std::string, std::less<>>> offline_;
};

}  // namespace kept

#pragma once

#include <string>

#include "core/changes.h"
#include "core/text.h"
#include "store/database.h"

namespace kept {

// The modules that each household has switched offline. Safe to share between threads.
class Switches {
 public:
  Switches(Database& database, OnChange on_change)
      : database_(database), on_change_(std::move(on_change)) {}

  bool IsOffline(const std::string& household, std::string_view module) const;
  void SetOffline(const std::string& household, const std::string& module, bool offline);

 private:
  Texts Offline(const std::string& household) const;

  Database& database_;
  OnChange on_change_;
};

}  // namespace kept

#pragma once

#include <optional>
#include <vector>

#include "core/changes.h"
#include "household/records.h"
#include "store/database.h"

namespace kept {

// The people and shared screens of each household. Safe to share between threads.
class Members {
 public:
  // On first use, gives the home its owner and the demo its two invented adults.
  Members(Database& database, OnChange on_change);

  std::vector<HouseholdMember> List(const std::string& household) const;
  // By id or name; the owner when `who` is empty. Throws Error(kNotFound).
  HouseholdMember Find(const std::string& household, const std::optional<std::string>& who) const;

  void Add(const std::string& household, const std::string& name, Role role);
  void Rename(const std::string& household, const std::string& who, const std::string& name);
  // Their tokens and sign-ins stop working. The owner cannot be removed.
  void Remove(const std::string& household, const std::string& who);

  // Whoever can open the data folder is the owner, with every scope.
  Caller OwnersShell(std::string_view household) const;

 private:
  void Save(const std::string& household, HouseholdMember member);

  Database& database_;
  OnChange on_change_;
};

// `name` without surrounding space. Throws Error(kInvalid) when it is blank or too long.
std::string CleanName(std::string_view name);

}  // namespace kept

#pragma once

#include "core/changes.h"
#include "household/household.h"
#include "store/database.h"

namespace kept {

// Adds, changes and removes a household's people. Each call joins the caller's transaction, and
// throws Error. Safe to share between threads.
class Members {
 public:
  Members(Database& database, OnChange on_change)
      : database_(database), on_change_(std::move(on_change)) {}

  People List(const std::string& household) const;
  // Someone who can sign in, by id or name; the owner when `who` is empty.
  Person Find(const std::string& household, const std::optional<std::string>& who) const;

  // Gives their id. A helper of that name becomes the member, and keeps their address.
  std::string Add(const std::string& household, Person person);
  void Update(const std::string& household, std::string_view who,
              const std::function<void(Person&)>& change);
  // Stores them together, so that two may swap names. One without an id is new.
  void Save(const std::string& household, std::vector<Person> people);
  // Their addresses, tokens and sign-ins go, and nobody inherits their id. The owner stays.
  void Remove(const std::string& household, std::string_view who);

 private:
  Database& database_;
  OnChange on_change_;
};

// Whoever can open the data folder is the owner, with every scope.
Caller OwnersShell(const Household& household);

// `name` without surrounding space. Throws Error(kInvalid) when it is blank or too long.
std::string CleanName(std::string_view name);

}  // namespace kept

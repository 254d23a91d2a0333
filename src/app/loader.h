#pragma once

#include "agenda/agenda.h"
#include "app/household_file.h"
#include "departure/weeks.h"
#include "household/members.h"

namespace kept {

// Sets a household up from its file.
class Loader {
 public:
  Loader(Database& database, Households& households, Members& members, Folders& folders,
         connectors::Services& services, Agenda& agenda, departure::Weeks& weeks)
      : database_(database),
        households_(households),
        members_(members),
        folders_(folders),
        services_(services),
        agenda_(agenda),
        weeks_(weeks) {}

  // All of it or, with an Error, none. Its calendars are read as of `now`, which is a time on its
  // own clock such as 2027-01-12T07:22.
  void Load(const std::string& household_id, const HouseholdFile& file,
            const std::optional<std::string>& now = {});
  // Only its zone, locale and cars and, unless the household has saved some, its routines.
  void LoadSettings(const std::string& household_id, const HouseholdFile& file);

 private:
  void RequireEmpty(const Household& household) const;

  Database& database_;
  Households& households_;
  Members& members_;
  Folders& folders_;
  connectors::Services& services_;
  Agenda& agenda_;
  departure::Weeks& weeks_;
};

// The household with its clock at what --now says, if anything. Throws Error(kInvalid).
Household AsOf(Household household, const std::optional<std::string>& now);

}  // namespace kept

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/enum_names.h"
#include "core/field.h"

namespace kept::connectors {

enum class Kind {
  kCalDav,
  kIcsFeed,
  kIcsFile,
  kSmtp,
  kImap,
  kNtfy,
  kHomeAssistant,
  kTomTom,
  kAeroApi,
  k17Track,
  kSimulated
};
constexpr auto NamesOf(Kind) {
  return Names("caldav", "ics_feed", "ics_file", "smtp", "imap", "ntfy", "home_assistant", "tomtom",
               "aeroapi", "17track", "simulated");
}

constexpr bool IsCalendar(Kind kind) { return kind <= Kind::kIcsFile || kind == Kind::kSimulated; }
constexpr bool IsWritableCalendar(Kind kind) {
  return kind == Kind::kCalDav || kind == Kind::kSimulated;
}

// What it takes to reach one outside service. It holds secrets, so no tool ever returns it.
struct Account {
  Defaulted<std::string, "Empty for a new one.", 0, 100> id;
  Field<Kind, "The service."> kind;
  Defaulted<std::string, "What the household calls it.", 0, 80> name;
  Defaulted<std::string, "Its address. A feed's is a secret.", 0, 4096> url;
  Defaulted<std::string, "The login.", 0, 320> user;
  Defaulted<std::string, "A password, token or key.", 0, 4096> secret;
  Defaulted<std::string, "The sender's mail address.", 0, 320> from;
  Defaulted<std::string, "The chosen CalDAV collection.", 0, 4096> calendar;
  Defaulted<std::vector<std::string>, "Whose events these are, when they name nobody.", 0, 20>
      people;
};
BOOST_DESCRIBE_STRUCT(Account, (), (id, kind, name, url, user, secret, from, calendar, people))

// The account with stray space removed and defaults filled in. Throws Error(kInvalid).
Account Tidied(Account account);

}  // namespace kept::connectors

#include "connectors/trial.h"

#include <algorithm>

#include "connectors/calendar.h"
#include "connectors/messenger.h"
#include "connectors/tracking.h"

namespace kept::connectors {

std::string TryService(const Account& account, const std::stop_token& stop) {
  switch (*account.kind) {
    case Kind::kSmtp:
      CheckSmtp(account, stop);
      return "The mail server let Kept in. Nothing was sent; a contact's Test sends a message.";
    case Kind::kImap:
      CheckImap(account, stop);
      return "Kept can open the inbox, and so read replies.";
    case Kind::kNtfy:
      CheckNtfy(account, stop);
      return "The ntfy server answers. Nothing was sent; a contact's Test sends a message.";
    case Kind::kHomeAssistant:
      CheckHomeAssistant(account, stop);
      return "Home Assistant took the token.";
    case Kind::kTomTom:
      ReadDrivingTime(account, {51.5007, -0.1246}, {51.5055, -0.0754}, stop);
      return "TomTom took the key, and timed a drive across London.";
    case Kind::kAeroApi:
      ReadFlight(account, "BAW1", Clock().Now(), stop);
      return "AeroAPI took the key, and answered for a sample flight.";
    default:
      ReadParcel(account, "RR123456789CN", stop);
      return "17TRACK took the key. No number was registered.";
  }
}

std::string FirstCalendar(const Account& account, const std::stop_token& stop) {
  const std::vector<Collection> found = DiscoverCalendars(account, stop);
  const auto writable = std::ranges::find(found, true, &Collection::writable);
  return (writable != found.end() ? *writable : found.front()).url;
}

}  // namespace kept::connectors

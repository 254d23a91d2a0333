#pragma once

#include <mutex>

#include "connectors/calendar.h"
#include "connectors/messenger.h"
#include "store/documents.h"

namespace kept::connectors {

enum class Mishap { kNone, kProviderFails, kReadBackFails, kContactDeclines, kContactSilent };
constexpr auto NamesOf(Mishap) {
  return Names("none", "provider_fails", "read_back_fails", "contact_declines", "contact_silent");
}

// The demo household's outside world: a calendar, an outbox and providers that take bookings. It is
// stored, so it can be read back, and nothing in it leaves the machine. Safe to share.
class Simulation {
 public:
  explicit Simulation(Database& database);

  // A mishap befalls the first provider, read-back or contact that it can.
  void Restart(const std::vector<CalendarObject>& events, Mishap mishap);

  std::unique_ptr<WritableCalendar> OpenCalendar();
  std::unique_ptr<Messenger> OpenMessenger();

  // Throws Error(kFailed) when the provider fails.
  void Book(const std::string& id, const std::string& provider);
  bool HasBooked(const std::string& id);

  // Throws Error(kFailed), once, when a read-back is to fail.
  void AllowReadBack();

 private:
  class SimulatedCalendar;
  class SimulatedMessenger;

  // Whether the mishap befalls `victim`: it does if it has befallen nobody else.
  bool Befalls(Mishap mishap, const std::string& victim);

  std::mutex mutex_;
  Documents<CalendarObject> events_;
  Shelf facts_;
};

}  // namespace kept::connectors

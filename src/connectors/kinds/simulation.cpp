#include "connectors/kinds/simulation.h"

#include "connectors/kinds/stored_calendar.h"
#include "core/crypto.h"
#include "store/documents.h"

namespace kept::connectors {
namespace {

constexpr std::string_view kSimulatedEvents = "simulated_events";

struct SimulatedWorld {
  SimulatedWorld(Database& the_database, std::string the_household)
      : database(the_database),
        household(std::move(the_household)),
        events(database, kSimulatedEvents),
        facts(database, "simulated_facts") {}

  // Whether the mishap befalls `victim`: it does if it has befallen nobody else.
  bool Befalls(Mishap mishap, const std::string& victim) {
    auto db = database.Write();
    const Json befallen = facts.Get(household, NameOf(mishap));
    const bool awaits_a_victim = befallen.is_string() && befallen.get<std::string>().empty();
    if (!awaits_a_victim) return befallen == victim;
    facts.Put(household, NameOf(mishap), victim);
    db.Commit();
    return true;
  }

  Database& database;
  const std::string household;
  Documents<CalendarObject> events;
  Shelf facts;
};

template <class Interface>
class Simulated : public Interface {
 public:
  template <class... Args>
  Simulated(Database& database, const Link& link, Args&&... args)
      : Interface(std::forward<Args>(args)...), world_(database, link.household) {}

  void BeginReadBack() override {
    if (world_.Befalls(Mishap::kReadBackFails, RandomHex(8)))
      throw Error(Fault::kFailed, "The simulated service did not answer the read-back.");
  }

 protected:
  SimulatedWorld world_;
};

class SimulatedMessenger final : public Simulated<Messenger> {
 public:
  using Simulated::Simulated;

  Abilities abilities() const override {
    return {.carrier = "the simulated outbox",
            .heard = "simulated",
            .hears_answers = true,
            .proves_delivery = true,
            .answers_when_verified = true};
  }

  std::string Send(const Message& message, const std::stop_token& /*stop*/) override {
    world_.facts.Put(world_.household, message.id, message.text);
    return {};
  }

  std::optional<bool> Holds(const Message& message, const std::string& /*mark*/,
                            const std::stop_token& /*stop*/) override {
    return world_.facts.Get(world_.household, message.id) == message.text;
  }

  std::vector<Answered> Listen(const Message& question, const std::stop_token& /*stop*/) override {
    if (world_.facts.Get(world_.household, question.id).is_null() ||
        world_.Befalls(Mishap::kContactSilent, question.address))
      return {};
    return {{question.id, world_.Befalls(Mishap::kContactDeclines, question.address)
                              ? Reply::kNo
                              : Reply::kYes}};
  }
};

class SimulatedBookings final : public Simulated<Bookings> {
 public:
  using Simulated::Simulated;

  void Book(const std::string& id, const std::string& provider) override {
    if (world_.Befalls(Mishap::kProviderFails, provider)) {
      throw Error(Fault::kFailed, "{} (simulated) could not take the booking.", provider)
          .Spoken(fmt::format("The booking failed: {}. I can look for a backup.", provider));
    }
    world_.facts.Put(world_.household, id, provider);
  }

  bool HasBooked(const std::string& id) override {
    return !world_.facts.Get(world_.household, id).is_null();
  }
};

}  // namespace

Connector Simulation(Database& database) {
  using enum Service;
  return {.kind = kSimulatedKind,
          .serves = {kCalendar, kMessages, kTravel, kFlights, kDeliveries, kRides},
          .writable_calendar =
              [&database](const Link& link) {
                return std::make_unique<Simulated<StoredCalendar>>(
                    database, link, database, link.household, kSimulatedEvents);
              },
          .messenger =
              [&database](const Link& link) {
                return std::make_unique<SimulatedMessenger>(database, link);
              },
          .bookings =
              [&database](const Link& link) {
                return std::make_unique<SimulatedBookings>(database, link);
              },
          .is_simulated = true};
}

void RestartSimulation(Database& database, const std::string& household,
                       const std::vector<CalendarObject>& events, Mishap mishap) {
  SimulatedWorld world(database, household);
  auto db = database.Write();
  world.events.Clear(household);
  world.facts.Clear(household);
  for (const CalendarObject& event : events) world.events.Put(household, event.href, event);
  if (mishap != Mishap::kNone) world.facts.Put(household, NameOf(mishap), "");
  db.Commit();
}

}  // namespace kept::connectors

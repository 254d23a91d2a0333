#include "connectors/kinds/simulation.h"

#include "core/crypto.h"
#include "store/documents.h"

namespace kept::connectors {
namespace {

struct SimulatedWorld {
  SimulatedWorld(Database& the_database, std::string the_household)
      : database(the_database),
        household(std::move(the_household)),
        events(database, "simulated_events"),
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
  Simulated(Database& database, const Link& link) : world_(database, link.household) {}

  void BeginReadBack() override {
    if (world_.Befalls(Mishap::kReadBackFails, RandomHex(8)))
      throw Error(Fault::kFailed, "The simulated service did not answer the read-back.");
  }

 protected:
  SimulatedWorld world_;
};

class SimulatedCalendar final : public Simulated<WritableCalendar> {
 public:
  using Simulated::Simulated;

  std::vector<CalendarObject> List(Instant /*from*/, Instant /*to*/,
                                   const std::stop_token& /*stop*/) override {
    return world_.events.List(world_.household);
  }
  std::string HrefFor(const std::string& uid, const std::stop_token& /*stop*/) override {
    return uid;
  }
  std::optional<CalendarObject> Get(const std::string& href,
                                    const std::stop_token& /*stop*/) override {
    return world_.events.Get(world_.household, href);
  }

  bool Put(const CalendarObject& object, const std::stop_token& /*stop*/) override {
    return IfCurrent(object, [&] {
      world_.events.Put(world_.household, object.href, {object.href, RandomHex(8), object.text});
    });
  }

  bool Delete(const CalendarObject& object, const std::stop_token& /*stop*/) override {
    return IfCurrent(object, [&] { world_.events.Remove(world_.household, object.href); });
  }

 private:
  bool IfCurrent(const CalendarObject& object, const std::function<void()>& change) {
    auto db = world_.database.Write();
    if (Get(object.href, {}).value_or(CalendarObject{}).etag != object.etag) return false;
    change();
    db.Commit();
    return true;
  }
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

  Reply Listen(const Message& question, const std::stop_token& /*stop*/) override {
    if (world_.facts.Get(world_.household, question.id).is_null() ||
        world_.Befalls(Mishap::kContactSilent, question.address))
      return Reply::kNone;
    return world_.Befalls(Mishap::kContactDeclines, question.address) ? Reply::kNo : Reply::kYes;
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
                return std::make_unique<SimulatedCalendar>(database, link);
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

#include "connectors/simulation.h"

#include "core/caller.h"
#include "core/crypto.h"
#include "core/error.h"

namespace kept::connectors {

class Simulation::SimulatedCalendar final : public WritableCalendar {
 public:
  explicit SimulatedCalendar(Simulation& world) : world_(world) {}

  std::vector<CalendarObject> List(Instant /*from*/, Instant /*to*/,
                                   const std::stop_token& /*stop*/) override {
    return world_.events_.List(kDemoHousehold);
  }

  std::string HrefFor(const std::string& uid, const std::stop_token& /*stop*/) override {
    return uid;
  }

  std::optional<CalendarObject> Get(const std::string& href,
                                    const std::stop_token& /*stop*/) override {
    return world_.events_.Get(kDemoHousehold, href);
  }

  bool Put(const CalendarObject& object, const std::stop_token& /*stop*/) override {
    const std::scoped_lock lock(world_.mutex_);
    if (!IsCurrent(object)) return false;
    world_.events_.Put(kDemoHousehold, object.href, {object.href, RandomHex(8), object.text});
    return true;
  }

  bool Delete(const CalendarObject& object, const std::stop_token& /*stop*/) override {
    const std::scoped_lock lock(world_.mutex_);
    if (!IsCurrent(object)) return false;
    world_.events_.Remove(kDemoHousehold, object.href);
    return true;
  }

 private:
  bool IsCurrent(const CalendarObject& object) {
    return Get(object.href, {}).value_or(CalendarObject{}).etag == object.etag;
  }

  Simulation& world_;
};

class Simulation::SimulatedMessenger final : public Messenger {
 public:
  explicit SimulatedMessenger(Simulation& world) : world_(world) {}

  std::string Send(const Message& message, const std::stop_token& /*stop*/) override {
    world_.facts_.Put(kDemoHousehold, message.id, message.text);
    return {};
  }

  std::optional<bool> Holds(const Message& message, const std::string& /*mark*/,
                            const std::stop_token& /*stop*/) override {
    return world_.facts_.Get(kDemoHousehold, message.id) == message.text;
  }

  Reply Listen(const Message& question, const std::stop_token& /*stop*/) override {
    if (world_.facts_.Get(kDemoHousehold, question.id).is_null() ||
        world_.Befalls(Mishap::kContactSilent, question.address)) {
      return Reply::kNone;
    }
    return world_.Befalls(Mishap::kContactDeclines, question.address) ? Reply::kNo : Reply::kYes;
  }

 private:
  Simulation& world_;
};

Simulation::Simulation(Database& database)
    : events_(database, "simulated_events"), facts_(database, "simulated_facts") {}

void Simulation::Restart(const std::vector<CalendarObject>& events, Mishap mishap) {
  const std::scoped_lock lock(mutex_);
  events_.Clear(kDemoHousehold);
  facts_.Clear(kDemoHousehold);
  for (const CalendarObject& event : events) events_.Put(kDemoHousehold, event.href, event);
  if (mishap != Mishap::kNone) facts_.Put(kDemoHousehold, NameOf(mishap), "");
}

std::unique_ptr<WritableCalendar> Simulation::OpenCalendar() {
  return std::make_unique<SimulatedCalendar>(*this);
}

std::unique_ptr<Messenger> Simulation::OpenMessenger() {
  return std::make_unique<SimulatedMessenger>(*this);
}

bool Simulation::Befalls(Mishap mishap, const std::string& victim) {
  const std::scoped_lock lock(mutex_);
  const Json befallen = facts_.Get(kDemoHousehold, NameOf(mishap));
  const bool awaits_a_victim = befallen.is_string() && befallen.get<std::string>().empty();
  if (!awaits_a_victim) return befallen == victim;
  facts_.Put(kDemoHousehold, NameOf(mishap), victim);
  return true;
}

void Simulation::Book(const std::string& id, const std::string& provider) {
  if (Befalls(Mishap::kProviderFails, provider)) {
    throw Error(Fault::kFailed, "{} (simulated) could not take the booking.", provider)
        .Spoken(
            Announced(kDemoHousehold,
                      fmt::format("The booking failed: {}. I can look for a backup.", provider)));
  }
  facts_.Put(kDemoHousehold, id, provider);
}

bool Simulation::HasBooked(const std::string& id) {
  return !facts_.Get(kDemoHousehold, id).is_null();
}

void Simulation::AllowReadBack() {
  if (Befalls(Mishap::kReadBackFails, RandomHex(8)))
    throw Error(Fault::kFailed, "The simulated service did not answer the read-back.");
}

}  // namespace kept::connectors

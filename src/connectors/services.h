#pragma once

#include <functional>

#include "connectors/simulation.h"
#include "household/households.h"

namespace kept::connectors {

// What a household can switch offline, one at a time.
enum class Service { kCalendar, kMessages, kTravel, kFlights, kDeliveries, kRides };
constexpr auto NamesOf(Service) {
  return Names("calendar", "messages", "travel", "flights", "deliveries", "rides");
}

// How the last use of an account went.
struct Standing {
  std::optional<std::int64_t> worked_at_ms;
  std::string problem;
};
BOOST_DESCRIBE_STRUCT(Standing, (), (worked_at_ms, problem))

// Each household's connections to the outside, and the way to each. The demo's all lead to the
// simulation. Safe to share between threads.
class Services {
 public:
  Services(Database& database, Households& households, const Clock& clock, OnChange on_change);

  std::vector<Account> Accounts(const std::string& household) const;
  std::optional<Account> Find(const std::string& household, Kind kind) const;
  // Throws Error(kNotFound).
  Account Get(const std::string& household, const std::string& id) const;

  // What a form holds, tidied, with the stored secrets that it left blank. Throws Error(kInvalid).
  Account Completed(const std::string& household, Account typed) const;
  // Returns its id.
  std::string Save(const std::string& household, Account account);
  void Remove(const std::string& household, const std::string& id);

  Standing StandingOf(const std::string& household, const Account& account) const;
  // Runs `use`, and notes how it went. What it throws passes on.
  void Use(const std::string& household, const Account& account, const std::function<void()>& use);
  // Counts one call against the provider's free quota. Throws Error(kBusy) when that is used up.
  void SpendQuota(const std::string& household, const Account& account);

  bool IsOffline(const std::string& household, Service service) const;
  // Throws Error(kFailed) when it is switched offline.
  void RequireOnline(const std::string& household, Service service) const;
  // Why a message cannot go this way now; "" if it can.
  std::string Obstacle(const std::string& household, Via via) const;

  // These throw Error(kFailed) when the service is offline, or not set up for that.
  std::unique_ptr<Calendar> OpenCalendar(const std::string& household, Account account);
  std::unique_ptr<WritableCalendar> OpenWritable(const std::string& household,
                                                 const Account& account);
  std::unique_ptr<Messenger> OpenMessenger(const std::string& household, Via via);

  // Runs `use` on the messenger, and notes how it went.
  void UseMessenger(const std::string& household, Via via,
                    const std::function<void(Messenger&)>& use);

  Simulation& simulation() { return simulation_; }

 private:
  Households& households_;
  const Clock& clock_;
  OnChange on_change_;
  std::mutex mutex_;
  Documents<Account> accounts_;
  Documents<Standing> standings_;
  Shelf quotas_;
  Simulation simulation_;
};

std::string OfflineMessage(Service service);

// The account that carries messages this way. A text message has none: it leaves from a phone.
std::optional<Kind> CarrierOf(Via via);

}  // namespace kept::connectors

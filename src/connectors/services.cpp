#include "connectors/services.h"

#include "connectors/transfer.h"
#include "core/crypto.h"

namespace kept::connectors {
namespace {

constexpr std::size_t kMaxAccounts = 40;

// A little under each free tier. `period` is how much of a date names the period.
struct Quota {
  int calls;
  std::size_t period;
  std::string_view per;
};

Quota QuotaOf(Kind kind) {
  if (kind == Kind::kTomTom) return {2000, 10, "day"};
  return {kind == Kind::kAeroApi ? 900 : 90, 7, "month"};
}

}  // namespace

std::string OfflineMessage(Service service) {
  return fmt::format("The {} service is switched offline.", NameOf(service));
}

std::optional<Kind> CarrierOf(Via via) {
  if (via == Via::kSms) return std::nullopt;
  return via == Via::kEmail ? Kind::kSmtp : via == Via::kNtfy ? Kind::kNtfy : Kind::kHomeAssistant;
}

Services::Services(Database& database, Households& households, const Clock& clock,
                   OnChange on_change)
    : households_(households),
      clock_(clock),
      on_change_(std::move(on_change)),
      accounts_(database, "accounts"),
      standings_(database, "account_standings"),
      quotas_(database, "quotas"),
      simulation_(database) {}

std::vector<Account> Services::Accounts(const std::string& household) const {
  if (household != kDemoHousehold) return accounts_.List(household);
  return {{.id = "simulated", .kind = Kind::kSimulated, .name = "Family calendar (simulated)"}};
}

std::optional<Account> Services::Find(const std::string& household, Kind kind) const {
  for (Account& account : Accounts(household)) {
    if (*account.kind == kind) return std::move(account);
  }
  return std::nullopt;
}

Account Services::Get(const std::string& household, const std::string& id) const {
  for (Account& account : Accounts(household)) {
    if (*account.id == id) return std::move(account);
  }
  throw Error(Fault::kNotFound, "That connection does not exist, or has been removed.");
}

Account Services::Completed(const std::string& household, Account typed) const {
  if (!typed.id->empty()) {
    const Account stored = Get(household, *typed.id);
    if (*stored.kind != *typed.kind)
      throw Error(Fault::kInvalid, "A connection cannot change its kind.");
    if (typed.url->empty()) typed.url = stored.url;
    if (typed.user->empty() && typed.secret->empty()) typed.user = stored.user;
    // Otherwise an edit could send a stored password to any server.
    const bool same_host = ParseUrl(*typed.url).host == ParseUrl(*stored.url).host;
    if (typed.secret->empty() && same_host) typed.secret = stored.secret;
  }
  Account account = Tidied(std::move(typed));
  if (*account.kind == Kind::kIcsFile)
    account.url = households_.folders.Resolve(household, *account.url);
  for (std::string& name : *account.people) name = households_.members.Find(household, name).name;
  return account;
}

std::string Services::Save(const std::string& household, Account account) {
  const std::scoped_lock lock(mutex_);
  if (account.id->empty()) {
    const auto same = IsCalendar(*account.kind) ? std::nullopt : Find(household, *account.kind);
    if (!same && Accounts(household).size() >= kMaxAccounts) {
      throw Error(Fault::kInvalid, "A household can have at most {} connections.", kMaxAccounts);
    }
    account.id = same ? *same->id : NewId("conn");
  }
  accounts_.Put(household, *account.id, account);
  if (!IsCalendar(*account.kind)) standings_.Remove(household, *account.id);
  on_change_(household, Topic::kRecovery);
  return *account.id;
}

void Services::Remove(const std::string& household, const std::string& id) {
  accounts_.Remove(household, *Get(household, id).id);
  standings_.Remove(household, id);
  on_change_(household, Topic::kRecovery);
}

Standing Services::StandingOf(const std::string& household, const Account& account) const {
  return standings_.Get(household, *account.id).value_or(Standing{});
}

void Services::Use(const std::string& household, const Account& account,
                   const std::function<void()>& use) {
  const Standing before = StandingOf(household, account);
  const auto note = [&](const Standing& after) {
    const auto minute = [](const Standing& standing) {
      return standing.worked_at_ms.value_or(0) / 60'000;
    };
    if (after.problem == before.problem && minute(after) == minute(before)) return;
    standings_.Put(household, *account.id, after);
    on_change_(household, Topic::kRecovery);
  };
  try {
    use();
  } catch (const Error& error) {
    note({before.worked_at_ms, error.what()});
    throw;
  }
  note({ToMillis(clock_.Now()), ""});
}

void Services::SpendQuota(const std::string& household, const Account& account) {
  const std::scoped_lock lock(mutex_);
  const Quota quota = QuotaOf(*account.kind);
  const std::string period = FormatInstant(clock_.Now()).substr(0, quota.period);
  const Json counted = quotas_.Get(household, NameOf(*account.kind));
  const int used = Member(counted, period).is_number() ? counted.at(period).get<int>() : 0;
  if (used >= quota.calls) {
    throw Error(
        Fault::kBusy,
        "Kept has made its {} calls a {} to {}, and stops there to stay within the free quota.",
        quota.calls, quota.per, *account.name);
  }
  quotas_.Put(household, NameOf(*account.kind), {{period, used + 1}});
}

bool Services::IsOffline(const std::string& household, Service service) const {
  return households_.switches.IsOffline(household, NameOf(service));
}

void Services::RequireOnline(const std::string& household, Service service) const {
  if (IsOffline(household, service)) throw Error(Fault::kFailed, "{}", OfflineMessage(service));
}

std::string Services::Obstacle(const std::string& household, Via via) const {
  if (IsOffline(household, Service::kMessages)) return OfflineMessage(Service::kMessages);
  const auto carrier = CarrierOf(via);
  if (household == kDemoHousehold || !carrier || Find(household, *carrier)) return {};
  return fmt::format("{} is not connected.", via == Via::kEmail  ? "Outgoing mail"
                                             : via == Via::kNtfy ? "ntfy"
                                                                 : "Home Assistant");
}

std::unique_ptr<Calendar> Services::OpenCalendar(const std::string& household, Account account) {
  if (IsWritableCalendar(*account.kind)) return OpenWritable(household, account);
  RequireOnline(household, Service::kCalendar);
  if (*account.kind == Kind::kIcsFile)
    account.url = households_.folders.Resolve(household, *account.url);
  return OpenFeed(std::move(account));
}

std::unique_ptr<WritableCalendar> Services::OpenWritable(const std::string& household,
                                                         const Account& account) {
  RequireOnline(household, Service::kCalendar);
  return household == kDemoHousehold ? simulation_.OpenCalendar() : OpenCalDav(account);
}

std::unique_ptr<Messenger> Services::OpenMessenger(const std::string& household, Via via) {
  if (const std::string obstacle = Obstacle(household, via); !obstacle.empty())
    throw Error(Fault::kFailed, "{}", obstacle);
  if (household == kDemoHousehold) return simulation_.OpenMessenger();
  Account account = Find(household, CarrierOf(via).value()).value();
  if (via == Via::kEmail) return OpenMail(std::move(account), Find(household, Kind::kImap));
  return via == Via::kNtfy ? OpenNtfy(std::move(account)) : OpenHomeAssistant(std::move(account));
}

void Services::UseMessenger(const std::string& household, Via via,
                            const std::function<void(Messenger&)>& use) {
  const auto messenger = OpenMessenger(household, via);
  if (household == kDemoHousehold) return use(*messenger);
  Use(household, Find(household, CarrierOf(via).value()).value(), [&] { use(*messenger); });
}

}  // namespace kept::connectors

#include "app/module_list.h"

#include "core/text.h"

namespace kept {
namespace {

using connectors::Kind;
using connectors::Service;

Condition ConditionOf(const connectors::Services& services, const std::string& household,
                      const std::vector<Kind>& kinds, const std::string& without) {
  if (household == kDemoHousehold)
    return {Health::kSimulated, "Simulated. Nothing leaves this machine."};
  std::vector<std::string> names;
  for (const connectors::Account& account : services.Accounts(household)) {
    if (std::ranges::count(kinds, *account.kind) == 0) continue;
    const std::string problem = services.StandingOf(household, account).problem;
    if (!problem.empty()) return {Health::kFailing, problem};
    names.push_back(*account.name);
  }
  if (names.empty()) return {kinds.empty() ? Health::kOk : Health::kNotSetUp, without};
  return {Health::kOk, fmt::format("Connected: {}.", JoinWords(names, 4))};
}

}  // namespace

std::vector<Module> ListModules(const connectors::Services& services) {
  const auto service = [&services](Service which, const char* title, std::vector<std::string> tools,
                                   const std::vector<Kind>& kinds, const char* without) {
    return Module{std::string(NameOf(which)), title, ModuleKind::kService, std::move(tools),
                  [&services, kinds, without](const std::string& household) {
                    return ConditionOf(services, household, kinds, without);
                  }};
  };
  constexpr const char* kByReport = "Nothing is connected, so Kept goes by what people report.";
  return {{"spine", "Plans and receipts", ModuleKind::kCore},
          {"departure", "Departure"},
          {"recovery", "Recovery"},
          {"jam", "Jam"},
          {"chores", "Chores"},
          {"today", "Today", ModuleKind::kCore},
          service(Service::kCalendar, "Calendar",
                  {"get_calendar_events", "find_alternatives", "draft_event"},
                  {Kind::kCalDav, Kind::kIcsFeed, Kind::kIcsFile}, "No calendar is connected."),
          service(Service::kMessages, "Messages", {},
                  {Kind::kSmtp, Kind::kImap, Kind::kNtfy, Kind::kHomeAssistant},
                  "Nothing is connected, so only texts from your own phone."),
          service(Service::kTravel, "Driving times", {"get_travel_status"},
                  {Kind::kTomTom, Kind::kHomeAssistant}, kByReport),
          service(Service::kFlights, "Flights", {}, {Kind::kAeroApi}, kByReport),
          service(Service::kDeliveries, "Deliveries", {"get_delivery_status"}, {Kind::k17Track},
                  kByReport),
          service(Service::kRides, "Rides", {}, {},
                  "Kept gives you a link or a number, and you book.")};
}

}  // namespace kept

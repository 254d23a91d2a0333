#include "tools/modules.h"

#include "core/error.h"
#include "core/text.h"
#include "mcp/typed_tool.h"

namespace kept {
namespace {

struct ModuleView {
  Field<std::string, "For set_module_offline."> module;
  Field<std::string, "Its name for people."> title;
  Field<ModuleKind, "A service is something outside that Kept uses."> kind;
  Field<std::vector<std::string>, "Its tools."> tools;
  Field<bool, "Switched off."> offline;
  Field<bool, "False for the core."> can_switch;
  Field<Health, "How it is."> health;
  Field<std::string, "Why."> detail;
};
BOOST_DESCRIBE_STRUCT(ModuleView, (),
                      (module, title, kind, tools, offline, can_switch, health, detail))

struct ModuleList {
  Field<std::vector<ModuleView>, "Each tool is in exactly one."> modules;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(ModuleList, (), (modules, speech))

struct Module {
  std::string name;
  std::string title;
  ModuleKind kind = ModuleKind::kSkill;
  Condition condition{Health::kOk, "Running."};
};

Condition ConditionOf(const connectors::Services& services, const std::string& household,
                      connectors::Service service, const char* without) {
  const auto serves = [&](const connectors::Connector& connector) {
    return std::ranges::count(connector.serves, service) > 0;
  };
  Texts names;
  for (const connectors::Account& account : services.Accounts(household)) {
    const connectors::Connector& connector = services.ConnectorOf(account);
    if (!serves(connector)) continue;
    if (connector.is_simulated)
      return {Health::kSimulated, "Simulated. Nothing leaves this machine."};
    const std::string problem = services.StandingOf(household, account).problem;
    if (!problem.empty()) return {Health::kFailing, problem};
    names.push_back(*account.name);
  }
  if (!names.empty()) return {Health::kOk, fmt::format("Connected: {}.", JoinWords(names, 4))};
  const bool can_connect = std::ranges::any_of(
      services.connectors(), [&](const auto& one) { return one.form && serves(one); });
  return {can_connect ? Health::kNotSetUp : Health::kOk, without};
}

std::vector<Module> ModulesOf(const Modules& modules, const std::string& household) {
  using enum connectors::Service;
  std::vector<Module> all;
  for (const Skill& skill : modules.skills) {
    if (!skill.title.empty())
      all.push_back({std::string(skill.name), skill.title,
                     skill.is_core ? ModuleKind::kCore : ModuleKind::kSkill});
  }
  constexpr const char* kByReport = "Nothing is connected, so Kept goes by what people report.";
  for (const auto& [service, title, without] :
       {std::tuple{kCalendar, "Calendar", "No calendar is connected."},
        {kMessages, "Messages", "Nothing is connected, so only texts from your own phone."},
        {kTravel, "Driving times", kByReport},
        {kFlights, "Flights", kByReport},
        {kDeliveries, "Deliveries", kByReport},
        {kRides, "Rides", "Kept gives you a link or a number, and you book."}}) {
    all.push_back({std::string(NameOf(service)), title, ModuleKind::kService,
                   ConditionOf(modules.services, household, service, without)});
  }
  return all;
}

Texts ToolsOf(const Modules& modules, const std::string& household, const std::string& module) {
  Texts names;
  for (const Skill& skill : modules.skills) {
    for (const mcp::Tool& tool : skill.offers.tools) {
      const mcp::ToolInfo& info = tool.info;
      const std::string_view own = info.skill.empty() ? modules.skills.front().name : info.skill;
      if (info.IsIn(household) && (info.service.empty() ? own : info.service) == module)
        names.push_back(info.name);
    }
  }
  return names;
}

ModuleList GetModules(const Modules& modules, mcp::Call& call, const mcp::NoArguments& /*args*/) {
  const std::string& household = call.caller.household;
  ModuleList list;
  Texts unwell;
  for (Module& module : ModulesOf(modules, household)) {
    const bool offline = modules.switches.IsOffline(household, module.name);
    if (offline) module.condition = {Health::kOffline, "Switched offline."};
    if (offline || module.condition.health == Health::kFailing) unwell.push_back(module.title);
    list.modules->push_back(
        {module.name, module.title, module.kind, ToolsOf(modules, household, module.name), offline,
         module.kind != ModuleKind::kCore, module.condition.health, module.condition.detail});
  }
  list.speech = unwell.empty() ? "Nothing is offline or failing."
                               : fmt::format("Offline or failing: {}.", JoinWords(unwell, 4));
  return list;
}

struct SwitchArgs {
  Field<std::string, "From get_modules.", 1, 40> module;
  Field<bool, "False brings it back."> offline;
};
BOOST_DESCRIBE_STRUCT(SwitchArgs, (), (module, offline))

ModuleList SetModuleOffline(const Modules& modules, mcp::Call& call, const SwitchArgs& args) {
  const std::vector<Module> all = ModulesOf(modules, call.caller.household);
  const auto found = std::ranges::find(all, *args.module, &Module::name);
  if (found == all.end() || found->kind == ModuleKind::kCore)
    throw Error(Fault::kInvalid, "\"{}\" is no module with a switch.", *args.module)
        .Hint("get_modules lists them.")
        .At("module");
  modules.switches.SetOffline(call.caller.household, *args.module, *args.offline);
  return GetModules(modules, call, {});
}

}  // namespace

void RequireSkillOnline(const Switches& switches, const mcp::ToolInfo& tool, const Caller& caller) {
  if (tool.skill.empty() || tool.works_offline || !switches.IsOffline(caller.household, tool.skill))
    return;
  throw Error(Fault::kForbidden,
              "The {} skill is switched offline. The owner can switch it on in the Control Room.",
              tool.skill)
      .Coded("offline")
      .Plain();
}

void AddModuleTools(mcp::Catalog& catalog, const Modules& modules) {
  AddTool(catalog,
          {.name = "get_modules",
           .title = "Modules and their health",
           .description = "List Kept's skills and outside services, with their tools and health.",
           .any_of = {Scope::kAdmin}},
          modules, GetModules);
  AddTool(catalog,
          {.name = "set_module_offline",
           .title = "Switch a module",
           .description = "Switch a skill or an outside service offline, or back on.",
           .any_of = {Scope::kAdmin},
           .effect = mcp::Effect::kChanges},
          modules, SetModuleOffline);
}

}  // namespace kept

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

std::string_view ModuleOf(const Modules& modules, const mcp::ToolInfo& tool) {
  for (const Module& module : modules.all) {
    if (Contains(module.tools, tool.name)) return module.name;
  }
  return tool.skill.empty() ? std::string_view(modules.all.front().name) : tool.skill;
}

ModuleList GetModules(Modules& modules, mcp::Call& call, const mcp::NoArguments& /*args*/) {
  ModuleList list;
  std::vector<std::string> unwell;
  for (const Module& module : modules.all) {
    const bool offline = modules.switches.IsOffline(call.caller.household, module.name);
    Condition condition{Health::kOk, "Running."};
    if (module.condition) condition = module.condition(call.caller.household);
    if (offline) condition = {Health::kOffline, "Switched offline."};
    if (offline || condition.health == Health::kFailing) unwell.push_back(module.title);
    std::vector<std::string> tools;
    for (const mcp::Tool& tool : modules.catalog.tools) {
      const bool listed = !tool.info.demo_only || call.caller.IsDemo();
      if (listed && ModuleOf(modules, tool.info) == module.name) tools.push_back(tool.info.name);
    }
    list.modules->push_back({module.name, module.title, module.kind, tools, offline,
                             module.kind != ModuleKind::kCore, condition.health, condition.detail});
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

ModuleList SetModuleOffline(Modules& modules, mcp::Call& call, const SwitchArgs& args) {
  const auto found = std::ranges::find(modules.all, *args.module, &Module::name);
  if (found == modules.all.end() || found->kind == ModuleKind::kCore) {
    throw Error(Fault::kInvalid, "\"{}\" is no module with a switch. get_modules lists them.",
                *args.module);
  }
  modules.switches.SetOffline(call.caller.household, *args.module, *args.offline);
  return GetModules(modules, call, {});
}

}  // namespace

Modules::Modules(Switches& the_switches, mcp::Catalog& the_catalog, std::vector<Module> modules)
    : switches(the_switches), catalog(the_catalog), all(std::move(modules)) {
  the_catalog.admit = [this](const mcp::ToolInfo& tool, const Caller& caller) {
    if (tool.skill.empty() || !switches.IsOffline(caller.household, tool.skill)) return;
    throw Error(Fault::kForbidden,
                "The {} skill is switched offline. The owner can switch it on in the Control Room.",
                tool.skill);
  };
  AddTool(the_catalog,
          {.name = "get_modules",
           .title = "Modules and their health",
           .description = "List Kept's skills and outside services, with their tools and health.",
           .any_of = {Scope::kAdmin}},
          *this, GetModules);
  AddTool(the_catalog,
          {.name = "set_module_offline",
           .title = "Switch a module",
           .description = "Switch a skill or an outside service offline, or back on.",
           .any_of = {Scope::kAdmin},
           .effect = mcp::Effect::kChanges},
          *this, SetModuleOffline);
}

}  // namespace kept

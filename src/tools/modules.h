#pragma once

#include "household/households.h"
#include "mcp/catalog.h"

namespace kept {

enum class ModuleKind { kCore, kSkill, kService };
constexpr auto NamesOf(ModuleKind) { return Names("core", "skill", "service"); }

enum class Health { kOk, kSimulated, kNotSetUp, kFailing, kOffline };
constexpr auto NamesOf(Health) {
  return Names("ok", "simulated", "not_set_up", "failing", "offline");
}

struct Condition {
  Health health = Health::kOk;
  std::string detail;
};

// A part of Kept as the Control Room shows it. A skill that is offline refuses its tools; a service
// that is offline has its data withheld, by whoever uses it.
struct Module {
  std::string name;
  std::string title;
  ModuleKind kind = ModuleKind::kSkill;
  std::vector<std::string> tools;  // a service's; the rest follow from each tool's skill
  std::function<Condition(const std::string& household)> condition;
};

// The Control Room's tools, and the switch in front of each skill. It must outlive the catalog.
struct Modules {
  Modules(Switches& the_switches, mcp::Catalog& the_catalog, std::vector<Module> modules);

  Switches& switches;
  const mcp::Catalog& catalog;
  const std::vector<Module> all;
};

}  // namespace kept

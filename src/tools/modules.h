#pragma once

#include "connectors/services.h"
#include "household/households.h"
#include "mcp/catalog.h"
#include "tools/skill.h"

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

// The Control Room's parts. A skill that is offline refuses its tools; a service that is offline
// has its data withheld, by whoever uses it.
struct Modules {
  Switches& switches;
  const connectors::Services& services;
  const std::vector<Skill>& skills;
};

void AddModuleTools(mcp::Catalog& catalog, const Modules& modules);
// Throws Error(kForbidden) for a tool of a skill that is switched offline.
void RequireSkillOnline(const Switches& switches, const mcp::ToolInfo& tool, const Caller& caller);

}  // namespace kept

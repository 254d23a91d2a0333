#include "mcp/typed_tool.h"
#include "tools/spine.h"

namespace kept {
namespace {

struct DemoWasReset {
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(DemoWasReset, (), (speech))

DemoWasReset ResetDemo(Spine& spine, mcp::Call& /*call*/, const mcp::NoArguments& /*args*/) {
  for (const auto& reset : spine.demo_resets) reset();
  return {"The simulated demo is back as it began."};
}

}  // namespace

void AddDemoReset(mcp::Catalog& catalog, Spine& spine) {
  AddTool(catalog,
          {.name = "reset_demo_scenario",
           .title = "Reset the demo",
           .description = "Put the simulated demo household back as it began.",
           .any_of = {Scope::kPropose},
           .effect = mcp::Effect::kChanges,
           .demo_only = true},
          spine, ResetDemo);
}

}  // namespace kept

#pragma once

#include "connectors/services.h"
#include "tools/modules.h"

namespace kept {

// The parts that the Control Room shows. `services` must outlive them.
std::vector<Module> ListModules(const connectors::Services& services);

}  // namespace kept

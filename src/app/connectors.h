#pragma once

#include "connectors/connector.h"
#include "store/database.h"

namespace kept::connectors {

// Every outside service that Kept knows, in the order of the Connections page.
std::vector<Connector> ListConnectors(Database& database);

}  // namespace kept::connectors

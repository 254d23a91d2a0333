#pragma once

#include <memory>

#include "mcp/reply.h"

namespace kept::mcp {

// A reply for every message of a batch. Once it is finished `count` times, `whole` gets the
// answers as one.
std::shared_ptr<Reply> GatherBatch(std::shared_ptr<Reply> whole, std::size_t count);

}  // namespace kept::mcp

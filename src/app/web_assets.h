#pragma once

#include <vector>

#include "http/asset.h"

namespace kept {

// The bundled web app. Its definition is written by cmake/embed.mjs.
std::vector<http::Asset> WebAssets();

}  // namespace kept

#pragma once

#include "http/router.h"

namespace kept {

// The bundled web app. Its definition is written by cmake/WebApp.cmake.
std::vector<http::Asset> WebAssets();

}  // namespace kept

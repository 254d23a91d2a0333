#pragma once

#include <string_view>

namespace kept::http {

// A file of the web app.
struct Asset {
  std::string_view name;
  std::string_view bytes;
  std::string_view gzipped;  // empty where that gains nothing
  std::string_view digest;
};

}  // namespace kept::http

#pragma once

// Plain structs as they lie in memory, for caches that only this machine reads.

#include <unistd.h>

#include <span>

#include "core/posix.h"

namespace kept::jam {

template <class T>
std::string_view BytesOf(std::span<const T> items) {
  return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
}

// False unless the file had enough to fill them.
template <class T>
bool ReadInto(const Fd& file, std::span<T> items) {
  return std::cmp_equal(read(file.get(), items.data(), items.size_bytes()), items.size_bytes());
}

inline void SaveCache(const std::filesystem::path& file,
                      std::initializer_list<std::string_view> parts) {
  std::string bytes;
  for (const std::string_view part : parts) bytes += part;
  CreatePrivateFolder(file.parent_path());
  SaveFile(OpenFolder(file.parent_path()).get(), file.filename(), bytes);
}

}  // namespace kept::jam

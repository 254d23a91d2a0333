#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <utility>

#include "core/enum_names.h"

namespace kept {

// What the person can do about an error. Each edge (tool, route, command) translates it.
enum class Fault {
  kInvalid,    // fix the request
  kNotFound,   // no such id or path
  kForbidden,  // not with this credential or grant
  kConflict,   // already decided, or out of date
  kBusy,       // try later
  kFailed,     // the world said no: a disk, a file, a server
};
constexpr auto NamesOf(Fault) {
  return Names("invalid", "not-found", "forbidden", "conflict", "busy", "failed");
}

// An error whose message is written for the user. It never holds a secret.
class Error : public std::runtime_error {
 public:
  template <class... Args>
  Error(Fault fault, fmt::format_string<Args...> message, Args&&... args)
      : std::runtime_error(fmt::format(message, std::forward<Args>(args)...)), fault_(fault) {}

  // Adds a version fit to be spoken: no ids, paths or hashes.
  Error Spoken(std::string speech) && {
    speech_ = std::move(speech);
    return std::move(*this);
  }

  Fault fault() const { return fault_; }
  // The request itself is at fault, so nothing was tried.
  bool IsBadRequest() const {
    return fault_ == Fault::kInvalid || fault_ == Fault::kNotFound || fault_ == Fault::kForbidden;
  }
  const std::string& speech() const { return speech_; }

 private:
  Fault fault_;
  std::string speech_;
};

}  // namespace kept

#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>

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

// An error for a family and for a program alike. It never holds a secret.
class Error : public std::runtime_error {
 public:
  // The message is for a family, so it names no tool, argument or flag: see Hint. One that is
  // filled in may hold a path or an id, so it is not spoken unless it is marked Plain.
  template <class... Args>
  Error(Fault fault, fmt::format_string<Args...> message, Args&&... args)
      : std::runtime_error(fmt::format(message, std::forward<Args>(args)...)),
        fault_(fault),
        code_(NameOf(fault)),
        words_(what()),
        speech_(sizeof...(Args) == 0 ? words_ : "") {}

  // One argument is at fault. `problem` follows its name, or "This" beside its field on a page.
  template <class... Args>
  static Error In(std::string place, std::string code, fmt::format_string<Args...> problem,
                  Args&&... args) {
    const std::string text = fmt::format(problem, std::forward<Args>(args)...);
    return Error(Fault::kInvalid, "{} {}", place.empty() ? "The input" : '"' + place + '"', text)
        .Worded("This " + text)
        .Coded(std::move(code))
        .At(std::move(place));
  }

  Error Coded(std::string code) && { return With(code_, std::move(code)); }
  Error At(std::string place) && { return With(place_, std::move(place)); }
  // Other words for a page, where the message is for whoever wrote the call.
  Error Worded(std::string words) && { return With(words_, std::move(words)); }
  // A version fit to be spoken: no ids, paths or hashes.
  Error Spoken(std::string speech) && { return With(speech_, std::move(speech)); }
  Error Plain() && { return With(speech_, words_); }
  // Tells a program what to call or pass. Pages and speech leave it out.
  Error Hint(std::string_view hint) && {
    std::runtime_error::operator=(std::runtime_error(fmt::format("{} {}", what(), hint)));
    return std::move(*this);
  }

  Fault fault() const { return fault_; }
  // The request itself is at fault, so nothing was tried.
  bool IsBadRequest() const {
    return fault_ == Fault::kInvalid || fault_ == Fault::kNotFound || fault_ == Fault::kForbidden;
  }
  const std::string& code() const { return code_; }
  const std::string& place() const { return place_; }
  const std::string& words() const { return words_; }
  // Empty when it is not fit to be spoken.
  const std::string& speech() const { return speech_; }

 private:
  Error With(std::string& member, std::string value) {
    member = std::move(value);
    return std::move(*this);
  }

  Fault fault_;
  std::string code_;
  std::string place_;
  std::string words_;
  std::string speech_;
};

// Gives what `work` throws a place, unless it has one.
template <class Work>
decltype(auto) AtPlace(const std::string& place, const Work& work) {
  try {
    return work();
  } catch (Error& error) {
    if (!error.place().empty()) throw;
    throw std::move(error).At(place);
  }
}

}  // namespace kept

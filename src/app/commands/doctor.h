#pragma once

#include <functional>
#include <stop_token>
#include <string>

namespace kept {

struct DoctorFlags {
  std::string url;
  std::string token;
  std::string client_id;
  std::string client_secret;
};

// `kept doctor`: walks a server as Alexa+ would, and prints what to fix. True if nothing failed.
// `sign_in_secret` is of a sign-in link, for walking the consent page too; it may give nothing.
bool RunDoctor(const DoctorFlags& flags,
               const std::function<std::string(const std::string& issuer)>& sign_in_secret,
               bool json, const std::stop_token& stop);

}  // namespace kept

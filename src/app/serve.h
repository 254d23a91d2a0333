#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace kept {

struct ServeOptions {
  std::string host = "127.0.0.1";
  int port = 8765;
  std::vector<std::string> allow;
  std::string public_url;
  std::vector<std::string> allowed_hosts;
  std::vector<std::string> proxies;
  std::vector<std::string> midi_paths;
  std::string tls_certificate;
  std::string tls_key;
  int calls_per_second = 200;
  int session_idle_seconds = 1800;
  std::optional<double> check_every_seconds;
  std::string log_format = "text";
  bool json = false;
};

// Without a final slash. Throws Error(kInvalid).
std::string CleanPublicUrl(std::string url);

// `kept serve`: owns the data folder, and serves until `stop`. Throws Error when it cannot start.
void Serve(const std::filesystem::path& data_folder, ServeOptions options,
           const std::stop_token& stop);

}  // namespace kept

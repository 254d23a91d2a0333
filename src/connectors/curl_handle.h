#pragma once

#include <curl/curl.h>

#include <chrono>
#include <memory>
#include <stop_token>
#include <string>

namespace kept::connectors {

// One libcurl request, bounded in size and time, that ends when Kept stops.
class CurlHandle {
 public:
  CurlHandle(std::size_t max_bytes, std::chrono::milliseconds timeout, std::stop_token stop);
  // libcurl holds its address.
  CurlHandle(CurlHandle&&) = delete;

  CURL* get() const { return handle_.get(); }
  bool is_too_large() const { return is_too_large_; }
  std::string TakeBody() { return std::move(body_); }
  int Status() const;

 private:
  static std::size_t Receive(char* data, std::size_t size, std::size_t count, void* self);
  static int AbortIfStopped(void* self, curl_off_t, curl_off_t, curl_off_t, curl_off_t);

  std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle_{nullptr, curl_easy_cleanup};
  std::size_t max_bytes_;
  std::stop_token stop_;
  std::string body_;
  bool is_too_large_ = false;
};

}  // namespace kept::connectors

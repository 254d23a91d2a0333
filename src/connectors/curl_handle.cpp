#include "connectors/curl_handle.h"

#include <cstdlib>

namespace kept::connectors {

CurlHandle::CurlHandle(std::size_t max_bytes, std::chrono::milliseconds timeout,
                       std::stop_token stop)
    : max_bytes_(max_bytes), stop_(std::move(stop)) {
  [[maybe_unused]] static const CURLcode kStarted = curl_global_init(CURL_GLOBAL_DEFAULT);
  handle_.reset(curl_easy_init());
  CURL* curl = get();
  // Through a proxy, the address that a web check looks at would be the proxy's.
  curl_easy_setopt(curl, CURLOPT_PROXY, "");
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "Kept");
  curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "");
  curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, static_cast<long>(timeout.count()));
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, Receive);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, this);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, AbortIfStopped);
  curl_easy_setopt(curl, CURLOPT_XFERINFODATA, this);
  if (const char* authorities = secure_getenv("SSL_CERT_FILE"))
    curl_easy_setopt(curl, CURLOPT_CAINFO, authorities);
}

int CurlHandle::Status() const {
  long status = 0;
  curl_easy_getinfo(get(), CURLINFO_RESPONSE_CODE, &status);
  return static_cast<int>(status);
}

std::size_t CurlHandle::Receive(char* data, std::size_t /*size*/, std::size_t count, void* self) {
  CurlHandle& handle = *static_cast<CurlHandle*>(self);
  handle.is_too_large_ = handle.body_.size() + count > handle.max_bytes_;
  if (handle.is_too_large_) return 0;
  handle.body_.append(data, count);
  return count;
}

int CurlHandle::AbortIfStopped(void* self, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
  return static_cast<CurlHandle*>(self)->stop_.stop_requested() ? 1 : 0;
}

}  // namespace kept::connectors

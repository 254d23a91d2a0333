#include "http/message.h"

#include "core/text.h"

namespace kept::http {

std::string_view Request::Header(std::string_view lower_case_name) const {
  for (const auto& [name, value] : headers) {
    if (name == lower_case_name) return value;
  }
  return {};
}

std::string_view Request::Cookie(std::string_view name) const {
  for (std::string_view rest = Header("cookie"); !rest.empty();) {
    const std::size_t end = std::min(rest.find(';'), rest.size());
    const std::string_view pair = Trim(rest.substr(0, end));
    if (pair.starts_with(name) && pair.substr(name.size()).starts_with('=')) {
      return pair.substr(name.size() + 1);
    }
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  return {};
}

Response JsonResponse(int status, const Json& body) {
  return {status,
          {{"Content-Type", "application/json"}, {"Cache-Control", "no-store"}},
          DumpJson(body)};
}

Response ErrorResponse(int status, std::string_view key, std::string_view message) {
  return JsonResponse(status, {{"error", key}, {"message", message}});
}

}  // namespace kept::http

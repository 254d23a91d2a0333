#include "http/message.h"

#include <fmt/format.h>

#include <boost/url/params_view.hpp>
#include <boost/url/url.hpp>

#include "core/error.h"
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

Form ParseForm(std::string_view text) {
  Form form;
  const auto encoded = boost::urls::make_pct_string_view(text);
  if (!encoded)
    throw Error(Fault::kInvalid, "The parameters are not percent-encoded as they must be.");
  // This escapes what browsers leave as it is, such as "{" and "|".
  boost::urls::url query;
  query.set_encoded_query(*encoded);
  for (const auto& parameter : boost::urls::params_view(query.encoded_query(), {true})) {
    if (!parameter.key.empty() && !form.emplace(parameter.key, parameter.value).second)
      throw Error(Fault::kInvalid, "A parameter is given twice.");
  }
  return form;
}

Response JsonResponse(int status, const Json& body) {
  return {status,
          {{"Content-Type", "application/json"}, {"Cache-Control", "no-store"}},
          DumpJson(body)};
}

Response ErrorResponse(int status, std::string_view key, std::string_view message) {
  return JsonResponse(status, {{"error", key}, {"code", key}, {"message", message}});
}

Response ResponseFor(const Error& error) {
  const auto respond = [&](int status, std::string_view key) {
    Json body = DetailsOf(error);
    body.update({{"error", key}, {"message", error.what()}});
    return JsonResponse(status, body);
  };
  switch (error.fault()) {
    case Fault::kInvalid:
      return respond(400, "invalid");
    case Fault::kNotFound:
      return respond(404, "not_found");
    case Fault::kForbidden:
      return respond(403, "forbidden");
    case Fault::kConflict:
      return respond(409, "conflict");
    default:
      return respond(503, "try_later");
  }
}

Response PageResponse(int status, std::string_view title, std::string_view content) {
  return {.status = status,
          .headers = {{"Content-Type", "text/html; charset=utf-8"},
                      {"Cache-Control", "no-store"},
                      {"Referrer-Policy", "same-origin"},
                      {"X-Robots-Tag", "noindex"},
                      {"Content-Security-Policy",
                       "default-src 'self'; frame-ancestors 'none'; base-uri 'none'"}},
          .body = fmt::format(R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{0}</title><link rel="icon" href="/icon.svg"><link rel="stylesheet" href="/app.css">
<script src="/theme.js"></script></head>
<body><main class="lone-page"><div class="card padded stack"><h1>{0}</h1>{1}</div></main></body></html>
)",
                              EscapeHtml(title), content)};
}

std::string EscapeHtml(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    const bool is_markup = std::string_view("<>&\"'").find(letter) != std::string_view::npos;
    escaped += is_markup ? fmt::format("&#{};", static_cast<int>(letter)) : std::string(1, letter);
  }
  return escaped;
}

}  // namespace kept::http

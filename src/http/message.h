#pragma once

// Requests and responses as plain values, so that only connection.cpp compiles Beast.

#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/json.h"

namespace kept::http {

using Headers = std::vector<std::pair<std::string, std::string>>;

struct Request {
  std::string method;
  std::string path;  // without the query
  Headers headers;   // names in lower case

  // "" when it is absent.
  std::string_view Header(std::string_view lower_case_name) const;
  std::string_view Cookie(std::string_view name) const;
};

struct Response {
  int status = 200;
  Headers headers;
  std::string body;
};

Response JsonResponse(int status, const Json& body);
// {"error": key, "message": …}; the key is stable and the message is for people.
Response ErrorResponse(int status, std::string_view key, std::string_view message);

// The way back to one request's client: one Respond, or a stream. Safe to call from any thread; no
// call blocks.
class Responder {
 public:
  virtual ~Responder() = default;

  virtual void Respond(Response response) = 0;

  // An event stream. While it is quiet, comments keep it alive.
  virtual void BeginStream(Headers headers) = 0;
  virtual void Write(std::string chunk) = 0;
  virtual void EndStream() = 0;

  // Requested when the client has gone.
  virtual std::stop_token Closed() const = 0;
};

using BodyHandler = std::function<void(std::string body, const std::shared_ptr<Responder>&)>;

// Decided from the head alone, so that nobody unknown makes the server hold a large body.
struct Admitted {
  std::size_t max_body_bytes = 0;
  BodyHandler handle;
};
using Admission = std::variant<Response, Admitted>;

// Runs on the network threads, so it must not wait.
using Handler = std::function<Admission(const Request&)>;

}  // namespace kept::http

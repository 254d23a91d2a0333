#include "http/deferred.h"

#include "core/error.h"
#include "core/limits.h"
#include "core/log.h"

namespace kept::http {
namespace {

constexpr std::size_t kMaxJsonBytes = 32 * kKiB;

}  // namespace

Admitted Deferred::WithText(std::size_t max_bytes,
                            std::function<Response(const std::string&)> serve) {
  return {max_bytes, [this, serve = std::move(serve)](std::string body,
                                                      const std::shared_ptr<Responder>& responder) {
            workers_.Post([serve, body = std::move(body), responder] {
              try {
                responder->Respond(serve(body));
              } catch (const Error& error) {
                responder->Respond(ResponseFor(error));
              } catch (const std::exception& error) {
                Log(Severity::kError, "A request failed unexpectedly: {}", error.what());
                responder->Respond(ErrorResponse(500, "internal", "Kept hit an internal error."));
              }
            });
          }};
}

Admitted Deferred::WithJson(std::function<Response(const Json& body)> serve) {
  return WithText(kMaxJsonBytes, [serve = std::move(serve)](const std::string& body) {
    return serve(body.empty() ? Json::object() : ParseJson(body));
  });
}

Response Unauthorized() {
  return JsonResponse(
      401,
      {{"error", "unauthorized"},
       {"code", "unauthorized"},
       {"message", "Sign in, or send Authorization: Bearer with a token from kept token create."},
       {"words", "You have been signed out. Sign in again."}});
}

std::optional<Response> RefusalWithout(Scope scope, const std::optional<Caller>& caller) {
  if (!caller) return Unauthorized();
  if (caller->scopes.Has(scope)) return std::nullopt;
  return ResponseFor(Error(Fault::kForbidden, "That takes the {} scope.", NameOf(scope))
                         .Worded("That can't be done from here. Ask a grown-up.")
                         .Coded("needs_scope"));
}

}  // namespace kept::http

#include "mcp/server.h"

#include "core/error.h"
#include "core/limits.h"
#include "core/log.h"
#include "core/text.h"
#include "mcp/batch.h"
#include "mcp/client_call.h"

namespace kept::mcp {
namespace {

constexpr std::size_t kMaxThreads = 256;
constexpr std::size_t kMaxBatch = 100;
constexpr std::size_t kMaxBytesParsedAtOnce = 64 * kKiB;

Json Capabilities() {
  return {{"tools", Json::object()},
          {"resources", {{"subscribe", true}}},
          {"prompts", Json::object()},
          {"completions", Json::object()},
          {"logging", Json::object()}};
}

// For use inside a catch block.
Answer AnswerForException(const Json& id) {
  try {
    throw;
  } catch (const RpcError& error) {
    return {.status = error.status, .body = ErrorText(id, error)};
  } catch (const Error& error) {
    return {.body = ErrorText(id, {RpcCode::kRefused, error.what()})};
  } catch (const std::exception& error) {
    Log(Severity::kError, "A call failed unexpectedly: {}", error.what());
    return {.body =
                ErrorText(id, {RpcCode::kInternal, "Kept hit an internal error. See its log."})};
  }
}

std::string ListenerOf(const Origin& origin, const Json& request_id) {
  return origin.Client() + "/" + DumpJson(request_id);
}

void RequireSession(const Origin& origin) {
  if (origin.session) return;
  throw RpcError(RpcCode::kInvalidRequest,
                 "This needs a session. Send initialize, then its Mcp-Session-Id.", 400);
}

}  // namespace

Server::Server(const Catalog& catalog, Subscriptions& subscriptions, const ServerOptions& options)
    : catalog_(catalog),
      server_info_({{"name", "kept"}, {"title", "Kept"}, {"version", options.version}}),
      limiter_(options.calls_per_second),
      subscriptions_(subscriptions),
      sessions_(
          options.session_idle_limit,
          [this](const std::string& id) { return subscriptions_.IsAttached(id); },
          [this](const std::string& id) { subscriptions_.End(id); }),
      workers_(kMaxThreads) {}

Server::~Server() { Shutdown(); }

void Server::Shutdown() {
  in_flight_.StopAll();
  subscriptions_.EndStreamsOf([](const Caller&) { return true; });
}

void Server::Receive(Origin origin, std::string text, const std::shared_ptr<Reply>& reply) {
  // A line connection has a thread of its own, and its messages must stay in order.
  if (text.size() <= kMaxBytesParsedAtOnce || !origin.http) return Parse(origin, text, reply);
  parser_.Post([this, origin = std::move(origin), text = std::move(text), reply] {
    Parse(origin, text, reply);
  });
}

void Server::Parse(const Origin& origin, std::string_view text,
                   const std::shared_ptr<Reply>& reply) {
  Json envelope;
  try {
    envelope = ParseJson(text);
  } catch (const Error& error) {
    return reply->Finish({.status = 400, .body = ErrorText({}, {RpcCode::kParse, error.what()})});
  }
  if (envelope.is_array()) return RouteBatch(origin, std::move(envelope), reply);
  Route(origin, std::move(envelope), reply);
}

void Server::RouteBatch(Origin origin, Json batch, const std::shared_ptr<Reply>& reply) {
  try {
    const bool stateless = origin.http && origin.http->version == kStatelessVersion;
    if (stateless || JoinSession(origin).version != kOldestVersion) {
      throw RpcError(RpcCode::kInvalidRequest, "Batches exist only in protocol 2025-03-26.", 400);
    }
    if (batch.empty() || batch.size() > kMaxBatch) {
      throw RpcError(RpcCode::kInvalidRequest,
                     fmt::format("A batch holds from 1 to {} messages.", kMaxBatch), 400);
    }
  } catch (const RpcError&) {
    return reply->Finish(AnswerForException({}));
  }
  const std::shared_ptr<Reply> gathered = GatherBatch(reply, batch.size());
  for (Json& envelope : batch) Route(origin, std::move(envelope), gathered);
}

void Server::Route(Origin origin, Json envelope, const std::shared_ptr<Reply>& reply) {
  const Json id = IdOf(envelope);
  try {
    Exchange exchange{std::move(origin), ReadMessage(std::move(envelope)), {}, reply};
    const bool stateless = stateless::Applies(exchange.origin, exchange.request);
    if (exchange.request.type != Message::Type::kRequest) {
      if (!stateless) JoinSession(exchange.origin);
      Notice(exchange.origin, std::move(exchange.request));
      return reply->Finish({.status = 202});
    }
    if (exchange.origin.http &&
        !limiter_.Allow(exchange.origin.caller.credential_id, std::chrono::steady_clock::now())) {
      throw RpcError(RpcCode::kRefused, "Too many calls a second. Slow down and try again.", 429);
    }
    if (!stateless && exchange.request.method == "initialize") return Initialize(exchange);
    exchange.traits = stateless ? stateless::ReadTraits(exchange.origin, exchange.request)
                                : JoinSession(exchange.origin);
    if (stateless && exchange.request.method == "subscriptions/listen") return Listen(exchange);
    if (auto result = ServeLifecycle(exchange)) {
      return reply->Finish(Complete(exchange, std::move(*result)));
    }
    Dispatch(std::move(exchange));
  } catch (const std::exception&) {
    reply->Finish(AnswerForException(id));
  }
}

ClientTraits Server::JoinSession(Origin& origin) {
  const std::string header = origin.http ? origin.http->version : "";
  if (!header.empty() && !IsHandshakeVersion(header)) throw stateless::UnsupportedVersion(header);
  if (origin.http && !origin.http->session_id.empty()) {
    origin.session = sessions_.Find(origin.caller.credential_id, origin.http->session_id);
    if (!origin.session) {
      throw RpcError(RpcCode::kRefused, "That session has ended. Send initialize again.", 404);
    }
  }
  ClientTraits traits = origin.session ? origin.session->traits() : ClientTraits{};
  if (traits.version.empty()) traits.version = header.empty() ? kOldestVersion : header;
  return traits;
}

void Server::Notice(const Origin& origin, Message message) {
  if (message.type == Message::Type::kResponse) {
    in_flight_.Deliver(origin.Client(), message.id, std::move(message.params));
  } else if (message.method == "notifications/cancelled") {
    const Json& id = Member(message.params, "requestId");
    in_flight_.Cancel(origin.Client(), id);
    subscriptions_.End(ListenerOf(origin, id));
  }
}

void Server::Initialize(Exchange& exchange) {
  const Json& params = exchange.request.params;
  const std::string& wanted = RequiredText(params, "protocolVersion");
  const std::string version(IsHandshakeVersion(wanted) ? wanted : kHandshakeVersions.front());
  Origin& origin = exchange.origin;
  if (origin.http) origin.session = sessions_.Open(origin.caller.credential_id);
  origin.session->set_traits(ClientTraits::From(version, Member(params, "capabilities")));
  exchange.reply->Finish(
      {.body = ResultText(exchange.request.id, {{"protocolVersion", version},
                                                {"capabilities", Capabilities()},
                                                {"serverInfo", server_info_},
                                                {"instructions", catalog_.instructions}}),
       .session_id = origin.session->id()});
}

void Server::Listen(const Exchange& exchange) {
  if (!exchange.reply->CanStream()) {
    throw RpcError(RpcCode::kInvalidRequest, "Listening needs Accept: text/event-stream.", 406);
  }
  const Json& id = exchange.request.id;
  // Without a connection to tell clients apart, their ids would collide.
  const std::string listener =
      exchange.origin.session ? ListenerOf(exchange.origin, id) : Session().id();
  const Json& uris =
      Member(Member(exchange.request.params, "notifications"), "resourceSubscriptions");
  Json honoured = Json::object();
  try {
    for (const Json& uri : uris) {
      if (!uri.is_string()) throw RpcError(RpcCode::kInvalidParams, "A URI is a string.");
      subscriptions_.Subscribe(listener, uri);
      honoured["resourceSubscriptions"].push_back(uri);
    }
    subscriptions_.Attach(
        listener, exchange.origin.caller, exchange.reply,
        NotificationText("notifications/subscriptions/acknowledged",
                         {{"notifications", honoured}, {"_meta", {{kSubscriptionIdKey, id}}}}),
        id);
  } catch (const RpcError&) {
    subscriptions_.End(listener);
    throw;
  }
}

std::optional<Json> Server::ServeLifecycle(const Exchange& exchange) {
  const auto& [type, id, method, params] = exchange.request;
  if (exchange.IsStateless()) {
    if (method != "server/discover") return std::nullopt;
    return Json{{"supportedVersions", stateless::SupportedVersions()},
                {"capabilities", Capabilities()},
                {"instructions", catalog_.instructions}};
  }
  const std::shared_ptr<Session>& session = exchange.origin.session;
  if (method == "logging/setLevel") {
    ClientTraits traits = exchange.traits;
    traits.log_level = FromName<LogLevel>(RequiredText(params, "level"));
    if (!traits.log_level) throw RpcError(RpcCode::kInvalidParams, "That is no log level.");
    if (session) session->set_traits(std::move(traits));
  } else if (method == "resources/subscribe") {
    RequireSession(exchange.origin);
    subscriptions_.Subscribe(session->id(), RequiredText(params, "uri"));
  } else if (method == "resources/unsubscribe") {
    subscriptions_.Unsubscribe(exchange.origin.Client(), RequiredText(params, "uri"));
  } else if (method != "ping") {
    return std::nullopt;
  }
  return Json::object();
}

void Server::Dispatch(Exchange exchange) {
  const auto method = FindMethod(catalog_, exchange.request);
  if (!method) {
    throw RpcError(RpcCode::kMethodNotFound,
                   fmt::format("Unknown method \"{}\".", Shorten(exchange.request.method, 128)),
                   exchange.IsStateless() ? 404 : 200);
  }
  if (method->quick) return exchange.reply->Finish(Serve(exchange, *method, {}));

  const auto ticket = in_flight_.Begin(exchange.origin.caller.credential_id,
                                       exchange.origin.Client(), exchange.request.id);
  workers_.Post([this, exchange = std::move(exchange), method = *method, ticket] {
    const std::stop_source stop = ticket->stop;
    // Closing the stream cancels under 2026-07-28, and under no earlier version.
    const bool close_cancels = exchange.IsStateless() && exchange.origin.http;
    const std::stop_callback on_close(close_cancels ? exchange.reply->Closed() : std::stop_token(),
                                      [&stop] { stop.request_stop(); });
    Answer answer = Serve(exchange, method, stop.get_token());
    if (!in_flight_.End(ticket)) answer = {.status = 202};
    exchange.reply->Finish(std::move(answer));
  });
}

Answer Server::Serve(const Exchange& exchange, Method method, std::stop_token cancelled) {
  try {
    ClientCall call(exchange, std::move(cancelled), in_flight_, seal_);
    return Complete(exchange, method.serve(catalog_, exchange, call));
  } catch (const stateless::InputRequired& pending) {
    return Complete(exchange, pending.result);
  } catch (const std::exception&) {
    return AnswerForException(exchange.request.id);
  }
}

Answer Server::Complete(const Exchange& exchange, Json result) const {
  if (exchange.IsStateless()) stateless::Decorate(exchange.request.method, server_info_, result);
  return {.body = ResultText(exchange.request.id, result)};
}

void Server::OpenStream(Origin origin, const std::shared_ptr<Reply>& stream) {
  try {
    JoinSession(origin);
    RequireSession(origin);
    subscriptions_.Attach(origin.session->id(), origin.caller, stream, "");
  } catch (const RpcError&) {
    stream->Finish(AnswerForException({}));
  }
}

Answer Server::EndSession(Origin origin) {
  try {
    JoinSession(origin);
    RequireSession(origin);
  } catch (const RpcError&) {
    return AnswerForException({});
  }
  sessions_.End(origin.caller.credential_id, origin.session->id());
  subscriptions_.End(origin.session->id());
  return {};
}

}  // namespace kept::mcp

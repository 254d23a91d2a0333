#include "app/serve.h"

#include "app/control_client.h"
#include "app/control_server.h"
#include "app/front.h"
#include "app/process.h"
#include "app/routes/routes.h"
#include "app/web_assets.h"
#include "core/host_name.h"
#include "core/log.h"
#include "http/listener.h"

namespace kept {
namespace {

constexpr std::size_t kRouteThreads = 6;
constexpr std::size_t kServiceRouteThreads = 32;

DataFolderLock TakeOver(const std::filesystem::path& data_folder, const std::stop_token& stop) {
  while (true) {
    auto reached = ReachOrOwn(data_folder, stop);
    auto* link = std::get_if<OwnerLink>(&reached);
    if (link == nullptr) return std::get<DataFolderLock>(std::move(reached));
    if (link->kind == OwnerKind::kServer) {
      throw Error(Fault::kInvalid, "Kept is already serving {}. For a sign-in link, run: kept link",
                  data_folder.string());
    }
    if (link->Send({.name = std::string(kHandOverRequest)})) link->lines.Next();
  }
}

void PrintAddresses(const std::string& url, const std::string& sign_in_url, bool json) {
  if (json) {
    fmt::print("{}\n", DumpJson({{"url", url}, {"sign_in_url", sign_in_url}}));
  } else {
    fmt::print(
        "Kept is listening on {}\nSign in: {}\n"
        "The link works once, within an hour. For another, run: kept link\n",
        url, sign_in_url);
  }
  std::fflush(stdout);
}

// Until a stop is requested, or a household has been restored that is to take this one's place.
std::unique_ptr<Replacement> ServeOneHousehold(DataFolderLock lock, ServeOptions& options,
                                               const std::stop_token& asked_to_stop) {
  std::stop_source ending;
  const std::stop_callback on_stop(asked_to_stop, [&] { ending.request_stop(); });
  const std::stop_token stop = ending.get_token();
  std::unique_ptr<Replacement> replacement;
  Front front(options);
  World world = World::Real();
  world.at_home = [&] { return front.FindAtHome(); };
  world.midi_ports =
      options.midi_paths.empty() ? jam::SequencerPorts() : jam::RawPorts(options.midi_paths);
  if (options.check_every_seconds)
    world.check_every.emplace(std::lround(*options.check_every_seconds * 1000));
  App app(std::move(lock),
          {.calls_per_second = options.calls_per_second,
           .session_idle_limit = std::chrono::seconds(options.session_idle_seconds)},
          world);
  const std::string home(kHomeHousehold);
  for (const std::string& folder : options.allow) app.folders().Grant(home, folder, {}, {});

  http::Listener listener(options.host, options.port);
  options.port = listener.port();
  front.Open(options.port, app.data_folder() / kKeysFolder, world.clock);
  front.Announce(app.settings());

  http::Router router(front.gate(), front.doorstep(), app.households(), app.credentials(),
                      app.settings(), app.authority(), app.mcp(), WebAssets());
  Recovering recovering{app.database(), app.folders(), ending, replacement};
  SignIns sign_ins(app.services(), fmt::format("http://127.0.0.1:{}/signed-in", options.port));
  http::Deferred deferred(kRouteThreads);
  // These wait for other people's servers, and must hold up no other route.
  http::Deferred for_services(kServiceRouteThreads);
  http::Deferred for_pictures(2);
  AddBackupRoutes(router, deferred, for_pictures, app.chores().shop(), stop);
  AddUploadRoutes(router, deferred, app.chores().uploads(), app.switches());
  AddRecoveryRoute(router, deferred, recovering);
  AddConnectionRoutes(
      router, for_services,
      {app.households(), app.settings(), app.services(), app.agenda(), app.contacts(), sign_ins},
      stop);
  AddPushRoutes(router, for_services, app.devices(), stop);
  AddAnswerRoute(router, deferred, app.households(), app.recovery().answers());
  AddFeedRoutes(router, deferred, {app.households(), app.settings(), app.recovery().feeds()});
  AddJamRoutes(router, deferred, app.studio(), app.switches());
  AddSpeechRoutes(router, deferred, app.conversations(), app.models(), stop);
  AddWordingRoutes(router, deferred, app.hearing());
  AddVoiceRoutes(router, deferred, app.voices(), stop);
  router.Add("/metrics", [&app](const http::Request&, const std::optional<Caller>& caller) {
    return http::RefusalWithout(Scope::kRead, caller)
        .value_or(
            http::Response{200,
                           {{"Content-Type", "text/plain; version=0.0.4"}},
                           caller ? app.metrics().Render(app.ledger(), caller->household) : ""});
  });
  AddPolicyPages(router);
  // Whatever ends this, no request may outlive the routes.
  const std::unique_ptr<http::Listener, void (*)(http::Listener*)> stopping(
      &listener, [](http::Listener* running) { running->Stop(); });

  const ControlServer control(app);
  const std::string secret = app.credentials().CreateSignInSecret(home, std::nullopt);
  listener.Start([&router](const http::Request& request) { return router.Admit(request); },
                 front.tls());
  const Json links = app.settings().SignInLinks(secret);
  // With no plain way in, even this computer's browser has first to trust the certificate.
  const bool must_trust = links.contains("join_url") && front.LocalUrl().starts_with("https");
  PrintAddresses(front.LocalUrl(), TextMember(links, must_trust ? "join_url" : "url"),
                 options.json);

  app.StartBackground();

  WaitFor(stop);
  // The page is still to be told that its household is ready.
  if (!asked_to_stop.stop_requested()) std::this_thread::sleep_for(std::chrono::milliseconds(500));
  Log(Severity::kInfo, "Stopping.");
  app.Stop();
  listener.Stop();
  const std::scoped_lock recovered(recovering.mutex);
  return replacement;
}

}  // namespace

std::string CleanPublicUrl(std::string url) {
  while (url.ends_with('/')) url.pop_back();
  const std::size_t host = url.find("://") + 3;
  const bool has_scheme = url.starts_with("http://") || url.starts_with("https://");
  if (!url.empty() && !(has_scheme && ParseAuthority(url.substr(host)))) {
    throw Error(Fault::kInvalid,
                "--public-url is a scheme and a host with no path, like https://kept.example.org");
  }
  return url;
}

void Serve(const std::filesystem::path& data_folder, ServeOptions options,
           const std::stop_token& stop) {
  // Bad flags are refused before another Kept is asked to hand over.
  const Front checked(options);
  EnableInfoLogs(options.log_format == "json" ? LogFormat::kJson : LogFormat::kText);
  while (const auto replacement = ServeOneHousehold(TakeOver(data_folder, stop), options, stop)) {
    const DataFolderLock lock = TakeOver(data_folder, stop);
    replacement->Install();
  }
}

}  // namespace kept

#include "app/serve.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>

#include "app/control_client.h"
#include "app/control_server.h"
#include "app/process.h"
#include "app/routes/routes.h"
#include "app/web_assets.h"
#include "chores/actions/checks/addresses.h"
#include "core/host_name.h"
#include "core/log.h"
#include "http/listener.h"

namespace kept {
namespace {

constexpr std::size_t kRouteThreads = 6;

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

std::string LocalUrl(const std::string& host, int port) {
  const std::string name = HostAsTyped(host);
  const bool everywhere = name == "0.0.0.0" || name == "[::]";
  return fmt::format("http://{}:{}", everywhere ? "127.0.0.1" : name, port);
}

// A proxy may give Kept HTTPS at home alone, under a name that nobody else can look up.
bool IsReachedFromOutside(const std::string& public_url) {
  if (public_url.empty()) return false;
  const std::string host = HostAsTyped(public_url);
  const auto ends = [&](std::string_view ending) { return host.ends_with(ending); };
  const bool is_private_address =
      ParseAuthority(host)->is_address && !host.starts_with("127.") &&
      !chores::IsPublicAddress(host.starts_with('[') ? host.substr(1, host.size() - 2) : host);
  return !is_private_address &&
         std::ranges::none_of(Names(".local", ".localhost", ".lan", ".home.arpa", ".internal"),
                              ends);
}

// Where a phone at home reaches this server; empty when it listens on loopback alone.
std::string UrlAtHome(const std::string& host, int port) {
  std::string name = HostAsTyped(host);
  if (name == "localhost" || name == "[::1]" || name.starts_with("127.")) return {};
  if (name != "0.0.0.0" && name != "[::]") return LocalUrl(host, port);
  ifaddrs* first = nullptr;
  CheckCall(getifaddrs(&first), "list this computer's addresses");
  const std::unique_ptr<ifaddrs, decltype(&freeifaddrs)> all(first, freeifaddrs);
  for (const ifaddrs* one = first; one != nullptr; one = one->ifa_next) {
    const bool is_usable = (one->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING;
    if (!is_usable || one->ifa_addr == nullptr || one->ifa_addr->sa_family != AF_INET) continue;
    std::array<char, INET_ADDRSTRLEN> text{};
    inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in*>(one->ifa_addr)->sin_addr, text.data(),
              text.size());
    return LocalUrl(text.data(), port);
  }
  return {};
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
  const std::string public_url = CleanPublicUrl(options.public_url);
  http::Gate gate(options.host, public_url, options.allowed_hosts);
  int port = 0;
  World world = World::Real();
  // Asked each time, as the network may come up later or change.
  world.lan_url = [&] { return public_url.empty() ? UrlAtHome(options.host, port) : public_url; };
  if (options.check_every_seconds)
    world.check_every.emplace(std::lround(*options.check_every_seconds * 1000));
  App app(std::move(lock),
          {.calls_per_second = options.calls_per_second,
           .session_idle_limit = std::chrono::seconds(options.session_idle_seconds)},
          world);
  const std::string home(kHomeHousehold);
  for (const std::string& folder : options.allow) app.folders().Grant(home, folder, {}, {});

  http::Router router(std::move(gate), app.households(), app.credentials(), app.settings(),
                      app.authority(), app.mcp(), WebAssets());
  Recovering recovering{app.database(), app.folders(), ending, replacement};
  http::Deferred deferred(kRouteThreads);
  http::Deferred for_pictures(2);
  AddBackupRoutes(router, deferred, for_pictures, app.chores().shop(), stop);
  AddUploadRoutes(router, deferred, app.chores().uploads(), app.switches());
  AddRecoveryRoute(router, deferred, recovering);
  AddConnectionRoutes(
      router, deferred,
      {app.households(), app.settings(), app.services(), app.agenda(), app.contacts()}, stop);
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
  http::Listener listener(options.host, options.port);
  options.port = port = listener.port();
  const std::string url = LocalUrl(options.host, port);
  app.settings().SetBaseUrl(public_url.empty() ? url : public_url,
                            IsReachedFromOutside(public_url));

  const ControlServer control(app);
  const std::string secret = app.credentials().CreateSignInSecret(home, std::nullopt);
  listener.Start([&router](const http::Request& request) { return router.Admit(request); });
  PrintAddresses(url, TextMember(app.settings().SignInLinks(secret), "url"), options.json);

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
  const http::Gate checked(options.host, CleanPublicUrl(options.public_url), options.allowed_hosts);
  EnableInfoLogs(options.log_format == "json" ? LogFormat::kJson : LogFormat::kText);
  while (const auto replacement = ServeOneHousehold(TakeOver(data_folder, stop), options, stop)) {
    const DataFolderLock lock = TakeOver(data_folder, stop);
    replacement->Install();
  }
}

}  // namespace kept

#include "app/serve.h"

#include "app/control_client.h"
#include "app/control_server.h"
#include "app/process.h"
#include "app/web_assets.h"
#include "core/host_name.h"
#include "core/log.h"
#include "http/listener.h"

namespace kept {
namespace {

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

std::string LocalUrl(const std::string& host, int port) {
  const std::string name = HostAsTyped(host);
  const bool everywhere = name == "0.0.0.0" || name == "[::]";
  return fmt::format("http://{}:{}", everywhere ? "127.0.0.1" : name, port);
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

}  // namespace

void Serve(const std::filesystem::path& data_folder, const ServeOptions& options,
           const std::stop_token& stop) {
  const std::string public_url = CleanPublicUrl(options.public_url);
  http::Gate gate(options.host, public_url, options.allowed_hosts);
  EnableInfoLogs();
  App app(TakeOver(data_folder, stop),
          {.calls_per_second = options.calls_per_second,
           .session_idle_limit = std::chrono::seconds(options.session_idle_seconds)});
  Households& households = app.households();
  const std::string home(kHomeHousehold);
  for (const std::string& folder : options.allow) households.folders.Grant(home, folder, {}, {});

  http::Router router(std::move(gate), households, app.mcp(), WebAssets());
  http::Listener listener(options.host, options.port);
  const std::string url = LocalUrl(options.host, listener.port());
  households.settings.SetBaseUrl(public_url.empty() ? url : public_url);
  const ControlServer control(app);
  const std::string secret = households.credentials.CreateSignInSecret(home, std::nullopt);
  listener.Start([&router](const http::Request& request) { return router.Admit(request); });
  PrintAddresses(url, households.settings.SignInUrl(secret), options.json);

  WaitFor(stop);
  Log(Severity::kInfo, "Stopping.");
  app.Stop();
  listener.Stop();
}

}  // namespace kept

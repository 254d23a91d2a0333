// `kept alexa`: the add-on package, and the static client that links it.

#include "app/shell.h"
#include "core/posix.h"
#include "core/text.h"

namespace kept {
namespace {

constexpr std::array kIconSizes = {64, 72, 88, 126, 180, 241};

Json ListingFor(const std::string& base) {
  Json icons = Json::array();
  for (const int size : kIconSizes)
    icons.push_back({{"size", fmt::format("{0}x{0}", size)},
                     {"uri", fmt::format("{}/icon-{}.png", base, size)}});
  return {
      {"name", {{"value", "Kept"}}},
      {"shortDescription",
       "The household assistant that keeps its word: mornings, delays, music ideas and backups."},
      {"fullDescription",
       "Kept runs on your own computer. It gets the household out of the door on time, traces what "
       "a delay puts at "
       "risk, finds the musical idea that you walked past, and backs things up. It proposes, an "
       "adult approves, and "
       "only evidence makes a thing done."},
      {"examplePhrases",
       {"Ask Kept what I need to know", "Tell Kept I'm stuck, forty minutes late",
        "Ask Kept what I just walked past", "Ask Kept to back up my photos"}},
      {"privacyAndCompliance",
       {{"privacyPolicyUrl", base + "/privacy"}, {"termsOfUseUrl", base + "/terms"}}},
      {"mediaAssets",
       {{"icons", {{"light", icons}}},
        {"carouselImages",
         Json::array({{{"uri", base + "/carousel.png"},
                       {"size", "600x900"},
                       {"altText", "Kept: propose, approve, verify, receipt."}}})}}}};
}

}  // namespace

void Shell::WriteAddOn(const AlexaFlags& flags) {
  const std::string base = CleanPublicUrl(
      flags.public_url.empty() ? Ask(PublicUrlRequest{}).get<std::string>() : flags.public_url);
  if (!base.starts_with("https://"))
    throw Error(Fault::kInvalid, "Alexa+ needs a public HTTPS address. Give it with --public-url.");
  const std::string country = flags.locale.substr(flags.locale.find('-') + 1);
  if (flags.locale.size() != 5 || country.size() != 2)
    throw Error(Fault::kInvalid, "A locale is written like en-US.");
  const Json endpoint = {{"type", "HTTPS"}, {"uri", base + "/mcp"}};
  const Json manifest = {
      {"manifestVersion", "1.0"},
      {"storeListing",
       {{"distributionCountries", Json::array({country})},
        {"locales", {{flags.locale, ListingFor(base)}}}}},
      {"integrations",
       Json::array({{{"type", "MCP"}, {"config", {{"endpoints", {{"default", endpoint}}}}}}})},
      {"accountLinking", {{"enabled", true}}}};
  const std::filesystem::path package = std::filesystem::absolute(flags.folder) / "addon-package";
  CreatePrivateFolder(package);
  SaveFile(OpenFolder(package).get(), "addon.json", manifest.dump(2) + "\n");

  // The secret is printed and never written, as the package is uploaded.
  Json result = Ask(ClientRequest{"Alexa+", flags.redirect_uris});
  result.update({{"manifest", package / "addon.json"},
                 {"mcp_url", base + "/mcp"},
                 {"authorization_url", base + "/oauth/authorize"},
                 {"token_url", base + "/oauth/token"}});
  Print(result, fmt::format("Wrote {0}\n\nFor alexa-ai configure-account-linking:\n  Authorization "
                            "URL  {1}/oauth/authorize\n"
                            "  Token URL          {1}/oauth/token\n  Client ID          {2}\n  "
                            "Client secret      {3}\n\n{4}",
                            Printable(TextMember(result, "manifest")), base,
                            TextMember(result, "client_id"),
                            result.contains("client_secret")
                                ? TextMember(result, "client_secret") + "  (shown only now)"
                                : "as before",
                            result.at("redirect_uris").empty()
                                ? "Amazon's tool shows its redirect addresses. Run this again with "
                                  "--redirect-uri for each.\n"
                                : fmt::format("Check the server with: kept doctor {}\n", base)));
}

}  // namespace kept

#include "app/cards.h"

#include "app/web_assets.h"
#include "core/enum_names.h"

namespace kept {

void AddCardResources(mcp::Catalog& catalog) {
  constexpr const char* kCardType = "text/html;profile=mcp-app";
  const std::vector<http::Asset> assets = WebAssets();
  const std::string_view html = std::ranges::find(assets, "card.html", &http::Asset::name)->bytes;
  for (const std::string_view card : Names("departure", "options", "receipt", "near-miss")) {
    catalog.resources.push_back({.uri = mcp::CardUri(card),
                                 .name = fmt::format("{}-card", card),
                                 .description = "Shows a tool's result on a screen.",
                                 .mime_type = kCardType,
                                 .read = [html](mcp::Call&, const std::string&) {
                                   return mcp::ResourceContent{kCardType, std::string(html)};
                                 }});
  }
}

}  // namespace kept

#include "app/cards.h"

#include "app/web_assets.h"
#include "core/enum_names.h"

namespace kept {

void AddCardResources(mcp::Catalog& catalog) {
  constexpr const char* kCardType = "text/html;profile=mcp-app";
  const std::vector<http::Asset> assets = WebAssets();
  const std::string_view html = std::ranges::find(assets, "card.html", &http::Asset::name)->bytes;
  using enum mcp::Card;
  for (const mcp::Card card : {kDeparture, kOptions, kReceipt, kNearMiss}) {
    catalog.resources.push_back({.uri = UriOf(card),
                                 .name = fmt::format("{}-card", NameOf(card)),
                                 .description = "Shows a tool's result on a screen.",
                                 .mime_type = kCardType,
                                 .read = [html](mcp::Call&, const std::string&) {
                                   return mcp::ResourceContent{kCardType, std::string(html)};
                                 }});
  }
}

}  // namespace kept

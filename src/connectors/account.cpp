#include "connectors/account.h"

#include <array>

#include "connectors/mail.h"
#include "connectors/transfer.h"
#include "core/text.h"

namespace kept::connectors {
namespace {

struct Form {
  std::string_view name;
  std::string_view scheme;  // it, or it with an "s"
  std::string_view default_url;
  bool needs_secret;
};

constexpr std::array<Form, 10> kForms = {
    {{"Calendar", "http", "", true},
     {"Calendar feed", "http", "", false},
     {"Calendar file", "", "", false},
     {"Outgoing mail", "smtp", "", false},
     {"Incoming mail", "imap", "", true},
     {"ntfy", "http", "https://ntfy.sh", false},
     {"Home Assistant", "http", "", true},
     {"TomTom", "http", "https://api.tomtom.com", true},
     {"AeroAPI", "http", "https://aeroapi.flightaware.com", true},
     {"17TRACK", "http", "https://api.17track.net", true}}};

std::string TidiedUrl(std::string url, Kind kind, const Form& form) {
  if (url.empty()) url = form.default_url;
  if (url.empty())
    throw Error(Fault::kInvalid, "Give its {}.", form.scheme.empty() ? "path" : "address");
  if (form.scheme.empty()) return url;
  const std::size_t colon = url.find("://");
  if (colon != url.npos && FoldCase(url).starts_with("webcal")) url.replace(0, colon, "https");
  const Url parts = ParseUrl(url);
  if (parts.scheme != form.scheme && parts.scheme != std::string(form.scheme) + "s") {
    throw Error(Fault::kInvalid, "The address must start with {0}s:// or {0}://.", form.scheme);
  }
  if (parts.has_login && kind != Kind::kIcsFeed) {
    throw Error(Fault::kInvalid, "Put the login in its own fields, not in the address.");
  }
  while (!IsCalendar(kind) && url.ends_with('/')) url.pop_back();
  if (kind == Kind::kHomeAssistant && url.ends_with("/api")) url.resize(url.size() - 4);
  return url;
}

}  // namespace

Account Tidied(Account account) {
  if (*account.kind == Kind::kSimulated)
    throw Error(Fault::kInvalid, "Only the demo has simulated services.");
  const Form& form = kForms.at(static_cast<std::size_t>(*account.kind));
  for (std::string* text : {&*account.name, &*account.url, &*account.user, &*account.secret,
                            &*account.from, &*account.calendar}) {
    *text = std::string(Trim(*text));
    if (Printable(*text) != *text)
      throw Error(Fault::kInvalid, "A field holds a line break or a control character.");
  }
  if (account.name->empty()) account.name = form.name;
  account.url = TidiedUrl(*account.url, *account.kind, form);
  if (form.needs_secret && account.secret->empty())
    throw Error(Fault::kInvalid, "Give its password, token or key.");
  if (*account.kind == Kind::kSmtp) {
    if (account.from->empty()) account.from = *account.user;
    RequireMailAddress(*account.from);
  }
  return account;
}

}  // namespace kept::connectors

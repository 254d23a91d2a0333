#include <cmath>
#include <cstdlib>

#include "connectors/messenger.h"
#include "connectors/tracking.h"
#include "connectors/transfer.h"
#include "core/text.h"

namespace kept::connectors {
namespace {

Request RequestFor(const Account& account, const std::string& path, const Json& body = {}) {
  return {.url = *account.url + "/api/" + path,
          .headers = {"Authorization: Bearer " + *account.secret, "Content-Type: application/json"},
          .body = body.is_null() ? "" : DumpJson(body),
          // An announcement is answered only once it has been spoken.
          .timeout = std::chrono::seconds(body.is_null() ? 15 : 60)};
}

// Null when there is no such entity.
Json StateOf(const Account& account, const std::string& entity, const std::stop_token& stop) {
  const Response response =
      Transfer(account, RequestFor(account, "states/" + EncodePercent(entity)), stop);
  if (response.status == 404) return {};
  if (!response.IsOk()) Refused(account, response);
  return ParseJson(response.body);
}

std::string MarkOf(const Json& state) {
  return TextMember(state, "state") + " " + TextMember(state, "last_changed");
}

class HomeAssistant final : public Messenger {
 public:
  explicit HomeAssistant(Account account) : account_(std::move(account)) {}

  // A wrong entity is answered with success, so it is looked up first.
  std::string Send(const Message& message, const std::stop_token& stop) override {
    const bool announces = message.address.starts_with("assist_satellite.");
    Json before;
    try {
      before = StateOf(account_, message.address, stop);
    } catch (const NoAnswer& silence) {
      throw NoAnswer(silence.what(), false);
    }
    if (before.is_null() && announces)
      throw Error(Fault::kFailed, "{} has no entity {}.", *account_.name, message.address);
    Json body = {{"message", message.text}};
    body[before.is_null() ? "title" : "entity_id"] =
        before.is_null() ? message.subject : message.address;
    const std::string service =
        announces          ? "assist_satellite/announce"
        : before.is_null() ? "notify/" + message.address.substr(message.address.find('.') + 1)
                           : "notify/send_message";
    const Response response =
        Transfer(account_, RequestFor(account_, "services/" + service, body), stop);
    if (response.status > 500) LeftInDoubt(account_, response);
    if (!response.IsOk()) Refused(account_, response);
    return before.is_null() ? "" : MarkOf(before);
  }

  std::optional<bool> Holds(const Message& message, const std::string& mark,
                            const std::stop_token& stop) override {
    if (mark.empty()) return std::nullopt;
    const Json now = StateOf(account_, message.address, stop);
    return !now.is_null() && MarkOf(now) != mark;
  }

 private:
  Account account_;
};

}  // namespace

std::unique_ptr<Messenger> OpenHomeAssistant(Account account) {
  return std::make_unique<HomeAssistant>(std::move(account));
}

void CheckHomeAssistant(const Account& account, const std::stop_token& stop) {
  TransferJson(account, RequestFor(account, ""), stop);
}

TravelTime ReadTravelSensor(const Account& account, const std::string& entity,
                            const std::stop_token& stop) {
  const Json state = StateOf(account, entity, stop);
  if (state.is_null()) throw Error(Fault::kFailed, "{} has no entity {}.", *account.name, entity);
  const std::string text = TextMember(state, "state");
  const std::string unit = TextMember(Member(state, "attributes"), "unit_of_measurement");
  const double minutes_each = unit == "s"               ? 1.0 / 60
                              : unit == "h"             ? 60
                              : unit.starts_with("min") ? 1
                                                        : 0;
  char* end = nullptr;
  const double minutes = std::strtod(text.c_str(), &end) * minutes_each;
  if (text.empty() || *end != '\0' || minutes_each == 0 || !IsTravelTime(minutes)) {
    throw Error(Fault::kFailed, "{} reads \"{} {}\", which is no travel time.", entity,
                Shorten(text, 40), Shorten(unit, 10));
  }
  const std::string reported = TextMember(state, "last_reported");
  return {static_cast<int>(std::lround(minutes)),
          ParseInstant(reported.empty() ? TextMember(state, "last_updated") : reported)};
}

}  // namespace kept::connectors

#include "connectors/tracking.h"

#include <cmath>

#include "connectors/transfer.h"
#include "core/text.h"

namespace kept::connectors {
namespace {

using namespace std::chrono_literals;

constexpr int kAlreadyRegistered = -18'019'901;
constexpr int kNotRegistered = -18'019'902;

const Json& First(const Json& list) {
  static const Json kNothing;
  return list.is_array() && !list.empty() ? list.front() : kNothing;
}

// 17TRACK's refusals ride inside a success. Null for the one that is `expected`.
Json Ask17Track(const Account& account, std::string_view what, const std::string& number,
                int expected, const std::stop_token& stop) {
  const Json answer =
      TransferJson(account,
                   {.url = fmt::format("{}/track/v2.4/{}", *account.url, what),
                    .headers = {"17token: " + *account.secret, "Content-Type: application/json"},
                    .body = DumpJson(Json::array({{{"number", number}}}))},
                   stop);
  const Json& data = Member(answer, "data");
  if (const Json& accepted = First(Member(data, "accepted")); !accepted.is_null()) return accepted;
  const Json& rejection = Member(First(Member(data, "rejected")), "error");
  const Json& error = rejection.is_null() ? First(Member(data, "errors")) : rejection;
  if (Member(error, "code") == expected) return {};
  throw Error(Fault::kFailed, "{} did not take that number: {}", *account.name,
              Shorten(TextMember(error, "message"), 200));
}

}  // namespace

TravelTime ReadDrivingTime(const Account& tomtom, Position from, Position to,
                           const std::stop_token& stop) {
  const Json answer = TransferJson(
      tomtom,
      {.url = fmt::format(
           "{}/routing/1/calculateRoute/{:.6f},{:.6f}:{:.6f},{:.6f}/"
           "json?key={}&traffic=true&computeTravelTimeFor=all&routeRepresentation=summaryOnly",
           *tomtom.url, from.latitude, from.longitude, to.latitude, to.longitude,
           EncodePercent(*tomtom.secret))},
      stop);
  const Json& seconds =
      Member(Member(First(Member(answer, "routes")), "summary"), "travelTimeInSeconds");
  if (!seconds.is_number() || !IsTravelTime(seconds.get<double>() / 60))
    throw Error(Fault::kFailed, "{} found no route.", *tomtom.name);
  return {.minutes = static_cast<int>(std::ceil(seconds.get<double>() / 60))};
}

std::optional<FlightStatus> ReadFlight(const Account& aeroapi, const std::string& ident,
                                       Instant departure, const std::stop_token& stop) {
  const Json answer =
      TransferJson(aeroapi,
                   {.url = fmt::format("{}/aeroapi/flights/{}?start={}&end={}", *aeroapi.url,
                                       EncodePercent(ident), FormatInstant(departure - 12h),
                                       FormatInstant(departure + 12h)),
                    .headers = {"x-apikey: " + *aeroapi.secret}},
                   stop);
  std::optional<FlightStatus> nearest;
  std::chrono::milliseconds gap = 12h;
  for (const Json& leg : Member(answer, "flights")) {
    const auto time = [&](const char* name) { return ParseInstant(TextMember(leg, name)); };
    const auto leaves = time("scheduled_out");
    if (!leaves || std::chrono::abs(*leaves - departure) > gap) continue;
    gap = std::chrono::abs(*leaves - departure);
    const auto arrives = time("actual_in") ? time("actual_in") : time("estimated_in");
    const Json& delay = Member(leg, "arrival_delay");
    const double late = delay.is_number() ? delay.get<double>() / 60
                        : arrives && time("scheduled_in")
                            ? static_cast<double>((*arrives - *time("scheduled_in")) / 1min)
                            : 0;
    nearest = {IsTravelTime(late) ? static_cast<int>(std::lround(late)) : 0,
               Member(leg, "cancelled") == true, time("actual_in").has_value()};
  }
  return nearest;
}

void RegisterParcel(const Account& account, const std::string& number,
                    const std::stop_token& stop) {
  Ask17Track(account, "register", number, kAlreadyRegistered, stop);
}

std::optional<ParcelStatus> ReadParcel(const Account& account, const std::string& number,
                                       const std::stop_token& stop) {
  const Json parcel = Ask17Track(account, "gettrackinfo", number, kNotRegistered, stop);
  if (parcel.is_null()) return std::nullopt;
  const Json& info = Member(parcel, "track_info");
  const Json& due = Member(Member(info, "time_metrics"), "estimated_delivery_date");
  const auto latest = ParseInstant(TextMember(due, "to"));
  return ParcelStatus{Shorten(TextMember(Member(info, "latest_status"), "status"), 40),
                      latest ? latest : ParseInstant(TextMember(due, "from"))};
}

}  // namespace kept::connectors

#include <filesystem>

#include "connectors/connector.h"
#include "connectors/transfer.h"
#include "core/posix.h"

namespace kept::connectors {
namespace {

class Feed final : public Calendar {
 public:
  explicit Feed(Account account) : account_(std::move(account)) {}

  std::vector<CalendarObject> List(Instant /*from*/, Instant /*to*/,
                                   const std::stop_token& stop) override {
    std::vector<CalendarObject> whole(1);
    Response response = Transfer(account_,
                                 {.url = *account_.url,
                                  .logs_in = true,
                                  .follows_redirects = true,
                                  .max_bytes = kMaxCalendarBytes,
                                  .timeout = std::chrono::seconds(60)},
                                 stop);
    if (!response.IsOk()) Refused(account_, response);
    whole[0].text = std::move(response.body);
    return whole;
  }

 private:
  Account account_;
};

}  // namespace

Connector CalendarLink() {
  return {.kind = "ics_feed",
          .name = "Calendar feed",
          .form = Form{"Calendar link",
                       "link",
                       "Google, Outlook or the school's calendar. Kept can only read it.",
                       "In Google Calendar's settings, copy the “Secret address in iCal format”. "
                       "In Outlook, publish the calendar and copy its ICS link. Kept treats the "
                       "link as a password.",
                       {.url = Entry{"Link", "https://… or webcal://…"}}},
          .scheme = "http",
          .url_is_secret = true,
          .serves = {Service::kCalendar},
          .calendar = [](const Link& link) { return std::make_unique<Feed>(link.account); }};
}

}  // namespace kept::connectors

#include <filesystem>

#include "connectors/calendar.h"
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
    if (*account_.kind == Kind::kIcsFile) {
      if (!std::filesystem::is_regular_file(*account_.url))
        throw Error(Fault::kFailed, "There is no calendar file at that path.");
      whole[0].text = ReadCalendarFile(*account_.url);
      return whole;
    }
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

std::unique_ptr<Calendar> OpenFeed(Account account) {
  return std::make_unique<Feed>(std::move(account));
}

std::string ReadCalendarFile(const std::string& path) {
  std::string text;
  try {
    text =
        path == "-" ? ReadAll(fileno(stdin), kMaxCalendarBytes) : ReadFile(path, kMaxCalendarBytes);
  } catch (const SystemError& error) {
    throw Error(Fault::kInvalid, "{}", error.what());
  }
  if (text.size() > kMaxCalendarBytes)
    throw Error(Fault::kInvalid, "The calendar is over the limit of 50 MB.");
  return text;
}

}  // namespace kept::connectors

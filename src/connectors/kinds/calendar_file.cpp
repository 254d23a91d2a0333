#include <filesystem>

#include "connectors/connector.h"
#include "core/posix.h"

namespace kept::connectors {
namespace {

class IcsFile final : public Calendar {
 public:
  explicit IcsFile(std::string path) : path_(std::move(path)) {}

  std::vector<CalendarObject> List(Instant /*from*/, Instant /*to*/,
                                   const std::stop_token& /*stop*/) override {
    if (!std::filesystem::is_regular_file(path_))
      throw Error(Fault::kFailed, "There is no calendar file at that path.");
    std::vector<CalendarObject> whole(1);
    whole[0].text = ReadCalendarFile(path_);
    return whole;
  }

  std::string Version() override {
    std::error_code missing;
    return fmt::format(" {} {}",
                       std::filesystem::last_write_time(path_, missing).time_since_epoch().count(),
                       std::filesystem::file_size(path_, missing));
  }

 private:
  const std::string path_;
};

}  // namespace

Connector CalendarFile() {
  return {
      .kind = "ics_file",
      .name = "Calendar file",
      .form = Form{"Calendar file",
                   "folder",
                   "An .ics file on the computer that runs Kept. Kept can only read it.",
                   "The file must be inside a folder that you have given Kept on the Folders page.",
                   {.url = Entry{"Path", "/home/you/Documents/family.ics"}}},
      .serves = {Service::kCalendar},
      .calendar = [](const Link& link) { return std::make_unique<IcsFile>(*link.account.url); }};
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

#include "core/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include "core/json.h"
#include "core/text.h"

namespace kept {
namespace {

std::atomic<bool> logs_json = false;

spdlog::logger& Logger() {
  static spdlog::logger logger = [] {
    spdlog::logger made("kept", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    made.set_pattern("%Y-%m-%d %H:%M:%S %l %v");
    made.set_level(spdlog::level::warn);
    return made;
  }();
  return logger;
}

}  // namespace

void EnableInfoLogs(LogFormat format) {
  Logger().set_level(spdlog::level::info);
  logs_json = format == LogFormat::kJson;
  if (logs_json) {
    Logger().set_pattern(R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l","message":%v})",
                         spdlog::pattern_time_type::utc);
  }
}

void LogLine(Severity severity, std::string_view message) {
  constexpr std::array kLevels = {spdlog::level::info, spdlog::level::warn, spdlog::level::err};
  const std::string line = logs_json ? DumpJson(message) : Printable(message);
  Logger().log(kLevels.at(static_cast<std::size_t>(severity)), spdlog::string_view_t(line));
}

}  // namespace kept

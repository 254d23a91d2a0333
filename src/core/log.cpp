#include "core/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include "core/text.h"

namespace kept {
namespace {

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

void EnableInfoLogs() { Logger().set_level(spdlog::level::info); }

void LogLine(Severity severity, std::string_view message) {
  constexpr std::array kLevels = {spdlog::level::info, spdlog::level::warn, spdlog::level::err};
  const std::string line = Printable(message);
  Logger().log(kLevels.at(static_cast<std::size_t>(severity)), spdlog::string_view_t(line));
}

}  // namespace kept

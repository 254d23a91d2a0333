#pragma once

#include <fmt/format.h>

#include <string_view>

namespace kept {

enum class Severity { kInfo, kWarning, kError };

// Logs go to standard error, one line each. Until this is called, only warnings and errors do.
enum class LogFormat { kText, kJson };
void EnableInfoLogs(LogFormat format);

void LogLine(Severity severity, std::string_view message);

template <class... Args>
void Log(Severity severity, fmt::format_string<Args...> message, Args&&... args) {
  LogLine(severity, fmt::format(message, std::forward<Args>(args)...));
}

}  // namespace kept

#include "app/commands/departure.h"

#include <cmath>

#include "core/binding.h"
#include "core/limits.h"
#include "core/posix.h"
#include "core/text.h"
#include "departure/engine/morning/morning_file.h"
#include "departure/engine/morning/solve.h"

namespace kept {
namespace {

using departure::Morning;
using departure::SolveResult;

constexpr std::size_t kMaxFileBytes = 16 * kMiB;
constexpr double kMaxSeconds = 3600;

std::string ReadMornings(const std::string& file) {
  std::string text;
  try {
    text = file == "-" ? ReadAll(fileno(stdin), kMaxFileBytes) : ReadFile(file, kMaxFileBytes);
  } catch (const SystemError& error) {
    throw Error(Fault::kInvalid, "{}", error.what());
  }
  if (text.size() > kMaxFileBytes)
    throw Error(Fault::kInvalid, "The file is over the limit of 16 MiB. Split it.");
  if (!IsUtf8(text))
    throw Error(Fault::kInvalid, "The file is not UTF-8, as JSON must be. Save it as UTF-8.");
  return text;
}

std::string Describe(const Morning& morning, const SolveResult& result) {
  std::vector<std::string> lines = {fmt::format("{}: {}", *result.id, NameOf(*result.status))};
  if (*result.finish) lines[0] += ", ready at " + **result.finish;
  if (*result.earliest_departure)
    lines[0] += ", the earliest departure is " + **result.earliest_departure;
  if (*result.explanation) lines.push_back("  " + **result.explanation);
  for (const departure::Slot& slot : *result.schedule) {
    lines.push_back(fmt::format("  {}-{}  {}", *slot.start, *slot.end,
                                TaskName(morning, morning.Task(*slot.task))));
  }
  for (const std::string& id : *result.left_out) {
    lines.push_back("  No time for " + TaskName(morning, morning.Task(id)));
  }
  std::string text;
  for (const std::string& line : lines) text += Printable(line) + "\n";
  return text;
}

}  // namespace

void SolveFile(const SolveFlags& flags, bool json, const std::stop_token& stop) {
  if (std::isnan(flags.limit_seconds) || flags.limit_seconds <= 0 ||
      flags.limit_seconds > kMaxSeconds) {
    throw Error(Fault::kInvalid, "--limit must be more than 0 and at most {} seconds.",
                kMaxSeconds);
  }
  const std::string text = ReadMornings(flags.file);
  departure::ForEachMorning(text, [](const Morning&) {});
  departure::ForEachMorning(text, [&](const Morning& morning) {
    const SolveResult result =
        SolveMorning(morning, {std::chrono::duration<double>(flags.limit_seconds), stop});
    if (stop.stop_requested()) throw Error(Fault::kFailed, "Stopped.");
    WriteAll(fileno(stdout), json ? DumpJson(ToJson(result)) + "\n" : Describe(morning, result));
  });
}

}  // namespace kept

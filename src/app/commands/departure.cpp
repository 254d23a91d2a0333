#include "app/commands/departure.h"

#include <cmath>

#include "app/typed_file.h"
#include "core/binding.h"
#include "core/limits.h"
#include "core/posix.h"
#include "core/text.h"
#include "departure/engine/morning/morning_file.h"
#include "departure/engine/morning/solve.h"
#include "departure/wording/wording.h"

namespace kept {
namespace {

using departure::Morning;
using departure::SolveResult;

constexpr std::size_t kMaxFileBytes = 16 * kMiB;
constexpr double kMaxSeconds = 3600;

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
  const std::string text = ReadTypedFile(flags.file, kMaxFileBytes);
  departure::ForEachMorning(text, [](const Morning&) {});
  departure::ForEachMorning(text, [&](const Morning& morning) {
    SolveResult result =
        SolveMorning(morning, {std::chrono::duration<double>(flags.limit_seconds), stop});
    if (stop.stop_requested()) throw Error(Fault::kFailed, "Stopped.");
    AddWords(Locale::OfThisProcess(), morning, result);
    WriteAll(fileno(stdout), json ? DumpJson(ToJson(result)) + "\n" : Describe(morning, result));
  });
}

}  // namespace kept

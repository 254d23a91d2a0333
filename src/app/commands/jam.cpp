#include "app/commands/jam.h"

#include "core/posix.h"
#include "core/text.h"
#include "jam/formats/recording.h"
#include "jam/wording.h"

namespace kept {

void ScanJam(const ScanFlags& flags, bool json, const std::stop_token& stop) {
  std::vector<double> markers = flags.markers;
  if (!std::ranges::all_of(markers, [](double at) { return at >= 0 && at <= jam::kMaxSeconds; }))
    throw Error(Fault::kInvalid, "A marker is a number of seconds, from 0 to 8 hours' worth.");
  const jam::Recording recording = jam::ReadRecording(flags.file, flags.file, stop);
  if (recording.performance)
    std::ranges::copy(recording.performance->markers, std::back_inserter(markers));
  const std::vector<jam::NearMiss> misses =
      Unmarked(jam::Scorer().Score(recording.frames), markers);

  Json result = {{"duration", std::round(recording.duration * 1000) / 1000},
                 {"near_misses", Json::array()}};
  std::string text = fmt::format(
      "{} of playing, and {}.\n", jam::Stamp(recording.duration),
      misses.empty() ? "nothing stood out" : Count(std::ssize(misses), "idea") + " walked past");
  for (const jam::NearMiss& miss : misses) {
    result["near_misses"].push_back({{"approach", miss.approach},
                                     {"peak", miss.peak},
                                     {"abandon", miss.abandon},
                                     {"safe_loop", miss.safe_loop},
                                     {"score", miss.score}});
    text += fmt::format("{} to {}  {}\n", jam::Stamp(miss.approach), jam::Stamp(miss.abandon),
                        Capitalized(Describe(ContrastOf(recording.frames, miss), miss).speech));
  }
  if (!recording.warning.empty()) {
    result["warning"] = recording.warning;
    fmt::print(stderr, "kept: warning: {}\n", Printable(recording.warning));
  }
  WriteAll(fileno(stdout), json ? DumpJson(result) + "\n" : text);
}

}  // namespace kept

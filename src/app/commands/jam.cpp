#include "app/commands/jam.h"

#include "core/posix.h"
#include "core/text.h"
#include "jam/formats/recording.h"
#include "jam/tools/idea_views.h"
#include "jam/wording.h"

namespace kept {
namespace {

Json ScanJsonOf(const jam::Idea& idea) {
  Json told = {{"kind", NameOf(idea.kind)},
               {"approach", jam::Rounded(idea.approach)},
               {"peak", jam::Rounded(idea.peak)},
               {"abandon", jam::Rounded(idea.abandon)}};
  if (idea.kind == jam::IdeaKind::kNearMiss)
    told.update({{"safe_loop", idea.safe_loop}, {"score", idea.score}});
  return told;
}

}  // namespace

void ScanJam(const ScanFlags& flags, bool json, const std::stop_token& stop) {
  std::vector<double> markers = flags.markers;
  if (!std::ranges::all_of(markers, [](double at) { return at >= 0 && at <= jam::kMaxSeconds; }))
    throw Error(Fault::kInvalid, "A marker is a number of seconds, from 0 to 8 hours' worth.");
  const jam::Recording recording = jam::ReadRecording(flags.file, flags.file, stop);
  if (recording.performance)
    std::ranges::copy(recording.performance->markers, std::back_inserter(markers));
  const jam::Scores scores = jam::Scorer().Score(recording.frames, SourceOf(recording.performance));
  const auto takes = TakesOf(recording.frames, recording.performance, recording.duration);
  const jam::Offers offers(recording.frames, scores, takes, markers);
  const auto& misses = offers.near_misses();

  Json result = {{"duration", std::round(recording.duration * 1000) / 1000},
                 {"near_misses", Json::array()},
                 {"guesses", Json::array()},
                 {"takes", Json::array()}};
  std::string text = fmt::format(
      "{} of playing, and {}.\n", jam::Stamp(recording.duration),
      misses.empty() ? "nothing stood out" : Count(std::ssize(misses), "idea") + " walked past");
  for (const jam::Idea& idea : offers.InOrder(0)) {
    const bool is_a_miss = idea.kind == jam::IdeaKind::kNearMiss;
    result[is_a_miss ? "near_misses" : "guesses"].push_back(ScanJsonOf(idea));
    if (json || (!is_a_miss && !misses.empty())) continue;
    const auto told = Describe(ContrastOf(recording.frames, SourceOf(recording.performance), idea),
                               idea, TakeAt(takes, idea.peak));
    text += fmt::format("{} to {}  {}{}\n", jam::Stamp(idea.approach), jam::Stamp(idea.abandon),
                        idea.kind == jam::IdeaKind::kLastPlayed ? "The last thing played. " : "",
                        Capitalized(told.speech));
  }
  for (const jam::Take& take : takes)
    result["takes"].emplace_back(ToJson(ViewOf(take.span, &take))).erase("id");
  if (!recording.warning.empty()) {
    result["warning"] = recording.warning;
    fmt::print(stderr, "kept: warning: {}\n", Printable(recording.warning));
  }
  WriteAll(fileno(stdout), json ? DumpJson(result) + "\n" : text);
}

}  // namespace kept

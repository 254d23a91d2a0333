#include "jam/tools/views.h"

#include <cmath>

#include "core/text.h"
#include "jam/wording.h"

namespace kept::jam {
namespace {

constexpr std::size_t kMaxPoints = 2000;
constexpr std::size_t kMaxDrawnNotes = 20'000;
constexpr double kLeadIn = 2;

double Rounded(double value) { return std::round(value * 100) / 100; }

GraphNode NodeAt(const Scores& scores, const char* id, const char* label, double at) {
  const std::size_t index =
      std::min<std::size_t>(std::lround(at * kFrameRate), scores.novelty.size() - 1);
  return {id,
          label,
          Rounded(at),
          Rounded(scores.novelty[index]),
          Rounded(scores.repetition[index]),
          Rounded(scores.commitment[index])};
}

Graph GraphOf(const Scores& scores, const NearMiss& miss) {
  const std::vector nodes = {NodeAt(scores, "approach", "Approach", miss.approach),
                             NodeAt(scores, "peak", "Peak", miss.peak),
                             NodeAt(scores, "abandon", "Abandon", miss.abandon),
                             NodeAt(scores, "safe_loop", "SafeLoop", miss.safe_loop)};
  const auto edge = [&](int from, const char* curve, auto value) {
    return GraphEdge{*nodes[from].id, *nodes[from + 1].id,
                     fmt::format("{} goes from {:.2f} to {:.2f}", curve, *(nodes[from].*value),
                                 *(nodes[from + 1].*value))};
  };
  return {nodes, std::vector{edge(0, "Novelty", &GraphNode::novelty),
                             edge(1, "Novelty", &GraphNode::novelty),
                             edge(2, "Repetition", &GraphNode::repetition)}};
}

// The largest value of every `step`, as a share of `full`.
std::vector<double> Thinned(const std::vector<float>& values, std::size_t step, double full = 1) {
  std::vector<double> points((values.size() + step - 1) / step);
  for (std::size_t i = 0; i < values.size(); ++i)
    points[i / step] = std::max(points[i / step], Rounded(values[i] / full));
  return points;
}

}  // namespace

JamView ViewOf(const Studio& studio, const Caller& caller, const Jam& jam) {
  const std::string maker = studio.households.Get(caller.household).people.NameOf(jam.maker_id);
  const Phase phase = studio.library.IsRecording(jam) ? Phase::kRecording : Phase::kStopped;
  JamView view{jam.id,
               jam.name,
               jam.material,
               jam.is_expired ? Phase::kExpired : phase,
               Rounded(jam.duration),
               FormatInstant(FromMillis(jam.created_ms)),
               maker == jam.maker_id ? jam.made_by : maker,
               jam.is_simulated};
  if (!jam.warning.empty()) view.warning = jam.warning;
  if (const int days = studio.RetentionDays(caller.household); days > 0 && !jam.is_expired)
    view.expires_at = FormatInstant(FromMillis(jam.added_to_ms) + std::chrono::days(days));
  return view;
}

NearMissView ViewOf(const Jam& jam, const Scores& scores, const NearMiss& miss) {
  return {IdOf(miss),
          miss.approach,
          miss.peak,
          miss.abandon,
          miss.safe_loop,
          miss.score,
          ClipUri(jam, CueOf(jam, miss)),
          GraphOf(scores, miss)};
}

std::vector<NearMissView> NearMissesOf(const Jam& jam, const Scores& scores) {
  std::vector<NearMissView> views;
  for (const NearMiss& miss : Unmarked(scores, jam.MarkerTimes()))
    views.push_back(ViewOf(jam, scores, miss));
  return views;
}

Cut CueOf(const Jam& jam, const NearMiss& miss) {
  return {std::max(0.0, miss.approach - kLeadIn), std::min(jam.duration, miss.safe_loop)};
}

std::string ClipUri(const Jam& jam, const Cut& cut) {
  return fmt::format("{}{}/{:.3f}-{:.3f}", kClipUri, jam.id, cut.from, cut.to);
}

MomentView ViewOf(const Studio& studio, const Caller& caller, const Jam& jam,
                  const Moment& moment) {
  return {moment.name,
          caller.IsAdult()
              ? std::optional((studio.library.MomentsOf(caller.household) / moment.name).string())
              : std::nullopt,
          fmt::format("/api/jams/{}/moments/{}", jam.id, EncodePercent(moment.name)), moment.from,
          moment.to};
}

Summary SummaryOf(const Studio& studio, const Caller& caller, const Jam& jam,
                  const Scores* scores) {
  Summary summary{ViewOf(studio, caller, jam)};
  summary.markers = jam.markers;
  for (const Moment& moment : jam.moments)
    summary.moments->push_back(ViewOf(studio, caller, jam, moment));
  if (scores == nullptr) {
    summary.speech = jam.is_expired ? "That recording is gone, but its kept moments are still here."
                                    : kStillReading;
    return summary;
  }
  summary.near_misses = NearMissesOf(jam, *scores);
  const std::int64_t missed = std::ssize(*summary.near_misses);
  summary.speech = Said(
      jam, fmt::format("you played for {} and kept {}. {}", SpokenSeconds(jam.duration),
                       jam.markers.empty() ? "nothing" : Count(std::ssize(jam.markers), "moment"),
                       missed == 0 ? "You walked past nothing that stood out."
                                   : fmt::format("You walked past {}.", Count(missed, "idea"))));
  return summary;
}

Json OverviewOf(Studio& studio, const Caller& caller, const std::string& jam_id) {
  if (const Jam jam = studio.JamOf(caller, jam_id); jam.is_expired) {
    Json overview = ToJson(SummaryOf(studio, caller, jam, nullptr));
    const Json none = Json::array();
    overview.update({{"step", 1}, {"levels", none}});
    overview["curves"] = {{"novelty", none}, {"repetition", none}, {"commitment", none}};
    return overview;
  }
  const Hearing take = studio.library.Hear(caller.household, studio.JamOf(caller, jam_id));
  const Scores& scores = take->scores();
  Json overview = ToJson(SummaryOf(studio, caller, studio.JamOf(caller, jam_id), &scores));
  const std::size_t step = scores.novelty.size() / kMaxPoints + 1;
  std::vector<float> levels;
  float loudest = 1e-4F;
  for (const Frame& frame : take->frames())
    loudest = std::max(loudest, levels.emplace_back(frame.level));
  overview["step"] = static_cast<double>(step) / kFrameRate;
  overview["levels"] = Thinned(levels, step, loudest);
  overview["curves"] = {{"novelty", Thinned(scores.novelty, step)},
                        {"repetition", Thinned(scores.repetition, step)},
                        {"commitment", Thinned(scores.commitment, step)}};
  if (!take->performance()) return overview;
  const std::vector<Note>& notes = take->performance()->notes;
  Json& drawn = overview["notes"] = Json::array();
  for (std::size_t i = 0; i < notes.size(); i += notes.size() / kMaxDrawnNotes + 1) {
    const Note& note = notes[i];
    drawn.push_back(
        {Rounded(note.start), Rounded(note.end), note.pitch, note.velocity, note.channel});
  }
  return overview;
}

}  // namespace kept::jam

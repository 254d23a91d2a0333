#include "jam/tools/views.h"

#include "core/text.h"
#include "jam/moments.h"
#include "jam/wording.h"

namespace kept::jam {
namespace {

constexpr std::size_t kMaxPoints = 2000;
constexpr std::size_t kMaxDrawnNotes = 20'000;

// The largest value of every `step`, as a share of `full`.
std::vector<double> Thinned(const std::vector<float>& values, std::size_t step, double full = 1) {
  std::vector<double> points((values.size() + step - 1) / step);
  for (std::size_t i = 0; i < values.size(); ++i)
    points[i / step] = std::max(points[i / step], Rounded(values[i] / full));
  return points;
}

std::optional<bool> OnlyIf(bool is_so) { return is_so ? std::optional(true) : std::nullopt; }

Phase PhaseOf(const Library& library, const Jam& jam) {
  if (jam.is_expired) return *jam.is_deleted ? Phase::kDeleted : Phase::kExpired;
  return library.IsRecording(jam) ? Phase::kRecording : Phase::kStopped;
}

// As it is now.
MomentView FoundViewOf(const Studio& studio, const Caller& caller, const Jam& jam,
                       const Moment& moment) {
  MomentView view = ViewOf(studio, caller, jam, moment);
  const auto file = FileOf(studio.library.MomentsOf(caller.household), moment);
  view.missing = OnlyIf(!file);
  if (*view.path) view.path = file ? std::optional(file->string()) : std::nullopt;
  return view;
}

}  // namespace

std::vector<JamView> ViewsOf(const Studio& studio, const Caller& caller,
                             const std::vector<Jam>& jams) {
  const People people = studio.households.Get(caller.household).people;
  const Expiry::Outlook outlook = studio.expiry.OutlookOf(caller.household);
  std::vector<JamView> views;
  for (const Jam& jam : jams) {
    const std::string maker = people.NameOf(jam.maker_id);
    JamView& view =
        views.emplace_back(JamView{.jam_id = jam.id,
                                   .name = jam.name,
                                   .kind = jam.material,
                                   .state = PhaseOf(studio.library, jam),
                                   .duration = Rounded(jam.duration),
                                   .created_at = FormatInstant(FromMillis(jam.created_ms)),
                                   .made_by = maker == jam.maker_id ? jam.made_by : maker,
                                   .simulated = jam.is_simulated,
                                   .expiring = OnlyIf(outlook.IsWarnedOf(jam)),
                                   .saved = OnlyIf(*jam.is_saved),
                                   .from_keyboard = OnlyIf(*jam.is_from_keyboard),
                                   .dated = OnlyIf(*jam.is_dated)});
    if (!jam.warning.empty()) view.warning = jam.warning;
    if (const auto end = outlook.EndOf(jam)) view.expires_at = FormatInstant(*end);
  }
  return views;
}

JamView ViewOf(const Studio& studio, const Caller& caller, const Jam& jam) {
  return ViewsOf(studio, caller, {jam}).front();
}

ListeningView ListeningOf(const Studio& studio, const Caller& caller) {
  const Household household = studio.households.Get(caller.household);
  const auto consent = studio.keyboard.ConsentOf(household);
  if (!consent) return {};
  const Keyboard::Standing standing = studio.keyboard.StandingOf(household.id);
  ListeningView view{true, household.people.NameOf(consent->player_id),
                     FormatInstant(FromMillis(consent->since_ms)), consent->given_by,
                     standing.instruments};
  if (!standing.problem.empty()) view.problem = standing.problem;
  if (const auto jam = LatestSittingOf(studio.library, caller);
      jam && studio.library.IsRecording(*jam))
    view.jam_id = jam->id;
  return view;
}

mcp::Speech Acted::Propose(Studio& studio, mcp::Call& call, const Draft& draft) {
  const TaskResult proposed = studio.spine.ProposeAlone(call, draft.summary, draft, {});
  plan = proposed.plan;
  if (proposed.receipt) {
    receipt_id = *proposed.receipt->receipt_id;
    verdict = *proposed.receipt->verdict;
  }
  return proposed.speech;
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

Summary SummaryOf(const Studio& studio, const Caller& caller, const Jam& jam, Tape* tape) {
  Summary summary{ViewOf(studio, caller, jam)};
  summary.markers = jam.markers;
  summary.unexported_marks = static_cast<int>(UnsavedMarks(jam).size());
  for (const Moment& moment : jam.moments)
    summary.moments->push_back(FoundViewOf(studio, caller, jam, moment));
  if (tape == nullptr) {
    summary.speech = jam.is_expired ? "That recording is gone, but its kept moments are still here."
                                    : kStillReading;
    return summary;
  }
  static_cast<OffersView&>(summary) = ViewOf(jam, tape->scores(), tape->OffersIn(jam));
  double played = 0;
  for (const Take& take : tape->takes()) {
    summary.takes->push_back(ViewOf(take.span, &take));
    played += take.span.length();
  }
  const std::int64_t missed = std::ssize(*summary.near_misses);
  summary.speech = Said(
      jam, fmt::format("you played for {} and kept {}. {}",
                       SpokenSeconds(summary.takes->size() > 1 ? played : jam.duration),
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
  const Hearing tape = studio.library.Hear(caller.household, studio.JamOf(caller, jam_id));
  const Scores& scores = tape->scores();
  Json overview = ToJson(SummaryOf(studio, caller, studio.JamOf(caller, jam_id), &*tape));
  const std::size_t step = scores.novelty.size() / kMaxPoints + 1;
  std::vector<float> levels;
  float loudest = 1e-4F;
  for (const Frame& frame : tape->frames())
    loudest = std::max(loudest, levels.emplace_back(frame.level));
  overview["step"] = static_cast<double>(step) / kFrameRate;
  overview["levels"] = Thinned(levels, step, loudest);
  overview["curves"] = {{"novelty", Thinned(scores.novelty, step)},
                        {"repetition", Thinned(scores.repetition, step)},
                        {"commitment", Thinned(scores.commitment, step)}};
  if (!tape->performance()) return overview;
  const std::vector<Note>& notes = tape->performance()->notes;
  Json& drawn = overview["notes"] = Json::array();
  for (std::size_t i = 0; i < notes.size(); i += notes.size() / kMaxDrawnNotes + 1) {
    const Note& note = notes[i];
    drawn.push_back(
        {Rounded(note.start), Rounded(note.end), note.pitch, note.velocity, note.channel});
  }
  return overview;
}

}  // namespace kept::jam

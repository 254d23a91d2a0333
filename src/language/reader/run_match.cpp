#include "language/reader/run_match.h"

#include "language/reader/event_match.h"

namespace kept::language {
namespace {

// A child is still waiting when the pickup's time has gone.
constexpr int kStillWaiting = 60;

std::optional<Way> WaySaid(const Clause& clause) {
  const bool fetches = clause.Has("@collect|pick|picking|picks|picked|grabbing|home") ||
                       clause.Has("get|getting|gets @member|him|her|them") ||
                       clause.Has("from the? @school|@activity");
  const bool takes = clause.Has("dropoff|drop|dropping|drops") ||
                     clause.Has("morning schoolrun|run") ||
                     clause.Has("@member|him|her|them to|in");
  if (fetches && clause.Has("get|getting @member|him|her|them to")) return Way::kTake;
  if (fetches != takes) return fetches ? Way::kFetch : Way::kTake;
  if (!fetches && clause.Has("take|taking|takes|bring|bringing @member|him|her|them"))
    return Way::kTake;
  return std::nullopt;
}

Texts ChildrenNamed(const Clause& clause) {
  Texts children;
  for (const Token& token : clause.tokens()) {
    if (token.word == "#child" && !token.is_ruled_out) AddOnce(children, token.people);
  }
  const std::string& speaker = clause.setting.speaker;
  if (children.empty() && clause.setting.Is(speaker, Role::kChild) && clause.Has("me|us"))
    children = {speaker};
  return children;
}

bool NamesAnActivity(const Clause& clause) {
  for (int at = 0; at < clause.size(); ++at) {
    if (NamesSomethingParticular(clause, at)) return true;
  }
  return false;
}

// By a word that only this household's calendar has.
bool NamesAComingActivity(Clause& clause) {
  if (std::ranges::none_of(clause.tokens(), &Token::is_of_a_title)) return false;
  const Date today = clause.setting.Today();
  return std::ranges::any_of(
      clause.diary.Runs(today, today + std::chrono::days(7)), [&](const Run& run) {
        return run.event.nature == Nature::kActivity && FitOf(clause, run.event).words >= 1;
      });
}

struct Rated {
  const Run* run = nullptr;
  float score = 0;
  std::vector<int> tokens;
};

class RunFinder {
 public:
  RunFinder(Clause& clause, const Texts& on) : clause_(clause), on_(on) {}

  std::optional<Rated> Rate(const Run& run) const {
    const Setting& setting = clause_.setting;
    if (run.due + kStillWaiting < setting.now ||
        (!children_.empty() && Common(children_, run.children).empty()))
      return std::nullopt;
    const EventFit fit = FitOf(clause_, run.event);
    const bool is_activity = run.event.nature == Nature::kActivity;
    if (is_particular_ && fit.words < 1 && !fit.is_implied) return std::nullopt;
    // "Get Leo swimming" does not say which way.
    const bool is_either_way = is_activity && fit.words > 0 && way_ == Way::kFetch &&
                               !clause_.Has("@collect|from|home|pick");
    if (way_ && run.way != *way_ && !is_either_way)
      return run.way == Way::kCare || !is_activity || fit.words < 1
                 ? std::nullopt
                 : std::optional(Rated{&run, fit.words, fit.tokens});
    Rated rated{&run, 1 + (is_activity || fit.words >= 1 ? 2 * fit.words : 0), fit.tokens};
    const int due = setting.zone.TimeOfDay(run.due);
    const auto [from, to] = HoursOf(clause_.PartOfDay());
    if (due < from || due >= to) rated.score -= 0.7F;
    if (!is_activity && run.way != Way::kCare)
      rated.score += way_ || clause_.Has("@school|schoolrun") ? 0.7F : 0.1F;
    if (!run.event.id.empty()) rated.score += 0.25F;
    if (run.is_at_risk) rated.score += 0.3F;
    if (Contains(on_, run.on)) rated.score += 0.3F;
    if (run.due < setting.now) rated.score -= 0.3F;
    for (int at = 0; at < clause_.size(); ++at) {
      const auto time = clause_.Is(at, "#time|#num") > 0 ? AsClockTime(clause_[at]) : std::nullopt;
      if (!time || std::abs(time->NearTo(due) - due) > 30) continue;
      rated.score += 1;
      rated.tokens.push_back(at);
    }
    return rated;
  }

 private:
  Clause& clause_;
  const Texts& on_;
  const std::optional<Way> way_ = WaySaid(clause_);
  const Texts children_ = ChildrenNamed(clause_);
  const bool is_particular_ = NamesAnActivity(clause_) || NamesAComingActivity(clause_);
};

}  // namespace

bool NamesARun(const Clause& clause) {
  return WaySaid(clause) || NamesAnActivity(clause) ||
         clause.Has("@school|@lift|@activity|#child|#kids|#time|run|runs");
}

RunChoice TakeRun(Clause& clause, std::optional<Date> date, const Texts& on) {
  const Setting& setting = clause.setting;
  const Date first = date.value_or(setting.Today());
  const RunFinder finder(clause, on);
  std::vector<Rated> rated;
  for (const Run& run : clause.diary.Runs(first, date.value_or(first + std::chrono::days(7)))) {
    auto one = finder.Rate(run);
    if (!one) continue;
    // With no day said, a later one must fit clearly better.
    const auto ahead = static_cast<float>((setting.zone.DateOf(run.due) - first).count());
    one->score -= ahead > 0 ? 0.8F + 0.35F * ahead : 0;
    rated.push_back(std::move(*one));
  }
  if (rated.empty()) return {};
  const Rated& best = *std::ranges::max_element(rated, {}, &Rated::score);
  RunChoice choice;
  for (const Rated& other : rated) {
    const Event& event = other.run->event;
    if (setting.zone.DateOf(other.run->due) != setting.zone.DateOf(best.run->due)) continue;
    const bool is_its = &other == &best || (!event.id.empty() && event.id == best.run->event.id);
    if (is_its && other.score > best.score - 0.65F) choice.runs.push_back(*other.run);
    if (!is_its && other.score > best.score - 0.2F)
      AddOnce(choice.rivals, {best.run->event.title, event.title});
  }
  for (const int at : best.tokens) clause.Take(at);
  clause.TakeAll("#child|#kids");
  return choice;
}

}  // namespace kept::language

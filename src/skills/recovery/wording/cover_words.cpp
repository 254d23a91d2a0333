// Where a run's cover stands.
#include "recovery/cover/requests.h"
#include "recovery/wording/wording.h"
#include "week/engine/duties.h"

namespace kept::recovery {
namespace {

constexpr int kCoverShownMinutes = 6 * 60;

Texts Those(const Scene& scene, const week::Cover& cover, week::Silence silence) {
  Texts names;
  for (const week::Ask& ask : cover.asks) {
    const bool counts = silence == week::Silence::kNotSent
                            ? ask.is_current && ask.terms == cover.terms
                            : cover.Awaits(ask);
    if (counts && SilenceOf(ask) == silence) names.push_back(scene.NameOf(ask.person));
  }
  return names;
}

}  // namespace

std::string RunWords(const Scene& scene, const week::Followed& followed) {
  const std::string title = followed.cover.asks.empty() ? scene.reader.Read(*followed.run).title
                                                        : followed.cover.asks.back().title;
  const Date date = scene.zone.DateOf(DueOf(followed));
  const auto ahead = (date - scene.household.Today()).count();
  return ahead == 0 ? title
                    : fmt::format("{} {}{}", title, ahead == 1 ? "" : "on ",
                                  DayWords(scene.household, date));
}

CoverStatus StatusOf(const week::Cover& cover) {
  if (!cover.collected_by.empty()) return CoverStatus::kCollected;
  if (!cover.on.empty()) return CoverStatus::kCovered;
  return cover.IsAwaited() ? CoverStatus::kAsked : CoverStatus::kUncovered;
}

Minute DueOf(const week::Followed& followed) {
  const week::Cover& cover = followed.cover;
  return cover.terms && (cover.asks.empty() || cover.asks.back().terms != cover.terms)
             ? cover.terms->due
             : cover.asks.back().lapses_at;
}

std::vector<const week::Followed*> ShownCovers(const Scene& scene) {
  std::vector<const week::Followed*> shown;
  for (const week::Followed& followed : scene.covers) {
    const week::Cover& cover = followed.cover;
    if (!cover.terms ||
        (cover.asks.empty() && (cover.collected_by.empty() || followed.run == nullptr)) ||
        !scene.MaySee(cover.run))
      continue;
    const bool is_in_reach = DueOf(followed) + kCoverShownMinutes >= scene.now &&
                             (DueOf(followed) < scene.until || !cover.asks.empty());
    if (is_in_reach &&
        (!cover.on.empty() || !cover.collected_by.empty() || IsNeeded(scene, followed)))
      shown.push_back(&followed);
  }
  return shown;
}

std::string SummaryOf(const Scene& scene, const week::Followed& followed) {
  const week::Cover& cover = followed.cover;
  const std::string run = RunWords(scene, followed);
  if (!cover.collected_by.empty())
    return fmt::format("{} reported {} as done.", scene.NameOf(cover.collected_by), run);
  if (!cover.on.empty() && cover.Current(cover.on)->is_assignment)
    return fmt::format("{} is down for {}.", scene.NameOf(cover.on), run);
  if (!cover.on.empty())
    return fmt::format("{} has said yes to {}{}.", scene.NameOf(cover.on), run,
                       scene.zone.DateOf(DueOf(followed)) > scene.household.Today()
                           ? ""
                           : ", which doesn't prove the handover");
  Texts clauses;
  const bool is_unclear =
      std::ranges::count(cover.asks, week::Word::kUnclear, &week::Ask::answer) > 0;
  if (const Texts names = Those(scene, cover, week::Silence::kNoAnswer); !names.empty())
    clauses.push_back(
        fmt::format("asked {}, no {}answer", JoinWords(names, 3), is_unclear ? "clear " : ""));
  if (const Texts names = Those(scene, cover, week::Silence::kCannotHear); !names.empty())
    clauses.push_back(fmt::format("asked {}, but I can't read replies", JoinWords(names, 3)));
  if (const Texts names = Those(scene, cover, week::Silence::kNotSent); !names.empty())
    clauses.push_back("not sent to " + JoinWords(names, 3));
  if (clauses.empty()) return fmt::format("Nobody has agreed to {}.", run);
  return Capitalized(fmt::format("{}; {} not covered.", fmt::join(clauses, "; "),
                                 cover.asks.back().delay.empty() ? run + " is" : "pickup"));
}

std::string StandingOf(const Scene& scene, const week::Ask& ask) {
  const std::string name = scene.NameOf(ask.person);
  switch (SilenceOf(ask)) {
    case week::Silence::kNotSent:
      return fmt::format("The message to {} was not sent", name);
    case week::Silence::kRefused:
      return name + " can't";
    case week::Silence::kCannotHear:
      return fmt::format("I can't read replies from {}", name);
    case week::Silence::kNoAnswer:
      break;
  }
  return name + (ask.stood_down ? " was told not to go" : " hasn't answered");
}

std::string GainOf(const Scene& scene, const week::Followed& followed) {
  const week::Cover& cover = followed.cover;
  const std::string name = scene.NameOf(cover.on);
  const std::string run = RunWords(scene, followed);
  const std::string instead =
      cover.change.from.empty() ? "" : ", in place of " + scene.NameOf(cover.change.from);
  if (cover.Current(cover.on)->is_assignment)
    return fmt::format("{} is down for {} at {}{}.", name, run, scene.Time(DueOf(followed)),
                       instead);
  return fmt::format(
      "{} has said yes to {}{}.{}", name, run, instead,
      cover.change.is_return ? " They had been told not to go, so make sure that they know." : "");
}

std::string LossOf(const Scene& scene, const week::Followed& followed) {
  const week::Cover& cover = followed.cover;
  const std::string name = scene.NameOf(cover.change.from);
  const std::string run = RunWords(scene, followed);
  if (!cover.terms) return fmt::format("{} is off, and {} was down for it.", run, name);
  const week::Ask* agreed = cover.Current(cover.change.from);
  if (agreed != nullptr && agreed->terms != cover.terms && !cover.HasMovedSince(*agreed))
    return fmt::format("{} is no longer covered. What is needed has changed since {} agreed.", run,
                       name);
  const bool has_new_place =
      agreed != nullptr && agreed->terms.due == cover.terms->due && !cover.terms->place.empty();
  const std::string cause =
      cover.change.by == week::Happened::kNo
          ? name + (agreed != nullptr && agreed->heard.starts_with("away")
                        ? " said yes but is away"
                        : " can't do it after all")
      : cover.change.by == week::Happened::kStoodDown
          ? name + " is no longer on it"
          : fmt::format("It is now {}, which {} has not agreed to",
                        has_new_place ? "at " + Shorten(cover.terms->place, 80)
                                      : scene.At(cover.terms->due),
                        name);
  return fmt::format("{} is no longer covered. {}.", run, cause);
}

}  // namespace kept::recovery

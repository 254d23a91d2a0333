// Each time that a child must be taken, fetched or looked after.
#include "core/crypto.h"
#include "week/engine/readings.h"
#include "week/engine/stages.h"

namespace kept::week {
namespace {

// A school's usual hours, where nothing gives them.
constexpr int kSchoolBegins = 9 * 60;
constexpr int kSchoolEnds = 15 * 60;
constexpr int kUsualOpening = 8 * 60 + 30;
constexpr int kUsualEarlyEnd = 12 * 60 + 30;
// A child who is home needs someone between these.
constexpr int kCareFrom = 7 * 60;
constexpr int kCareUntil = 19 * 60;
constexpr int kShortestGap = 60;
constexpr int kStep = 5;
// Two runs for a child that are this close are one.
constexpr int kSameRunMinutes = 45;
constexpr int kHandOverMinutes = 15;
// How long taking the children keeps a routine's adult.
constexpr int kOutingMinutes = 10;

class RunMaker {
 public:
  RunMaker(const Diaries& diaries, Picture& picture)
      : diaries_(diaries), picture_(picture), reader_(*picture.reader), zone_(reader_.zone) {
    for (const Entry& entry : picture.entries) {
      const bool says_who = entry.sense == Sense::kNoSchool && !entry.taker.empty() &&
                            !reader_.roster.IsAdult(entry.taker);
      if (entry.sense == Sense::kCare || says_who) carers_.push_back(&entry);
    }
  }

  void AddFor(Date date) {
    date_ = date;
    runs_.clear();
    const auto from = std::ranges::lower_bound(
        picture_.entries, zone_.At(date, 0) - kBackdropMinutes, {}, &Entry::start);
    const auto to = std::ranges::lower_bound(
        picture_.entries, zone_.At(date + std::chrono::days(1), 0), {}, &Entry::start);
    for (const Entry& entry : std::span(from, to)) {
      if (!entry.is_copy && !entry.is_idle) AddFrom(entry);
    }
    std::map<std::tuple<DayState, const Entry*, std::optional<int>>, Texts> alike;
    for (const std::string& child : reader_.roster.young) {
      const PersonDay& day = picture_.DayOf(child, date);
      alike[{day.state, day.cause, day.time}].push_back(child);
    }
    for (const auto& [key, children] : alike)
      AddForTheDay(picture_.DayOf(children.front(), date), children);
    for (const Outing& outing : reader_.givens.outings) AddFrom(outing);
    for (Run& run : runs_) {
      if (run.named.empty() && run.kind != RunKind::kCare) run.named = CarerAt(run);
    }
    std::ranges::stable_sort(runs_, {}, &Run::due);
    std::ranges::move(runs_, std::back_inserter(picture_.runs));
  }

 private:
  Minute At(int time) const { return zone_.At(date_, time); }

  Texts Present(const Texts& children, Minute at) const {
    return Those(children, [&](const std::string& child) {
      return !picture_.DayOf(child, date_).IsGoneAt(at, at + 1);
    });
  }

  Run* RunNear(RunKind kind, const Texts& children, Minute due, int reach) {
    const auto found = std::ranges::find_if(runs_, [&](const Run& run) {
      return run.kind == kind && std::abs(run.due - due) <= reach &&
             !Among(run.children, children).empty();
    });
    return found == runs_.end() ? nullptr : &*found;
  }

  // "Pickup" in Tom's own calendar says who does the family's "Pick up the kids".
  void Add(Run run) {
    if (zone_.DateOf(run.due) != date_) return;
    Run* same = RunNear(run.kind, run.children, run.due, kSameRunMinutes / 2);
    const auto is_one = [&] {
      const Entry& a = *same->entry;
      const Entry& b = *run.entry;
      if (a.IsRun() && b.IsRun())
        return a.source != b.source && Among(run.children, same->children).size() ==
                                           std::min(run.children.size(), same->children.size());
      return run.children == same->children && (a.IsRun() || b.IsRun() || AreOneThing(a, b));
    };
    if (same == nullptr || !is_one()) return runs_.push_back(std::move(run));
    if (same->entry->source->people.size() > run.entry->source->people.size())
      std::swap(*same, run);
    if (same->named.empty()) same->named = run.named;
  }

  void AddFrom(const Entry& entry) {
    const std::string& id = entry.event.id;
    if (entry.IsRun() || entry.sense == Sense::kNeedsCare) {
      const Texts children = Present(entry.people, entry.start);
      const RunKind kind = entry.sense == Sense::kPickup ? RunKind::kFetch
                           : entry.IsRun()               ? RunKind::kTake
                                                         : RunKind::kCare;
      if (children.empty() && !entry.people.empty()) return;
      return Add({.id = id,
                  .kind = kind,
                  .entry = &entry,
                  .children = children,
                  .due = entry.start,
                  .until = entry.end,
                  .place = entry.place,
                  .named = entry.taker,
                  .has_gap = kind == RunKind::kCare});
    }
    if (entry.sense != Sense::kActivity) return;
    const Texts children = Present(
        entry.title->Has(Tag::kNeeded) ? entry.people : Among(entry.people, reader_.roster.young),
        entry.start);
    if (children.empty()) return;
    Run run{.id = id + "-take",
            .kind = RunKind::kTake,
            .entry = &entry,
            .children = children,
            .due = entry.start,
            .until = entry.start,
            .place = entry.place,
            .named = entry.taker};
    if (entry.title->Has(Tag::kAppointment)) {
      run.until = entry.end;
      if (run.named.empty()) run.named = entry.fetcher;
      return Add(std::move(run));
    }
    if (!IsAtSchool(entry, entry.start, children)) Add(run);
    if (IsAtSchool(entry, entry.end + 1, children) && zone_.TimeOfDay(entry.end) <= kSchoolEnds)
      return;
    std::tie(run.id, run.kind, run.due, run.until, run.named) =
        std::tuple(id + "-fetch", RunKind::kFetch, entry.end, entry.end, entry.fetcher);
    Add(std::move(run));
  }

  // Then nobody has to bring them: it is in school hours, or follows straight on there.
  bool IsAtSchool(const Entry& entry, Minute at, const Texts& children) const {
    const bool is_there =
        entry.title->Has(Tag::kSchool) || reader_.TitleOf(entry.event.location)->Has(Tag::kSchool);
    const int time = zone_.TimeOfDay(at);
    const bool has_school = IsSchoolDay(date_) &&
                            reader_.roster.Aged(children, 5, 20) == children &&
                            picture_.DayOf(children.front(), date_).state == DayState::kUsual;
    return has_school && !entry.title->Has({Tag::kNeeded, Tag::kCamp}) && time >= kSchoolBegins &&
           time <= kSchoolEnds + (is_there ? 45 : 0);
  }

  Run Implied(RunKind kind, const PersonDay& day, const Texts& children, Minute due) const {
    const std::string id = fmt::format("run_{}_{}_{}", FormatDate(date_), NameOf(kind),
                                       Sha256Hex(children.front()).substr(0, 6));
    const std::string named = day.cause == nullptr     ? ""
                              : kind == RunKind::kTake ? day.cause->taker
                                                       : day.cause->fetcher;
    return {.id = id,
            .kind = kind,
            .entry = day.cause,
            .children = children,
            .due = due,
            .until = due,
            .named = named};
  }

  void AddForTheDay(const PersonDay& day, const Texts& all) {
    const Texts children = Present(all, At(kUsualEarlyEnd));
    if (!children.empty() && AddForTheNight(children)) return;
    if (children.empty() || !IsSchoolDay(date_)) return;
    if (day.state == DayState::kNoSchool || day.state == DayState::kSick) AddCare(day, children);
    if (day.state == DayState::kEarlyEnd) {
      const Run* usual = RunNear(RunKind::kFetch, children, At(kSchoolEnds), 60);
      Replace(
          Implied(RunKind::kFetch, day, children,
                  day.time      ? At(*day.time)
                  : day.minutes ? (usual != nullptr ? usual->due : At(kSchoolEnds)) - *day.minutes
                                : At(kUsualEarlyEnd)),
          !day.time);
    }
    if (day.state == DayState::kLateStart)
      Replace(Implied(RunKind::kTake, day, children,
                      At(day.time.value_or(kUsualOpening + day.minutes.value_or(90)))),
              !day.time);
  }

  // Someone may allow time to get there, but nobody means to come well after it.
  static bool IsEnteredFor(const Run& other, const Run& run, bool is_guess) {
    const int later = other.due - run.due;
    const bool is_as_ever = other.due == other.entry->event.original / 60;
    if (is_guess) return std::abs(later) <= (is_as_ever ? 1 : 3) * kSameRunMinutes;
    return later <= kHandOverMinutes && -later <= (is_as_ever ? kHandOverMinutes : kSameRunMinutes);
  }

  // School opens or ends at another time, so the usual run is no use. One that was entered for the
  // new time is.
  void Replace(Run run, bool is_guess) {
    const Texts concerned = run.children;
    for (Run& other : runs_) {
      const Texts shared = Among(other.children, concerned);
      if (other.kind != run.kind || shared.empty()) continue;
      const bool is_for_it = IsEnteredFor(other, run, is_guess);
      const bool is_usual = other.entry->IsRun() &&
                            !other.entry->title->Has({Tag::kPastime, Tag::kActivity}) &&
                            (run.kind == RunKind::kFetch) == (other.due > run.due);
      if (!is_for_it && !is_usual) continue;
      std::erase_if(is_for_it ? run.children : other.children,
                    [&](const std::string& child) { return Contains(shared, child); });
      (is_for_it ? other.replaces : run.replaces) = is_for_it ? run.entry : other.entry;
      if (!is_for_it) run.place = other.place;
    }
    std::erase_if(runs_, [&](const Run& other) {
      return other.children.empty() && !other.entry->people.empty();
    });
    if (!run.children.empty()) runs_.push_back(std::move(run));
  }

  const Entry* CareOf(const std::string& child, Minute at) const {
    const auto found = std::ranges::find_if(carers_, [&](const Entry* care) {
      return care->start <= at && at <= care->end && Contains(care->people, child);
    });
    return found == carers_.end() ? nullptr : *found;
  }

  // Whoever has the children then brings them too. A day camp does not.
  std::string CarerAt(const Run& run) const {
    const Entry* care =
        run.children.empty() || (run.entry != nullptr && run.entry->title->Has(Tag::kNeeded))
            ? nullptr
            : CareOf(run.children.front(), run.due);
    if (care == nullptr || (care->title->Has({Tag::kDayCare, Tag::kCamp}) &&
                            (run.IsAnEvent() || run.IsToAnActivity())))
      return {};
    // A drop-off as it begins, or a pickup as it ends, is to or from them.
    const Minute edge = run.kind == RunKind::kFetch ? care->end : care->start;
    if (run.entry != nullptr && run.entry->IsRun() &&
        std::abs(run.due - edge) <= kHandOverMinutes &&
        (run.kind == RunKind::kTake || care->end - care->start > 2 * kHandOverMinutes))
      return {};
    return Among(run.children, care->people) == run.children ? care->taker : "";
  }

  bool IsAlone(const std::string& child, const Run& run, Minute at) const {
    const auto is_on = [at](const Entry* entry) {
      return entry->sense == Sense::kActivity && !entry->title->Has(Tag::kAppointment) &&
             entry->Overlaps(at, at + 1);
    };
    return CareOf(child, at) == nullptr && std::ranges::none_of(diaries_.Of(child), is_on) &&
           std::ranges::none_of(reader_.roster.adults, [&](const std::string& adult) {
             return diaries_.ChanceAt(adult, run, at, at + 1, false).IsFree();
           });
  }

  // Every adult is away, and nothing says who has the children.
  bool AddForTheNight(const Texts& children) {
    const Texts& adults = reader_.roster.adults;
    const auto is_away = [this](const std::string& adult) {
      const PersonDay& day = picture_.DayOf(adult, date_);
      // On a trip's last day they may be back by night.
      return day.state == DayState::kAway &&
             (!day.is_edge || day.gone_until > At(kMinutesPerDay - 1) + 1);
    };
    if (adults.empty() || !std::ranges::all_of(adults, is_away) ||
        Present(children, At(kCareUntil)).empty() ||
        CareOf(children.front(), At(kCareUntil)) != nullptr ||
        CareOf(children.front(), At(kUsualEarlyEnd)) != nullptr)
      return false;
    const PersonDay& away = picture_.DayOf(adults.front(), date_);
    if (away.cause != nullptr && away.cause->title->Has({Tag::kMinding, Tag::kRelative}))
      return false;
    const bool has_school =
        IsSchoolDay(date_) && picture_.DayOf(children.front(), date_).state == DayState::kUsual;
    Run run = Implied(RunKind::kCare, {.cause = away.cause}, children,
                      At(has_school ? kSchoolEnds : kCareFrom));
    std::tie(run.until, run.has_gap) = std::pair(At(kMinutesPerDay - 1), true);
    runs_.push_back(std::move(run));
    return true;
  }

  // The run is for the longest stretch in which nobody has them, or else for school hours.
  void AddCare(const PersonDay& day, const Texts& children) {
    Run run = Implied(RunKind::kCare, day, children, At(kSchoolBegins));
    run.until = At(kSchoolEnds);
    int longest = kShortestGap - 1;
    for (Minute from = At(kCareFrom), at = from, end = At(kCareUntil); at <= end; at += kStep) {
      if (at < end && std::ranges::any_of(children, [&](const std::string& child) {
            return IsAlone(child, run, at);
          }))
        continue;
      if (const int length = std::min(at, At(kSchoolEnds)) - std::max(from, At(kSchoolBegins));
          length > longest) {
        longest = length;
        std::tie(run.due, run.until, run.has_gap) = std::tuple(from, at, true);
      }
      from = at + kStep;
    }
    if (const Entry* care = run.has_gap ? nullptr : CareOf(children.front(), At(kUsualEarlyEnd)))
      run.named = care->taker;
    runs_.push_back(std::move(run));
  }

  void AddFrom(const Outing& outing) {
    const auto moved = outing.moved.find(date_);
    const Minute due = At(moved == outing.moved.end() ? outing.time : moved->second);
    const Texts children =
        Those(Present(Among(outing.who, reader_.roster.young), due), [&](const std::string& child) {
          const DayState state = picture_.DayOf(child, date_).state;
          return (state == DayState::kUsual || state == DayState::kEarlyEnd) &&
                 RunNear(RunKind::kTake, {child}, due, 2 * kSameRunMinutes) == nullptr;
        });
    const Texts adults = Among(outing.who, reader_.roster.adults);
    if (children.empty() || adults.empty() ||
        std::ranges::count(outing.days, std::chrono::weekday(date_)) == 0)
      return;
    Run run{.id = fmt::format("run_{}_{}", FormatDate(date_),
                              Sha256Hex(outing.name + FormatTimeOfDay(outing.time)).substr(0, 6)),
            .kind = RunKind::kTake,
            .outing = outing.name,
            .children = children,
            .due = due,
            .until = due + kOutingMinutes};
    const auto free = std::ranges::find_if(adults, [&](const std::string& adult) {
      return diaries_.ChanceAt(adult, run, run.due, run.until, false).IsFree();
    });
    if (free != adults.end()) run.named = *free;
    runs_.push_back(std::move(run));
  }

  const Diaries& diaries_;
  Picture& picture_;
  const Reader& reader_;
  const TimeZone zone_;
  std::vector<const Entry*> carers_;
  Date date_;
  std::vector<Run> runs_;  // that date's
};

}  // namespace

void AddRuns(const Diaries& diaries, Picture& picture) {
  RunMaker maker(diaries, picture);
  for (Date date = picture.first; date <= picture.last; date += std::chrono::days(1))
    maker.AddFor(date);
}

}  // namespace kept::week

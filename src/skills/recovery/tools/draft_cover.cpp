// Putting someone on a run, on any date.
#include "recovery/actions/week_action.h"
#include "recovery/cover/requests.h"
#include "recovery/tools/week_tools.h"
#include "recovery/wording/wording.h"

namespace kept::recovery {
namespace {

using Runs = std::vector<const week::Run*>;

bool IsToCome(const Scene& scene, const week::Run& run) {
  return std::max(run.until, run.due + kListenAfterDueMinutes) > scene.now;
}

const Person& PersonAt(const Scene& scene, const std::string& name, const std::string& place) {
  return AtPlace(place, [&]() -> const Person& { return scene.household.people.Get(name); });
}

// Nobody is on it, or the one who is cannot do it.
bool NeedsSomeone(const Scene& scene, const week::Picture& picture, const week::Run& run) {
  const week::Problem* problem = picture.ProblemOf(run);
  if (run.due < scene.now || run.cover.IsAwaited() || (problem != nullptr && problem->is_dismissed))
    return false;
  return problem != nullptr ||
         (run.status == week::RunStatus::kOpen && run.kind != week::RunKind::kCare);
}

std::vector<Draft> Asks(const Scene& scene, const Runs& runs, const Texts& names) {
  Texts turns;
  for (const std::string& name : names) {
    const Person& person = PersonAt(scene, name, "ask");
    if (person.role == Role::kChild || FindContact(scene.contacts, person.id) == nullptr)
      throw Error(Fault::kInvalid, "Kept has no way to ask {}. Add one under Connections.",
                  person.name)
          .Coded("unreachable")
          .At("ask")
          .Plain();
    if (const std::string obstacle = scene.ObstacleTo(person.id); !obstacle.empty())
      throw Error(Fault::kFailed, "{}", obstacle).Coded("offline").Plain();
    week::AddOnce(turns, person.id);
  }
  std::vector<Draft> drafts;
  for (const week::Run* run : runs) {
    const week::Cover& cover = run->cover;
    const week::Ask* asked = cover.Current(turns.front());
    if (run->due < scene.now)
      throw Error(Fault::kInvalid, "That run's time has passed.").Coded("past");
    if (!cover.on.empty() && (cover.on == turns.front() || run->ChanceOf(cover.on) == nullptr))
      throw Error(Fault::kConflict, "{} has already said yes.", scene.NameOf(cover.on)).Plain();
    if (asked != nullptr && cover.Awaits(*asked))
      throw Error(Fault::kConflict, "{} has already been asked.", scene.NameOf(asked->person))
          .Plain();
    drafts.push_back(DraftAsk(scene, *run, *scene.Reachable(turns.front()),
                              {.then = Texts(turns.begin() + 1, turns.end())}));
  }
  return drafts;
}

Draft Assigned(const Scene& scene, const Runs& runs, const std::string& name) {
  const Person& adult = PersonAt(scene, name, "assign");
  if (adult.role != Role::kAdult)
    throw Error(Fault::kInvalid, "Only the household's adults are assigned.{}",
                adult.role == Role::kHelper ? fmt::format(" {} can be asked.", adult.name) : "")
        .At("assign")
        .Plain();
  std::vector<Assignment> assignments;
  for (const week::Run* run : runs) {
    if (run->cover.on != adult.id || run->ChanceOf(adult.id)->hindrance != week::Hindrance::kNone)
      assignments.push_back({run, adult.id});
  }
  if (assignments.empty())
    throw Error(Fault::kConflict, "{} is already on it.", adult.name).Plain();
  return DraftAssignments(scene, assignments);
}

Draft Refused(const Scene& scene, const Runs& runs, const std::string& name) {
  const Person& person = PersonAt(scene, name, "cannot");
  if (person.role != Role::kAdult && person.role != Role::kHelper)
    throw Error::In("cannot", "invalid", "names {}, who is no adult or helper.", person.name)
        .Plain();
  WeekTerms terms;
  Texts clauses;
  Texts sentences;
  for (const week::Run* run : runs) {
    terms.additions.covers->push_back(
        {.run = run->id,
         .what = week::Happened::kNo,
         .person = person.id,
         .terms = run->terms(),
         .heard = fmt::format("on {}'s word", scene.viewer.member_name),
         .is_second_hand = true});
    clauses.push_back(fmt::format("{} can't {} {}", person.name,
                                  AsErrand(scene.reader.Read(*run).title), scene.At(run->due)));
    sentences.push_back(clauses.back() + ".");
  }
  return DraftWeekChange(terms, "note that " + JoinWords(clauses, 2), sentences);
}

// How well the words fit a run, from 0 for not at all.
int FitOf(const week::Picture& picture, const week::Run& run, const std::string& run_title,
          const std::string& words) {
  using enum week::Tag;
  const week::Title& said = *picture.reader->TitleOf(words);
  const bool is_activity = run.IsToAnActivity();
  const bool is_its_way = said.Has(kFetch) == said.Has(kTake) ||
                          (run.kind == week::RunKind::kFetch) == said.Has(kFetch);
  if (!is_its_way) return 0;
  const auto is_its_subject = [&](const week::Term& term) {
    return !term.Is({kFetch, kTake, kDrive}) && term.person.empty() &&
           week::Title(term.text, {}).SharesASubject(*picture.reader->TitleOf(run_title));
  };
  if (is_activity ? std::ranges::any_of(said.terms, is_its_subject)
                  : Words(run_title).Has(words) || Words(words).Has(run_title))
    return 4;
  if (std::ranges::any_of(said.terms, &week::Term::IsUnknown)) return 0;
  if (said.Has({kFetch, kTake}) && !is_activity) return run.kind == week::RunKind::kCare ? 0 : 3;
  if (said.Has({kPastime, kActivity, kAppointment})) return 0;
  return picture.ProblemOf(run) != nullptr ? 2 : run.outing.empty() ? 1 : 0;
}

// `further` holds the runs that lie beyond the picture.
Runs RunsWithIds(const Scenes& scenes, const Scene& scene, const week::Picture& picture,
                 const Texts& ids, std::vector<week::Followed>& further) {
  Runs runs;
  for (const std::string& id : ids) {
    const week::Run* run = picture.FindRun(id);
    if (run == nullptr) {
      further.push_back(
          AtPlace("run_ids", [&] { return scenes.pictures.Follow(scene.household, id); }));
      run = further.back().run;
    }
    if (run == nullptr || scene.reader.Read(*run).is_hidden)
      throw Error(Fault::kNotFound, "There is no such run, or it is off.")
          .Coded("unknown_event")
          .At("run_ids")
          .Hint("get_week lists them.");
    if (!IsToCome(scene, *run))
      throw Error(Fault::kInvalid, "That run's time has passed.").Coded("past").At("run_ids");
    if (std::ranges::count(runs, run) == 0) runs.push_back(run);
  }
  return runs;
}

Runs RunsNeedingSomeone(const Scene& scene, const week::Picture& picture) {
  Runs runs;
  for (const week::Run& run : picture.runs) {
    if (NeedsSomeone(scene, picture, run) && !scene.reader.Read(run).is_hidden)
      runs.push_back(&run);
  }
  return runs;
}

// The runs that words of a title mean, on the picture's first day that has any.
Runs RunsCalled(const Scene& scene, const week::Picture& picture, const std::string& words) {
  Texts children;
  for (const week::Term& term : picture.reader->TitleOf(words)->terms) {
    if (picture.reader->roster.IsChild(term.person)) children.push_back(term.person);
  }
  const auto fit = [&](const week::Run& run) {
    const Commitment shown = scene.reader.Read(run);
    if (shown.is_hidden || !IsToCome(scene, run) ||
        (!children.empty() && week::Among(children, run.children).empty()))
      return 0;
    return FitOf(picture, run, shown.title, words);
  };
  Runs runs;
  int best = 0;
  for (const week::Run& run : picture.runs) {
    const int score = fit(run);
    if (score > best) runs.clear();
    if (score > best ||
        (score == best && score > 0 && run.entry == runs.front()->entry && run.entry != nullptr))
      runs.push_back(&run);
    best = std::max(best, score);
  }
  return runs;
}

}  // namespace

std::vector<Draft> SharedOut(const Scene& scene, const Runs& runs) {
  std::vector<Assignment> assignments;
  std::vector<Draft> drafts;
  for (const week::Run* run : runs) {
    const auto who = std::ranges::find_if(run->could, [&](const std::string& one) {
      const Contact* helper = scene.Reachable(one);
      return run->ChanceOf(one) != nullptr ||
             (helper != nullptr && scene.now + *helper->minutes_away <= run->due);
    });
    if (who == run->could.end()) continue;
    if (run->ChanceOf(*who) != nullptr) {
      assignments.push_back({run, *who});
    } else {
      drafts.push_back(DraftAsk(scene, *run, *scene.Reachable(*who)));
    }
  }
  if (!assignments.empty()) drafts.push_back(DraftAssignments(scene, assignments));
  return drafts;
}

CoverDraft DraftCover(const Planning& planning, mcp::Call& call, const CoverArgs& args) {
  const int choices =
      int{args.assign->has_value()} + int{!args.ask->empty()} + int{args.cannot->has_value()};
  if (choices > 1) throw Error(Fault::kInvalid, "Give only one of assign, ask and cannot.");
  const Scene scene = planning.scenes.For(call.caller);
  if (scene.IsOffline(connectors::Service::kCalendar))
    throw Error(Fault::kFailed, "{}", connectors::OfflineMessage(connectors::Service::kCalendar))
        .Coded("offline")
        .Plain();
  const bool is_of_the_week = args.run_ids->empty() && !*args.event && choices == 0;
  const Date first = DateToCome(scene, *args.date, scene.household.Today());
  const week::Picture picture = planning.scenes.pictures.Of(
      scene.household, first,
      *args.date && !is_of_the_week ? first : first + std::chrono::days(kWeekDays - 1));

  std::vector<week::Followed> further;
  Runs runs = RunsWithIds(planning.scenes, scene, picture, *args.run_ids, further);
  if (is_of_the_week) {
    runs = RunsNeedingSomeone(scene, picture);
    if (runs.empty()) return {.speech = "Every run has someone on it, or someone asked."};
  } else if (runs.empty()) {
    runs = RunsCalled(scene, picture, args.event->value_or(""));
    if (runs.empty())
      throw Error(Fault::kNotFound, "I see no such run {}.",
                  *args.date ? "on " + scene.household.locale.Day(first) : "in the coming week")
          .Coded("unknown_event")
          .At("event")
          .Plain();
  }

  std::vector<Draft> drafts = *args.assign   ? std::vector{Assigned(scene, runs, **args.assign)}
                              : *args.cannot ? std::vector{Refused(scene, runs, **args.cannot)}
                              : choices > 0  ? Asks(scene, runs, *args.ask)
                                             : SharedOut(scene, runs);
  if (drafts.empty())
    return {.speech =
                "No adult is free, and I know of no helper to ask. Add one under Connections."};
  // A question's preview shows where it goes, and helpers' addresses are for adults.
  if (!call.caller.IsAdult() && std::ranges::count(drafts, kMessage, &Draft::kind) > 0)
    throw Error(Fault::kForbidden, "Only an adult can ask a helper.").Coded("needs_adult").Plain();
  const Drafted offered = Offered(planning.spine, call.caller, std::move(drafts));
  if (!*args.cannot && call.caller.IsAdult())
    WithdrawAsks(planning.spine.ledger, scene.household.id, week::IdsOf(runs), *offered.plan_id);
  return {static_cast<const PlanView&>(offered), offered.speech};
}

}  // namespace kept::recovery

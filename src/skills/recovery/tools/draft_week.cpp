// What people say of the week, and to one another.
#include "recovery/actions/message_action.h"
#include "recovery/actions/week_action.h"
#include "recovery/tools/week_tools.h"
#include "recovery/wording/wording.h"

namespace kept::recovery {
namespace {

// A message that is not approved within this is no longer news.
constexpr int kMessageLifeMinutes = kMinutesPerDay;

int SchoolTime(const std::string& text, week::DayState state, const std::string& place) {
  const int time = ParseClockTime(text, place).NearTo(kMinutesPerDay / 2);
  const auto [least, most] =
      state == week::DayState::kLateStart ? std::pair(7 * 60, 15 * 60) : std::pair(9 * 60, 18 * 60);
  if (time < least || time > most)
    throw Error::In(place, "out_of_range", "is {}, which is outside a school's day.",
                    FormatTimeOfDay(time))
        .Worded("That is outside a school's day. Check am and pm.")
        .Plain();
  return time;
}

class WeekDrafter {
 public:
  WeekDrafter(const Planning& planning, const Scene& scene)
      : planning_(planning), scene_(scene), household_(scene.household) {}

  void Add(const DaysChange& change, const std::string& place) {
    const week::DayState state = *change.state;
    const Date first = DateToCome(scene_, *change.from, household_.Today(), 1, place + ".from");
    const Date last = DateWithin(scene_, *change.to, first, 1, place + ".to");
    if (last < first)
      throw Error::In(place + ".to", "out_of_range", "is before its first day.")
          .Spoken("That ends before it begins.");
    const bool is_of_school = state >= week::DayState::kNoSchool;
    if (is_of_school && last - first < std::chrono::days(2) && !week::IsSchoolDay(first) &&
        !week::IsSchoolDay(last))
      throw Error::In(place + ".from", "out_of_range",
                      "is at the weekend, when there is no school.")
          .Spoken("There's no school at the weekend anyway.");
    std::optional<int> time;
    if (*change.time) time = SchoolTime(**change.time, state, place + ".time");
    Texts ids;
    for (const std::string& name : WithTheKids(*change.who)) {
      const Person& person =
          AtPlace(place + ".who", [&]() -> const Person& { return household_.people.Get(name); });
      if (is_of_school && person.role != Role::kChild)
        throw Error::In(place + ".who", "invalid", "names {}, who is not a child.", person.name)
            .Plain();
      if (person.role == Role::kScreen)
        throw Error::In(place + ".who", "invalid", "names {}, which is a screen.", person.name)
            .Plain();
      if (person.role == Role::kHelper &&
          (state == week::DayState::kAway || state == week::DayState::kSick))
        TakeBackYeses(person, first, last);
      ids.push_back(person.id);
      terms_.additions.days->push_back(
          {person.id, state, FormatDate(first), FormatDate(last), time, *change.minutes});
    }
    terms_.lapses_at = std::min(terms_.lapses_at, scene_.zone.At(last + std::chrono::days(1), 0));
    const std::string who = JoinWords(household_.people.NamesOf(ids), 6);
    const std::string words = StateWords(household_, state, time, *change.minutes);
    const std::string from = DayWords(household_, first);
    const std::string when =
        first != last ? fmt::format("from {} through {}", from, DayWords(household_, last))
        : first - household_.Today() <= std::chrono::days(1) ? from
                                                             : "on " + from;
    const char* is = ids.size() == 1 ? "is" : "are";
    Say(state == week::DayState::kUsual ? fmt::format("{} {} back to usual {}", who, is, when)
        : is_of_school
            ? fmt::format("{}{}{} for {} {}", state == week::DayState::kNoSchool ? "there is " : "",
                          words, time || *change.minutes ? "," : "", who, when)
            : fmt::format("{} {} {} {}", who, is, words, when));
  }

  void Add(const ReadingChange& change, const std::string& place) {
    const Scene about = planning_.scenes.For(scene_.viewer, *change.event);
    const Event& event = AtPlace(
        place + ".event", [&]() -> const Event& { return about.EventCalled(*change.event); });
    week::Lesson lesson{std::string(Words(event.title).text()), *change.sense};
    for (const std::string& name : *change.people)
      lesson.people.push_back(
          AtPlace(place + ".people", [&] { return household_.people.Get(name).id; }));
    if (!change.by->empty())
      lesson.by = AtPlace(place + ".by", [&] { return household_.people.Get(*change.by).id; });
    if (!lesson.by.empty() &&
        !Contains({"adult", "helper"}, NameOf(household_.people.Get(lesson.by).role)))
      throw Error::In(place + ".by", "invalid", "names {}, who is no adult or helper.", *change.by)
          .Plain();
    Say(fmt::format("{} means {}{}{}", SpokenTitle(about, about.picture.reader->Read(event)),
                    SenseWords(lesson.sense),
                    lesson.people.empty()
                        ? ""
                        : ", for " + JoinWords(household_.people.NamesOf(lesson.people), 6),
                    lesson.by.empty() ? "" : ", by " + scene_.NameOf(lesson.by)));
    terms_.additions.lessons->push_back(std::move(lesson));
  }

  void Add(const std::string& id, const std::string& place) {
    for (const week::Reminder& reminder : planning_.facts.Reminders(household_.id, scene_.now)) {
      if (reminder.id != id || reminder.person != scene_.viewer.member_id) continue;
      terms_.additions.undoes->push_back(id);
      return Say(fmt::format("the reminder {} is dropped", scene_.At(reminder.at)));
    }
    const Texts parts = Split(id, '_');
    const bool is_well_formed = parts.size() == 3 && parts.front() == "problem";
    const Date date = DateToCome(scene_, is_well_formed ? std::optional(parts[1]) : std::nullopt,
                                 household_.Today(), 1, place);
    const week::Picture picture = planning_.scenes.pictures.Of(household_, date, date);
    const std::vector<const week::Problem*> problems = ShownProblems(scene_, picture);
    const auto found = std::ranges::find(problems, id, &week::Problem::id);
    if (found == problems.end())
      throw Error(Fault::kNotFound, "That is no longer a problem.")
          .Coded("unknown_problem")
          .At(place)
          .Hint("get_week lists those that are.");
    terms_.additions.dismissals->push_back({(*found)->DismissalKey()});
    Say("it's fine that " + GistOf(scene_, **found));
  }

  Draft Take() const {
    if (clauses_.empty())
      throw Error(Fault::kInvalid, "Give days, readings or something to dismiss.")
          .Coded("missing")
          .Worded("Nothing was changed.");
    Texts sentences;
    for (const std::string& clause : clauses_) sentences.push_back(Capitalized(clause) + ".");
    return DraftWeekChange(terms_, "note that " + JoinWords(clauses_, 2), sentences);
  }

 private:
  Texts WithTheKids(const Texts& given) const {
    Texts names;
    const Texts children = week::Roster(household_.people).children;
    for (const std::string& name : given) {
      const bool is_all = household_.people.Find(name) == nullptr && !children.empty() &&
                          Words(name).HasAny({"kids", "children"});
      for (const std::string& one : is_all ? children : Texts{name}) week::AddOnce(names, one);
    }
    return names;
  }

  void TakeBackYeses(const Person& helper, Date first, Date last) {
    for (const week::Followed& followed : scene_.covers) {
      const week::Cover& cover = followed.cover;
      if (cover.on != helper.id || cover.terms->due < scene_.now) continue;
      if (const Date date = scene_.zone.DateOf(cover.terms->due); date >= first && date <= last)
        terms_.additions.covers->push_back(
            {.run = cover.run,
             .what = week::Happened::kNo,
             .person = helper.id,
             .terms = cover.terms,
             .heard = fmt::format("on {}'s word", scene_.viewer.member_name),
             .is_second_hand = true});
    }
  }

  void Say(std::string clause) { clauses_.push_back(std::move(clause)); }

  const Planning& planning_;
  const Scene& scene_;
  const Household& household_;
  WeekTerms terms_;
  Texts clauses_;
};

Draft DraftReminder(const Scene& scene, const Person& to, Minute at, const std::string& text) {
  const bool is_own = to.id == scene.viewer.member_id;
  const std::string who = is_own ? "you" : to.name;
  const bool is_now = at == scene.now;
  const std::string deed = is_now ? fmt::format("leave {} a note in Kept: \"{}\"", who, text)
                                  : fmt::format("remind {} {}: \"{}\"", who, scene.At(at), text);
  const week::Reminder reminder{
      .person = to.id,
      .at = at,
      .text = is_own ? text : fmt::format("From {}: {}", scene.viewer.member_name, text)};
  const Contact* contact = FindContact(scene.contacts, to.id);
  const bool has_phone = contact != nullptr && contact->medium->by_hand == nullptr;
  return DraftWeekChange(
      {.additions = {.reminders = std::vector{reminder}}, .lapses_at = at + (is_now ? 60 : 0)},
      deed,
      {Capitalized(deed) +
       (has_phone ? ""
                  : fmt::format(" Kept cannot reach {} phone, so it shows only on the Today page.",
                                is_own ? "your" : "their"))});
}

}  // namespace

Drafted DraftWeek(const Planning& planning, mcp::Call& call, const WeekChanges& changes) {
  const Scene scene = planning.scenes.For(call.caller);
  WeekDrafter drafter(planning, scene);
  const auto add = [&](const auto& items, const char* field) {
    for (std::size_t i = 0; i < items.size(); ++i)
      drafter.Add(items[i], fmt::format("{}[{}]", field, i));
  };
  add(*changes.days, "days");
  add(*changes.readings, "readings");
  add(*changes.dismiss, "dismiss");
  return Offered(planning.spine, call.caller, {drafter.Take()});
}

Drafted DraftNote(const Planning& planning, mcp::Call& call, const MessageArgs& args) {
  const Scene scene = planning.scenes.For(call.caller);
  const Person& to = AtPlace("to", [&]() -> const Person& {
    return scene.household.people.Get(args.to->value_or(call.caller.member_id));
  });
  const std::string text(Trim(*args.text));
  if (text.empty()) throw Error::In("text", "missing", "is blank.");
  if (*args.date && !*args.time)
    throw Error::In("time", "missing", "is missing. A reminder needs one.");
  const Contact* contact = FindContact(scene.contacts, to.id);
  if (*args.time) {
    if (to.role != Role::kAdult)
      throw Error(Fault::kInvalid, "Kept reminds only the household's adults.").At("to");
    const int time = ParseTimeOfDay(**args.time, "time");
    const Minute at = *args.date ? scene.zone.At(DateToCome(scene, *args.date, {}), time)
                                 : scene.zone.FirstFrom(scene.now + 1, time);
    if (at <= scene.now)
      throw Error(Fault::kInvalid, "{} has passed. Give a later time or a date.", scene.When(at))
          .Coded("past")
          .At("time")
          .Plain();
    return Offered(planning.spine, call.caller, {DraftReminder(scene, to, at, text)});
  }
  if (contact == nullptr && to.role == Role::kAdult)
    return Offered(planning.spine, call.caller, {DraftReminder(scene, to, scene.now, text)});
  if (contact == nullptr)
    throw Error(Fault::kNotFound, "Kept has no way to reach {}. Add one under Connections.",
                to.name)
        .Coded("unreachable")
        .At("to")
        .Plain();
  // A preview shows where it goes, and helpers' addresses are for adults.
  if (to.role == Role::kHelper && !call.caller.IsAdult())
    throw Error(Fault::kForbidden, "Only an adult can send {} a message.", to.name)
        .Coded("needs_adult")
        .Plain();
  if (const std::string obstacle = scene.ObstacleTo(to.id); !obstacle.empty())
    throw Error(Fault::kFailed, "{}", obstacle).Coded("offline").Plain();
  const std::string from = "From " + call.caller.member_name;
  Draft draft = DraftMessage(
      *contact,
      {.subject = from,
       .text = contact->medium->by_hand != nullptr ? text : fmt::format("{}: {}", from, text),
       .lapses_at = scene.now + kMessageLifeMinutes});
  draft.speech += fmt::format(": \"{}\"", Shorten(text, 200));
  return Offered(planning.spine, call.caller, {std::move(draft)});
}

}  // namespace kept::recovery

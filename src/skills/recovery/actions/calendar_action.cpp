#include "recovery/actions/calendar_action.h"

#include "agenda/ical/edit.h"
#include "connectors/transfer.h"
#include "core/text.h"

namespace kept::recovery {
namespace {

using connectors::CalendarObject;

enum class Change { kMove, kAdd, kRemove };
constexpr auto NamesOf(Change) { return Names("move", "add", "remove"); }

struct CalendarTerms {
  Change change = Change::kMove;
  std::string calendar_id;
  std::string event_id;
  std::string href;
  std::string etag;
  std::string uid;
  std::int64_t original = 0;
  Minute from = 0;
  Minute to = 0;
  int minutes = 0;
  std::string title;
  std::string place;
  bool is_undo = false;
};
BOOST_DESCRIBE_STRUCT(CalendarTerms, (),
                      (change, calendar_id, event_id, href, etag, uid, original, from, to, minutes,
                       title, place, is_undo))

ical::Seconds SecondsOf(Minute minute) { return ical::Seconds{minute} * 60; }

std::string Dated(TimeZone zone, Minute minute) {
  return fmt::format("{} {}", FormatDay(zone.DateOf(minute)), zone.Format(minute));
}

Draft DraftOf(const Scene& scene, const Event& event, Change change, Minute to, bool is_undo) {
  const Commitment shown = scene.reader.Read(event);
  if (!shown.unmovable_because.empty())
    throw Error(Fault::kConflict, "{}", shown.unmovable_because)
        .Spoken("That calendar is read-only, so I can't change it.");
  if (event.all_day)
    throw Error(Fault::kConflict, "{} lasts all day. Kept moves only events that have a time.",
                shown.title);
  const CalendarTerms terms{change,
                            event.calendar_id,
                            event.id,
                            event.href,
                            event.etag,
                            event.uid,
                            event.original,
                            event.start,
                            to,
                            event.end - event.start,
                            shown.title,
                            change == Change::kAdd ? event.location : "",
                            is_undo};
  Json preview = {{"change", NameOf(change)}, {"title", shown.title}, {"calendar", shown.source}};
  if (change != Change::kAdd) preview["from"] = Dated(scene.zone, event.start);
  if (change != Change::kRemove)
    preview["to"] =
        fmt::format("{}–{}", Dated(scene.zone, to), scene.zone.Format(to + terms.minutes));
  if (change == Change::kMove)
    preview.update({{"one_of_series", event.original != 0}, {"reminders", event.reminders}});
  const std::string deed =
      change == Change::kMove ? fmt::format("move {} from {} to {}", shown.title,
                                            scene.When(event.start), scene.When(to))
      : change == Change::kAdd
          ? fmt::format("add {} at {}", shown.title, scene.When(to))
          : fmt::format("remove {} at {}", shown.title, scene.When(event.start));
  return {.kind = kCalendarChange,
          .summary = fmt::format(
              "{}{}, in {}.", Capitalized(deed),
              change == Change::kMove && event.reminders > 0 ? ", with its reminder" : "",
              shown.source),
          .speech = deed,
          .args = ToJson(terms),
          .preview = preview,
          .revision = event.etag,
          .claims = {"calendar/" + event.calendar_id}};
}

class CalendarAction final : public ActionKind {
 public:
  explicit CalendarAction(Desk& desk) : desk_(desk) {}

  std::string Revision(const Action& action) override {
    const CalendarTerms terms = TermsOf(action);
    if (terms.change == Change::kMove && !terms.is_undo)
      desk_.RequireInTime(action.household, terms.to);
    if (terms.change == Change::kAdd) return {};
    const auto event = desk_.agenda.Find(action.household, terms.event_id);
    if (!event) throw Error(Fault::kConflict, "The event is no longer in the calendar.");
    return event->etag;
  }

  Outcome Execute(const Action& action, const Work& work) override {
    CalendarTerms terms = TermsOf(action);
    const auto calendar = Open(action, terms, work);
    const ical::Seconds now = ToMillis(desk_.clock.Now()) / 1000;
    CalendarObject object{.href = terms.href};
    if (terms.change == Change::kAdd) {
      object.text = ical::Created({terms.uid, terms.title, terms.place, SecondsOf(terms.to),
                                   SecondsOf(terms.to + terms.minutes)},
                                  action.id, now);
    } else {
      object = Read(action, terms, *calendar, work);
      if (object.etag != terms.etag) throw Outdated(kEditedMeanwhile);
    }
    if (terms.change == Change::kMove) {
      object.text =
          ical::Moved(object.text, {terms.uid, terms.original, SecondsOf(terms.to), terms.is_undo},
                      desk_.Zone(action.household), action.id, now);
    }
    try {
      const bool written = terms.change == Change::kRemove ? calendar->Delete(object, work.stop)
                                                           : calendar->Put(object, work.stop);
      if (!written) throw Outdated(kEditedMeanwhile);
    } catch (const connectors::NoAnswer& silence) {
      if (!silence.may_have_arrived) throw;
      return Sent(action, false);
    }
    return Sent(action, true);
  }

  // A crash leaves the same question as a lost answer, and the read-back settles it.
  std::optional<Outcome> Recall(const Action& action) override { return Sent(action, false); }

  Finding Verify(const Action& action, Look /*look*/, const Work& work) override {
    CalendarTerms terms = TermsOf(action);
    if (action.household == kDemoHousehold) desk_.services.simulation().AllowReadBack();
    const CalendarObject object = Read(action, terms, *Open(action, terms, work), work);
    const auto start = StartIn(action, terms, object);
    const bool as_planned = terms.change == Change::kRemove ? !start : start == terms.to;
    const TimeZone zone = desk_.Zone(action.household);
    const std::string found = start ? fmt::format("{} is at {}", terms.title, Dated(zone, *start))
                                    : fmt::format("{} is not there", terms.title);
    const bool demo = action.household == kDemoHousehold;
    Finding finding{.summary = fmt::format("Read back from the {}calendar: {}.",
                                           demo ? "simulated " : "", found),
                    .evidence = {{"read_back", found}, {"etag", object.etag}}};
    if (as_planned) {
      finding.proof = Proof::kProven;
      finding.speech = start ? fmt::format("{} is now at {}, and I've read it back.", terms.title,
                                           zone.Spoken(*start))
                             : fmt::format("{} is out of the calendar.", terms.title);
      finding.not_proven = {
          "That anyone has seen the change, or that a table or booking moved with it."};
    } else if (Member(action.outcome->evidence, "accepted") == false && object.etag == terms.etag) {
      finding.proof = Proof::kRefuted;
      finding.summary = "The change never reached the calendar. " + finding.summary;
      finding.speech = "That change never reached the calendar, so nothing has moved.";
    } else {
      finding.summary += " That is not what Kept wrote.";
      finding.speech = "The calendar doesn't show that change now, so it isn't proven.";
    }
    finding.speech = Said(action.household, finding.speech);
    return finding;
  }

  bool ChecksDeclines() const override { return true; }

  bool LeftNoTrace(const Action& action, const Work& work) override {
    CalendarTerms terms = TermsOf(action);
    const auto start =
        StartIn(action, terms, Read(action, terms, *Open(action, terms, work), work));
    return terms.change == Change::kAdd ? !start : start == terms.from;
  }

  std::optional<Draft> Undo(const Action& action) override {
    const CalendarTerms terms = TermsOf(action);
    const Scene scene(desk_, action.household);
    for (const Event& event : desk_.agenda.Between(action.household, terms.to, terms.to + 1)) {
      if (event.calendar_id != terms.calendar_id || event.uid != terms.uid ||
          event.original != terms.original || event.start != terms.to)
        continue;
      return DraftOf(scene, event, terms.change == Change::kAdd ? Change::kRemove : Change::kMove,
                     terms.from, true);
    }
    throw Error(Fault::kConflict, "{} is no longer where Kept put it, so Kept leaves it alone.",
                terms.title);
  }

 private:
  static constexpr const char* kEditedMeanwhile =
      "Someone edited the event after the preview. Ask again for a fresh one.";

  static CalendarTerms TermsOf(const Action& action) {
    auto terms = FromJson<CalendarTerms>(action.draft.args);
    // A new event is named after its action, so that it can be looked for and is never added twice.
    if (terms.change == Change::kAdd) terms.uid = "kept-" + action.id;
    return terms;
  }

  static Outcome Sent(const Action& action, bool accepted) {
    Outcome outcome{.summary = accepted ? "The calendar accepted the change."
                                        : "The calendar's answer to the change was lost.",
                    .speech = Said(action.household, "I've sent that change to the calendar."),
                    .evidence = {{"accepted", accepted}},
                    .can_undo = !action.draft.follows};
    if (action.household == kDemoHousehold) outcome.evidence["simulated"] = true;
    return outcome;
  }

  std::unique_ptr<connectors::WritableCalendar> Open(const Action& action, CalendarTerms& terms,
                                                     const Work& work) {
    auto calendar = desk_.services.OpenWritable(
        action.household, desk_.services.Get(action.household, terms.calendar_id));
    if (terms.change == Change::kAdd) terms.href = calendar->HrefFor(terms.uid, work.stop);
    return calendar;
  }

  // From the server, and the agenda takes it in. It has no text when it does not exist.
  CalendarObject Read(const Action& action, const CalendarTerms& terms,
                      connectors::WritableCalendar& calendar, const Work& work) {
    CalendarObject object =
        calendar.Get(terms.href, work.stop).value_or(CalendarObject{.href = terms.href});
    desk_.agenda.Refresh(action.household, terms.calendar_id, object,
                         InstantOf(desk_.Now(action.household)));
    return object;
  }

  std::optional<Minute> StartIn(const Action& action, const CalendarTerms& terms,
                                const CalendarObject& object) const {
    if (object.text.empty()) return std::nullopt;
    for (const Event& event : ExpandObjects({object}, terms.calendar_id,
                                            desk_.Zone(action.household), InstantOf(terms.to))
                                  .events) {
      if (event.uid == terms.uid && event.original == terms.original) return event.start;
    }
    return std::nullopt;
  }

  Desk& desk_;
};

}  // namespace

Draft DraftMove(const Scene& scene, const Event& event, Minute start) {
  return DraftOf(scene, event, Change::kMove, start, false);
}

Draft DraftAddition(const Scene& scene, const Event& event) {
  return DraftOf(scene, event, Change::kAdd, event.start, false);
}

std::shared_ptr<ActionKind> MakeCalendarAction(Desk& desk) {
  return std::make_shared<CalendarAction>(desk);
}

}  // namespace kept::recovery

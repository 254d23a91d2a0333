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

Draft DraftOf(const Scene& scene, const Event& event, Change change, Minute to, bool is_undo) {
  Commitment shown = scene.reader.Read(event);
  if (change == Change::kAdd) shown.title = Shorten(event.title, 120);
  if (!shown.is_writable)
    throw Error(Fault::kConflict, "{} is read-only, so Kept cannot move it.", shown.source)
        .Spoken("That calendar is read-only, so I can't change it.");
  if (event.all_day)
    throw Error(Fault::kConflict, "{} lasts all day. Kept moves only events that have a time.",
                shown.title)
        .Plain();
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
  if (change != Change::kAdd) preview["from"] = scene.household.Dated(event.start);
  if (change != Change::kRemove)
    preview["to"] = fmt::format("{}–{}", scene.household.Dated(to), scene.Time(to + terms.minutes));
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
  CalendarAction(const Scenes& scenes, Agenda& agenda, connectors::Services& services)
      : scenes_(scenes), agenda_(agenda), services_(services) {}

  std::string Revision(const Action& action) override {
    const CalendarTerms terms = TermsOf(action);
    if (terms.change == Change::kMove && !terms.is_undo)
      RequireInTime(HouseholdOf(action), terms.to);
    if (terms.change == Change::kAdd) return {};
    const auto event = agenda_.Find(HouseholdOf(action), terms.event_id);
    if (!event) throw Error(Fault::kConflict, "The event is no longer in the calendar.");
    return event->etag;
  }

  Outcome Execute(const Action& action, const Work& work) override {
    CalendarTerms terms = TermsOf(action);
    const auto calendar = Open(action, terms, work);
    const ical::Seconds now = ToMillis(HouseholdOf(action).clock) / 1000;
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
                      HouseholdOf(action).zone, action.id, now);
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
    const auto calendar = Open(action, terms, work);
    calendar->BeginReadBack();
    const CalendarObject object = Read(action, terms, *calendar, work);
    const auto start = StartIn(action, terms, object);
    const bool as_planned = terms.change == Change::kRemove ? !start : start == terms.to;
    const Household household = HouseholdOf(action);
    const std::string found = start
                                  ? fmt::format("{} is at {}", terms.title, household.Dated(*start))
                                  : fmt::format("{} is not there", terms.title);

    Finding finding{.summary = fmt::format("Read back from the {}calendar: {}.",
                                           IsSimulated(action) ? "simulated " : "", found),
                    .evidence = {{"read_back", found}, {"etag", object.etag}}};
    if (as_planned) {
      finding.proof = Proof::kProven;
      finding.speech = start ? fmt::format("{} is now at {}, and I've read it back.", terms.title,
                                           household.Time(*start))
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
    const Scene scene = scenes_.ForKept(action.household);
    for (const Event& event : agenda_.Between(scene.household, terms.to, terms.to + 1)) {
      if (event.calendar_id != terms.calendar_id || event.uid != terms.uid ||
          event.original != terms.original || event.start != terms.to)
        continue;
      return DraftOf(scene, event, terms.change == Change::kAdd ? Change::kRemove : Change::kMove,
                     terms.from, true);
    }
    throw Error(Fault::kConflict, "{} is no longer where Kept put it, so Kept leaves it alone.",
                terms.title)
        .Plain();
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

  Household HouseholdOf(const Action& action) const {
    return scenes_.HouseholdOf(action.household);
  }

  bool IsSimulated(const Action& action) const {
    return std::ranges::any_of(services_.Accounts(action.household),
                               [&](const connectors::Account& account) {
                                 return *account.id == TermsOf(action).calendar_id &&
                                        services_.ConnectorOf(account).is_simulated;
                               });
  }

  Outcome Sent(const Action& action, bool accepted) const {
    Outcome outcome{.summary = accepted ? "The calendar accepted the change."
                                        : "The calendar's answer to the change was lost.",
                    .speech = "I've sent that change to the calendar.",
                    .evidence = {{"accepted", accepted}},
                    .can_undo = !action.draft.follows};
    if (IsSimulated(action)) outcome.evidence["simulated"] = true;
    return outcome;
  }

  std::unique_ptr<connectors::WritableCalendar> Open(const Action& action, CalendarTerms& terms,
                                                     const Work& work) {
    auto calendar = services_.OpenWritable(action.household,
                                           services_.Get(action.household, terms.calendar_id));
    if (terms.change == Change::kAdd) terms.href = calendar->HrefFor(terms.uid, work.stop);
    return calendar;
  }

  // From the server, and the agenda takes it in. It has no text when it does not exist.
  CalendarObject Read(const Action& action, const CalendarTerms& terms,
                      connectors::WritableCalendar& calendar, const Work& work) {
    CalendarObject object =
        calendar.Get(terms.href, work.stop).value_or(CalendarObject{.href = terms.href});
    agenda_.Refresh(HouseholdOf(action), terms.calendar_id, object);
    return object;
  }

  std::optional<Minute> StartIn(const Action& action, const CalendarTerms& terms,
                                const CalendarObject& object) const {
    if (object.text.empty()) return std::nullopt;
    for (const Event& event :
         ExpandObjects({object}, terms.calendar_id, HouseholdOf(action).zone, InstantOf(terms.to))
             .events) {
      if (event.uid == terms.uid && event.original == terms.original) return event.start;
    }
    return std::nullopt;
  }

  const Scenes& scenes_;
  Agenda& agenda_;
  connectors::Services& services_;
};

}  // namespace

Draft DraftMove(const Scene& scene, const Event& event, Minute start) {
  return DraftOf(scene, event, Change::kMove, start, false);
}

Draft DraftAddition(const Scene& scene, const Event& event) {
  return DraftOf(scene, event, Change::kAdd, event.start, false);
}

std::shared_ptr<ActionKind> MakeCalendarAction(const Scenes& scenes, Agenda& agenda,
                                               connectors::Services& services) {
  return std::make_shared<CalendarAction>(scenes, agenda, services);
}

}  // namespace kept::recovery

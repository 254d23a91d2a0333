#include "recovery/drafts.h"

#include "core/text.h"
#include "recovery/actions/booking_action.h"
#include "recovery/actions/calendar_terms.h"
#include "recovery/actions/message_action.h"
#include "recovery/cover/requests.h"
#include "recovery/wording/wording.h"

namespace kept::recovery {
namespace {

template <class Item, class Name>
const Item& Called(const std::vector<Item>& items, Name Item::*name, const std::string& wanted) {
  return *std::ranges::find(items, wanted, [name](const Item& item) { return *(item.*name); });
}

// Those that the event's rule names, else the household's own channel, else the others in it.
std::vector<const Contact*> WaitingFor(const Assessment& assessed, const Commitment* commitment) {
  const Scene& scene = assessed.scene;
  std::vector<const Contact*> waiting;
  const auto add = [&](const Texts& ids) {
    for (const std::string& id : ids) {
      const Contact* contact = FindContact(scene.contacts, id);
      if (contact != nullptr && id != assessed.situation.who) waiting.push_back(contact);
    }
  };
  if (commitment != nullptr) add(commitment->waiting);
  if (!waiting.empty()) return waiting;
  for (const Contact& contact : scene.contacts) {
    if (*contact.everyone) waiting.push_back(&contact);
  }
  if (waiting.empty())
    add(commitment != nullptr ? commitment->people : scene.household.people.Residents());
  return waiting;
}

bool WasSent(const Assessment& assessed, const Draft& note) {
  for (const Plan& plan : assessed.plans) {
    for (const Action& action : plan.actions) {
      const bool sent = action.approval && action.state != State::kDeclined &&
                        action.state != State::kStale && action.state != State::kFailed;
      if (sent && action.draft.preview == note.preview) return true;
    }
  }
  return false;
}

// Uber's documented link, which opens its app with the destination filled in.
std::string RideLink(const Ride& ride, const Place* place) {
  if (!ride.link->empty() || !Words(*ride.name).Has("uber")) return *ride.link;
  std::string link = "https://m.uber.com/ul/?action=setPickup&pickup=my_location";
  if (place == nullptr) return link;
  link += "&dropoff[nickname]=" + EncodePercent(*place->name);
  if (!place->address->empty())
    link += "&dropoff[formatted_address]=" + EncodePercent(*place->address);
  if (*place->latitude)
    link += fmt::format("&dropoff[latitude]={}&dropoff[longitude]={}", **place->latitude,
                        **place->longitude);
  return link;
}

std::optional<BookingTerms> BookingFor(const Assessment& assessed, const Step& step) {
  const Scene& scene = assessed.scene;
  BookingTerms terms{.kind = step.kind,
                     .event_id = step.commitment,
                     .provider = step.way,
                     .arrival = step.time,
                     .service = assessed.situation.Service()};
  if (step.kind == OptionKind::kRebook) {
    const Offer& offer = Called(assessed.situation.offers, &Offer::label, step.way);
    terms.what = fmt::format("book {}", step.way);
    terms.link = *offer.link;
    terms.phone = *offer.phone;
    return terms;
  }
  const Commitment& commitment = *assessed.day.Find(step.commitment);
  const Place* place = scene.profile.FindPlace(commitment.place);
  if (step.kind == OptionKind::kRide) {
    const Ride& ride = Called(*scene.profile.rides, &Ride::name, step.way);
    terms.what = fmt::format("book {} to get {} to {}", step.way,
                             scene.NameOf(assessed.situation.who), commitment.title);
    terms.service = connectors::Service::kRides;
    terms.link = RideLink(ride, place);
    terms.phone = *ride.phone;
    return terms;
  }
  // Moving the calendar entry does not move the table.
  if (step.kind != OptionKind::kMove || place == nullptr || commitment.nature == Nature::kPickup ||
      (place->link->empty() && place->phone->empty()))
    return std::nullopt;
  terms.what = fmt::format("move the booking at {}", *place->name);
  terms.provider = *place->name;
  terms.service = connectors::Service::kCalendar;
  terms.link = *place->link;
  terms.phone = *place->phone;
  terms.say = fmt::format("We have a booking for {}. Could you move it to {}?",
                          scene.When(commitment.start), scene.Time(step.time));
  return terms;
}

// Another adult is asked like anyone else, unless Kept has no way to.
Draft AskFor(const Assessment& assessed, const Step& step) {
  const Scene& scene = assessed.scene;
  const week::Run& run = *scene.picture.FindRun(step.commitment);
  const Contact* contact = scene.Reachable(step.way);
  if (contact == nullptr) return DraftAssignments(scene, {{&run, step.way}});
  return DraftAsk(
      scene, run, *contact,
      {SummaryOf(assessed), assessed.situation.key, assessed.day.Find(step.commitment)->Due()});
}

}  // namespace

std::vector<Note> NotesFor(const Assessment& assessed, const Option& option) {
  std::vector<Note> notes;
  for (const Step& step : option.steps) {
    if (step.kind == OptionKind::kHandOver || step.kind == OptionKind::kRide) continue;
    for (const Contact* contact : WaitingFor(assessed, assessed.day.Find(step.commitment))) {
      auto note = std::ranges::find(notes, contact, &Note::to);
      if (note == notes.end()) note = notes.insert(note, {contact, SummaryOf(assessed)});
      note->text += " " + NewsOf(assessed, step);
      if (step.kind == OptionKind::kRebook) note->tells_of = step.way;
      if (step.kind == OptionKind::kMove) note->moves.push_back(step.commitment);
    }
  }
  return notes;
}

std::vector<Draft> DraftsFor(const Assessment& assessed, const Option& option) {
  const Scene& scene = assessed.scene;
  std::vector<Draft> drafts;
  Minute last = scene.now;
  for (const Step& step : option.steps) {
    last = std::max(last, step.time);
    if (step.kind == OptionKind::kHandOver) drafts.push_back(AskFor(assessed, step));
    if (step.kind == OptionKind::kMove) {
      const Event& event = *scene.FindEvent(step.commitment);
      drafts.push_back(DraftOf(scene, TermsFor(scene, event, Change::kMove, step.time), event));
    }
    if (const auto booking = BookingFor(assessed, step))
      drafts.push_back(DraftBooking(scene, *booking, step.cost_cents));
  }
  for (const Note& note : NotesFor(assessed, option)) {
    Draft draft = DraftMessage(*note.to, {.purpose = Purpose::kTell,
                                          .subject = SummaryOf(assessed),
                                          .text = note.text,
                                          .lapses_at = last,
                                          .tells_of = note.tells_of,
                                          .tells_of_moves = note.moves});
    if (scene.ObstacleTo(note.to->id()).empty() && !WasSent(assessed, draft))
      drafts.push_back(std::move(draft));
  }
  return drafts;
}

}  // namespace kept::recovery

#include "recovery/actions/booking_action.h"

#include "core/text.h"
#include "recovery/wording/wording.h"

namespace kept::recovery {
namespace {

class BookingAction final : public ActionKind {
 public:
  BookingAction(const Scenes& scenes, const Records& records, connectors::Services& services)
      : scenes_(scenes), records_(records), services_(services) {}

  std::string Revision(const Action& action) override {
    RequireInTime(scenes_.HouseholdOf(action.household), BookingOf(action).arrival);
    return {};
  }

  Outcome Execute(const Action& action, const Work& /*work*/) override {
    const BookingTerms terms = BookingOf(action);
    services_.RequireOnline(action.household, terms.service);
    const auto booker = BookerOf(action);
    if (booker) booker->bookings->Book(action.id, terms.provider);
    return OutcomeOf(booker);
  }

  std::optional<Outcome> Recall(const Action& action) override {
    const auto booker = BookerOf(action);
    if (booker && !booker->bookings->HasBooked(action.id)) return std::nullopt;
    return OutcomeOf(booker);
  }

  Finding Verify(const Action& action, Look /*look*/, const Work& /*work*/) override {
    const BookingTerms terms = BookingOf(action);
    const auto booker = BookerOf(action);
    Finding finding = booker ? ReadBack(action, terms, *booker) : TakeTheirWord(action, terms);
    if (terms.kind == OptionKind::kRide)
      finding.not_proven.emplace_back(
          "That the ride arrives in time, or any handover at the other end.");
    return finding;
  }

  bool ChecksDeclines() const override { return true; }

  bool LeftNoTrace(const Action& action, const Work& /*work*/) override {
    const auto booker = BookerOf(action);
    return !booker || !booker->bookings->HasBooked(action.id);
  }

 private:
  struct Booker {
    std::unique_ptr<connectors::Bookings> bookings;
    bool is_simulated = false;

    std::string_view Provider() const { return is_simulated ? "simulated provider" : "provider"; }
  };

  std::optional<Booker> BookerOf(const Action& action) const {
    const auto link = services_.With(action.household, &connectors::Connector::bookings);
    if (!link) return std::nullopt;
    return Booker{link->connector->bookings(*link), link->connector->is_simulated};
  }

  static Outcome OutcomeOf(const std::optional<Booker>& booker) {
    if (!booker)
      return {.summary = "Handed to a person to book.", .speech = "It's ready for you to book."};
    return {.summary = fmt::format("A {} took the booking.", booker->Provider()),
            .speech = "That's booked.",
            .evidence = {{"simulated", booker->is_simulated}}};
  }

  static Finding ReadBack(const Action& action, const BookingTerms& terms, const Booker& booker) {
    booker.bookings->BeginReadBack();
    if (!booker.bookings->HasBooked(action.id))
      return {.summary = fmt::format("The {} no longer shows the booking.", booker.Provider()),
              .speech = "I can't find that booking now."};
    return {.proof = Proof::kProven,
            .summary = fmt::format("Read back from a {}: {} is booked.{}", booker.Provider(),
                                   terms.provider, booker.is_simulated ? " Nothing real was." : ""),
            .speech = fmt::format("{} is booked, and I've read it back.", terms.provider)};
  }

  Finding TakeTheirWord(const Action& action, const BookingTerms& terms) const {
    const auto word = records_.GetWord(action.household, action.id);
    if (!word) {
      return {
          .proof = Proof::kWaiting,
          .summary = fmt::format(
              "Kept has booked nothing. It is for you to {}, and to say how it went.", terms.what),
          .speech = "I can't book that myself. It's ready in Kept; tell me when you've done it.",
          .not_proven = {"That anything is booked."}};
    }
    return {.proof = word->done ? Proof::kProven : Proof::kRefuted,
            .summary = word->done ? fmt::format("{} confirmed the booking with {}.", word->by,
                                                terms.provider)
                                  : fmt::format("{} said that the booking with {} didn't work.",
                                                word->by, terms.provider),
            .speech = word->done ? "Noted: you've booked it." : "Noted. I can look for a backup.",
            .evidence = {{"reported_by", word->by}},
            .not_proven = {fmt::format("Kept has {}'s word for it, and nothing from the provider.",
                                       word->by)}};
  }

  const Scenes& scenes_;
  const Records& records_;
  connectors::Services& services_;
};

}  // namespace

Draft DraftBooking(const Scene& scene, const BookingTerms& terms, int cost_cents) {
  const bool is_by_hand = scene.booker == nullptr;
  const bool is_simulated = !is_by_hand && scene.booker->is_simulated;
  const std::string price =
      cost_cents == 0 ? "" : ", for " + FormatMoney(cost_cents, *scene.profile.currency);
  Json preview = {{"what", terms.what},
                  {"provider", terms.provider},
                  {"arrival", scene.When(terms.arrival)},
                  {"cost", cost_cents / 100.0},
                  {"currency", *scene.profile.currency},
                  {"simulated", is_simulated}};
  for (const auto& [key, value] :
       {std::pair{"link", terms.link}, {"phone", terms.phone}, {"say", terms.say}}) {
    if (!value.empty()) preview[key] = value;
  }
  return {.kind = kBooking,
          .summary = fmt::format("{}, arriving {}{}.{}", Capitalized(terms.what),
                                 scene.At(terms.arrival), price,
                                 is_by_hand     ? " You book it; Kept cannot."
                                 : is_simulated ? " The provider is simulated."
                                                : ""),
          .speech = fmt::format("{}{}{}", is_by_hand ? "help you " : "", terms.what, price),
          .args = ToJson(terms),
          .preview = preview,
          .cost_cents = cost_cents};
}

BookingTerms BookingOf(const Action& action) { return FromJson<BookingTerms>(action.draft.args); }

std::shared_ptr<ActionKind> MakeBookingAction(const Scenes& scenes, const Records& records,
                                              connectors::Services& services) {
  return std::make_shared<BookingAction>(scenes, records, services);
}

}  // namespace kept::recovery

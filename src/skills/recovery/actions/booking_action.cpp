#include "recovery/actions/booking_action.h"

#include "core/text.h"
#include "recovery/engine/recommend.h"

namespace kept::recovery {
namespace {

class BookingAction final : public ActionKind {
 public:
  explicit BookingAction(Desk& desk) : desk_(desk) {}

  std::string Revision(const Action& action) override {
    desk_.RequireInTime(action.household, BookingOf(action).arrival);
    return {};
  }

  Outcome Execute(const Action& action, const Work& /*work*/) override {
    const BookingTerms terms = BookingOf(action);
    desk_.services.RequireOnline(action.household, terms.service);
    if (action.household == kDemoHousehold)
      desk_.services.simulation().Book(action.id, terms.provider);
    return OutcomeOf(action);
  }

  std::optional<Outcome> Recall(const Action& action) override {
    if (action.household == kDemoHousehold && LeftNoTrace(action, {})) return std::nullopt;
    return OutcomeOf(action);
  }

  Finding Verify(const Action& action, Look /*look*/, const Work& work) override {
    const BookingTerms terms = BookingOf(action);
    Finding finding = action.household == kDemoHousehold ? ReadBack(action, terms, work)
                                                         : TakeTheirWord(action, terms);
    if (terms.kind == OptionKind::kRide)
      finding.not_proven.emplace_back(
          "That the ride arrives in time, or any handover at the other end.");
    return finding;
  }

  bool ChecksDeclines() const override { return true; }

  bool LeftNoTrace(const Action& action, const Work& /*work*/) override {
    return action.household != kDemoHousehold || !desk_.services.simulation().HasBooked(action.id);
  }

 private:
  static Outcome OutcomeOf(const Action& action) {
    if (action.household != kDemoHousehold)
      return {.summary = "Handed to a person to book.", .speech = "It's ready for you to book."};
    return {.summary = "A simulated provider took the booking.",
            .speech = Said(action.household, "That's booked."),
            .evidence = {{"simulated", true}}};
  }

  Finding ReadBack(const Action& action, const BookingTerms& terms, const Work& work) {
    desk_.services.simulation().AllowReadBack();
    if (LeftNoTrace(action, work))
      return {.summary = "The simulated provider no longer shows the booking.",
              .speech = Said(action.household, "I can't find that booking now.")};
    return {
        .proof = Proof::kProven,
        .summary = fmt::format(
            "Read back from a simulated provider: {} is booked. Nothing real was.", terms.provider),
        .speech = Said(action.household,
                       fmt::format("{} is booked, and I've read it back.", terms.provider))};
  }

  Finding TakeTheirWord(const Action& action, const BookingTerms& terms) const {
    const auto word = desk_.records.GetWord(action.household, action.id);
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

  Desk& desk_;
};

}  // namespace

Draft DraftBooking(const Scene& scene, const BookingTerms& terms, int cost_cents) {
  const bool demo = scene.household == kDemoHousehold;
  const std::string price =
      cost_cents == 0 ? "" : ", for " + FormatMoney(cost_cents, *scene.profile.currency);
  Json preview = {{"what", terms.what},
                  {"provider", terms.provider},
                  {"arrival", scene.When(terms.arrival)},
                  {"cost", cost_cents / 100.0},
                  {"currency", *scene.profile.currency},
                  {"simulated", demo}};
  for (const auto& [key, value] :
       {std::pair{"link", terms.link}, {"phone", terms.phone}, {"say", terms.say}}) {
    if (!value.empty()) preview[key] = value;
  }
  return {.kind = kBooking,
          .summary = fmt::format("{}, arriving at {}{}. {}", Capitalized(terms.what),
                                 scene.When(terms.arrival), price,
                                 demo ? "The provider is simulated." : "You book it; Kept cannot."),
          .speech = fmt::format("{}{}{}", demo ? "" : "help you ", terms.what, price),
          .args = ToJson(terms),
          .preview = preview,
          .cost_cents = cost_cents};
}

BookingTerms BookingOf(const Action& action) { return FromJson<BookingTerms>(action.draft.args); }

std::shared_ptr<ActionKind> MakeBookingAction(Desk& desk) {
  return std::make_shared<BookingAction>(desk);
}

}  // namespace kept::recovery

#pragma once

#include "recovery/scene.h"

namespace kept::recovery {

struct BookingTerms {
  OptionKind kind = OptionKind::kRide;  // kMove for a table that goes with a moved event
  std::string event_id;
  std::string provider;
  Minute arrival = 0;
  connectors::Service service = connectors::Service::kRides;
  std::string what;  // to follow "I can"
  std::string link;
  std::string phone;
  std::string say;
};
BOOST_DESCRIBE_STRUCT(BookingTerms, (),
                      (kind, event_id, provider, arrival, service, what, link, phone, say))

Draft DraftBooking(const Scene& scene, const BookingTerms& terms, int cost_cents);
BookingTerms BookingOf(const Action& action);

// No real provider has an open API, so unless a connector takes bookings, the person books and says
// how it went.
std::shared_ptr<ActionKind> MakeBookingAction(const Scenes& scenes, const Records& records,
                                              connectors::Services& services);

}  // namespace kept::recovery

#include "connectors/kinds/stored_calendar.h"

#include "connectors/connector.h"
#include "core/crypto.h"

namespace kept::connectors {

std::vector<CalendarObject> StoredCalendar::List(Instant /*from*/, Instant /*to*/,
                                                 const std::stop_token& /*stop*/) {
  return objects_.List(household_);
}

std::optional<CalendarObject> StoredCalendar::Get(const std::string& href,
                                                  const std::stop_token& /*stop*/) {
  return objects_.Get(household_, href);
}

bool StoredCalendar::Put(const CalendarObject& object, const std::stop_token& /*stop*/) {
  return IfCurrent(object, [&] {
    objects_.Put(household_, object.href, {object.href, RandomHex(8), object.text});
  });
}

bool StoredCalendar::Delete(const CalendarObject& object, const std::stop_token& /*stop*/) {
  return IfCurrent(object, [&] { objects_.Remove(household_, object.href); });
}

bool StoredCalendar::IfCurrent(const CalendarObject& object, const std::function<void()>& change) {
  auto db = database_.Write();
  if (objects_.Get(household_, object.href).value_or(CalendarObject{}).etag != object.etag)
    return false;
  change();
  db.Commit();
  return true;
}

Connector OwnCalendar(Database& database) {
  return {.kind = kOwnCalendar,
          .serves = {Service::kCalendar},
          .writable_calendar = [&database](const Link& link) {
            return std::make_unique<StoredCalendar>(database, link.household, "own_events");
          }};
}

}  // namespace kept::connectors

#pragma once

#include "connectors/calendar.h"
#include "store/documents.h"

namespace kept::connectors {

// A household's calendar that lies in Kept's own database.
class StoredCalendar : public WritableCalendar {
 public:
  // `shelf` is a literal.
  StoredCalendar(Database& database, std::string household, std::string_view shelf)
      : database_(database), household_(std::move(household)), objects_(database, shelf) {}

  std::vector<CalendarObject> List(Instant from, Instant to, const std::stop_token& stop) override;
  std::string HrefFor(const std::string& uid, const std::stop_token& /*stop*/) override {
    return uid;
  }
  std::optional<CalendarObject> Get(const std::string& href, const std::stop_token& stop) override;
  bool Put(const CalendarObject& object, const std::stop_token& stop) override;
  bool Delete(const CalendarObject& object, const std::stop_token& stop) override;

 private:
  bool IfCurrent(const CalendarObject& object, const std::function<void()>& change);

  Database& database_;
  const std::string household_;
  Documents<CalendarObject> objects_;
};

}  // namespace kept::connectors

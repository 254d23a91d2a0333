#include "departure/departure.h"

namespace kept::departure {

Departure::Departure(Database& database, Spine& the_spine, const Clock& clock,
                     const OnChange& on_change, mcp::Catalog& catalog)
    : spine(the_spine),
      mornings(database, spine.households.settings, clock,
               [this, on_change](const std::string& household) {
                 on_change(household, Topic::kDeparture);
                 spine.ledger.LapseStale(household, {kDepartureUpdate, kRoutineChange});
               }),
      days(std::make_shared<DayAction>(mornings, spine.ledger.rules())),
      weeks(std::make_shared<WeekAction>(mornings, spine.households.settings)) {
  spine.ledger.AddKind(kDepartureUpdate, days);
  spine.ledger.AddKind(kRoutineChange, weeks);
  spine.ledger.rules().ProvideOnce(std::string(kHomeHousehold), ReportRule());
  spine.demo_resets.emplace_back([this] { mornings.ResetDemo(); });
  AddMorningTools(catalog, *this);
  AddRoutineTools(catalog, *this);
}

}  // namespace kept::departure

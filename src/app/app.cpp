#include "app/app.h"

#include "app/cards.h"
#include "app/module_list.h"
#include "chores/chores_store.h"
#include "conversation/planner.h"
#include "household/household_store.h"
#include "kept_version.h"

namespace kept {
namespace {

constexpr const char* kInstructions =
    "Kept is a household's assistant. Whatever changes something is proposed first, and a person "
    "approves it: never approve on your own. Say that a thing is done only when its receipt's "
    "verdict is done-and-proven. Every result has a speech field that is fit to be said aloud.";

std::vector<Schema> Schemas() {
  return {household_store::Tables(),
          plan_store::Tables(),
          receipt_store::Tables(),
          chores::chores_store::Tables(),
          departure::departure_store::Tables(),
          DocumentTables(),
          agenda_store::Tables(),
          CallLog::Tables(),
          oauth::oauth_store::Tables()};
}

}  // namespace

World World::Real() {
  static const Clock kClock;
  static chores::Disk disk;
  return {kClock, disk};
}

App::App(DataFolderLock lock, mcp::ServerOptions options, World world)
    : lock_(std::move(lock)),
      on_change_(std::bind_front(&App::Announce, this)),
      database_(data_folder() / kDatabaseFile, Schemas()),
      households_(database_, data_folder(), world.clock, on_change_),
      ledger_(database_, data_folder(), households_, world.clock, on_change_),
      services_(database_, households_, world.clock, on_change_),
      agenda_(database_, services_, households_.settings, on_change_),
      contacts_(database_, on_change_),
      phones_(database_, households_, ledger_, services_, contacts_, world.clock),
      notifier_(database_, households_.settings, phones_, on_change_),
      models_(database_, world.clock),
      authority_(database_, households_.credentials, world.clock),
      catalog_{.instructions = kInstructions},
      chores_({database_, households_, ledger_.manifests(), world.clock, world.disk}, spine_,
              conversation::MakePlanner(models_), catalog_),
      departure_(database_, spine_, world.clock, on_change_, catalog_),
      recovery_(database_, spine_, services_, agenda_, contacts_, notifier_, world.clock,
                on_change_, catalog_),
      studio_(database_, spine_, world.clock, on_change_, catalog_),
      call_log_(database_, world.clock, on_change_, catalog_),
      steward_(home_, std::bind_front(&App::AnswerPhone, this), catalog_),
      modules_(households_.switches, catalog_, ListModules(services_)) {
  AddPlanTools(catalog_, spine_);
  AddReceiptTools(catalog_, spine_);
  AddFolderTools(catalog_, spine_);
  AddAccessTools(catalog_, spine_);
  AddDemoReset(catalog_, spine_);
  today::AddTodayTool(catalog_, home_);
  today::AddPreferenceTool(catalog_, notifier_);
  AddCardResources(catalog_);
  studio_.reword = std::bind_front(conversation::Reworded, std::ref(models_));
  recovery_.desk().is_day_off = [this](const std::string& household, Date date) {
    return household != kDemoHousehold &&
           departure_.mornings.GetWeek(household).week.IsDayOff(date);
  };
  options.version = kVersion;
  mcp_.emplace(catalog_, subscriptions_, options);
  ledger_.Recover();
}

App::~App() {
  // Calls can start work and work uses the skills, so they end in that order.
  Stop();
  mcp_.reset();
  ledger_.runner().Close();
}

void App::StartBackground(std::optional<std::chrono::milliseconds> period) {
  recovery_.StartBackground(period);
  studio_.StartBackground(period);
  steward_.Start(period);
  awake_ = &steward_;
}

void App::Stop() {
  awake_ = nullptr;
  steward_.Stop();
  studio_.StopBackground();
  recovery_.StopBackground();
  ledger_.runner().StopAll();
  mcp_->Shutdown();
}

Push App::AnswerPhone(const Caller& adult, const std::string& text) {
  mcp::LocalCall call(adult, {});
  const conversation::Reply reply = conversations_.Say(call, text);
  return {.subject = "Kept", .text = reply.speech, .plan_id = reply.plan_id.value_or("")};
}

void App::Announce(const std::string& household, Topic topic) {
  if (topic == Topic::kHousehold) {
    subscriptions_.EndStreamsOf([this](const Caller& caller) {
      return caller.credential_id != kStdioCredential && !households_.credentials.IsActive(caller);
    });
  }
  subscriptions_.Publish(household, UriOf(topic));
  if (topic == Topic::kLogs || topic == Topic::kJam) return;
  subscriptions_.Publish(household, UriOf(Topic::kToday));
  if (today::Steward* steward = awake_; steward != nullptr && household == kHomeHousehold)
    steward->Wake();
}

}  // namespace kept

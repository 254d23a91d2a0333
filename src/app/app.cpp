#include "app/app.h"

#include "chores/chores_store.h"
#include "household/household_store.h"
#include "kept_version.h"

namespace kept {
namespace {

constexpr const char* kInstructions =
    "Kept is a household's assistant. Whatever changes something is proposed first, and a person "
    "approves it: never approve on your own. Say that a thing is done only when its receipt's "
    "verdict is done-and-proven. Every result has a speech field that is fit to be said aloud.";

std::vector<Schema> Schemas() {
  return {household_store::Tables(), plan_store::Tables(), receipt_store::Tables(),
          chores::chores_store::Tables(), departure::departure_store::Tables()};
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
      database_(data_folder() / "kept.db", Schemas()),
      households_(database_, data_folder(), world.clock, on_change_),
      ledger_(database_, data_folder(), households_, world.clock, on_change_),
      catalog_{.instructions = kInstructions},
      chores_({database_, households_, ledger_.manifests(), world.clock, world.disk}, spine_,
              planner_, catalog_),
      departure_(database_, spine_, world.clock, on_change_, catalog_) {
  AddPlanTools(catalog_, spine_);
  AddReceiptTools(catalog_, spine_);
  AddFolderTools(catalog_, spine_);
  AddAccessTools(catalog_, spine_);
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

void App::Stop() {
  ledger_.runner().StopAll();
  mcp_->Shutdown();
}

void App::Announce(const std::string& household, Topic topic) {
  if (topic == Topic::kHousehold) {
    subscriptions_.EndStreamsOf([this](const Caller& caller) {
      return caller.credential_id != kStdioCredential && !households_.credentials.IsActive(caller);
    });
  }
  subscriptions_.Publish(household, UriOf(topic));
}

}  // namespace kept

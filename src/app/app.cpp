#include "app/app.h"

#include "app/cards.h"
#include "app/connectors.h"
#include "app/demo/demo.h"
#include "app/sealing.h"
#include "core/log.h"
#include "household/household_store.h"
#include "kept_version.h"
#include "mcp/abridge.h"
#include "tools/plan_tools.h"

namespace kept {
namespace {

constexpr const char* kInstructions =
    "Kept is a household's assistant. Whatever changes something is proposed first, and a person "
    "approves it: never approve on your own. Say that a thing is done only when its receipt's "
    "verdict is done-and-proven. Every result has a speech field that is fit to be said aloud.";

// A migration may use the tables of those before it.
std::vector<Schema> Schemas() {
  return {DocumentTables(),
          household_store::Tables(),
          plan_store::Tables(),
          receipt_store::Tables(),
          connectors::Services::Tables(),
          agenda_store::Tables(),
          week::Facts::Tables(),
          notice_store::Tables(),
          departure::Departure::Tables(),
          recovery::Recovery::Tables(),
          chores::Chores::Tables(),
          CallLog::Tables(),
          oauth::oauth_store::Tables(),
          SealingMigrations()};
}

}  // namespace

World World::Real() {
  static const Clock kClock;
  static chores::Disk disk;
  return {kClock, disk};
}

App::App(DataFolderLock lock, mcp::ServerOptions options, const World& world)
    : lock_(std::move(lock)),
      world_(world),
      database_(SoundDatabaseIn(data_folder()), Schemas()),
      on_change_([this](const std::string& household, Topic topic) {
        database_.AfterCommit([this, household, topic] { changes_.Announce(household, topic); });
      }),
      services_(connectors::ListConnectors(database_), database_, households_, folders_, switches_,
                world.clock, on_change_),
      checks_{spine_, std::bind_front(&chores::Chores::CheckBackups, &chores_)},
      recovery_(database_, households_, credentials_, settings_, spine_, hearing_, services_,
                agenda_, contacts_, notifier_, pictures_, facts_,
                std::bind_front(demo::StoryOf, std::ref(database_)),
                world.check_every.value_or(std::chrono::minutes(5)) /
                    std::chrono::duration<double>(std::chrono::minutes(5)),
                on_change_) {
  ListSkills();
  FillCatalog();
  for (const Skill& skill : skills_) {
    for (const auto& [name, kind] : skill.kinds) ledger_.AddKind(name, kind);
  }
  households_.Create({std::string(kHomeHousehold)});
  demo::Found(*this);
  for (const Charter& household : households_.List()) Found(household);
  follower_.emplace(changes_, std::bind_front(&App::Follow, this));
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

void App::ListSkills() {
  Skill& spine =
      skills_.emplace_back(Skill{.name = "spine", .title = "Plans and receipts", .is_core = true});
  AddPlanTools(spine.offers, spine_);
  AddReceiptTools(spine.offers, checks_);
  AddHouseholdTools(spine.offers, premises_);
  AddAccessTools(spine.offers, access_);
  AddPeopleTools(spine.offers, roll_);
  AddLogTools(spine.offers, call_log_);
  AddModuleTools(spine.offers, modules_);
  AddCardResources(spine.offers);

  // The morning follows the calendar only while departure is switched on.
  skills_.emplace_back(departure_.Describe()).jobs.push_back(morning_link_.Duty());
  skills_.push_back(recovery_.Describe());
  skills_.push_back(studio_.Describe());
  skills_.push_back(chores_.Describe());

  Skill today{.name = today::kSkill, .title = "Today", .is_core = true, .jobs = steward_.Duties()};
  AddToday(today, sources_);
  today::AddPreferenceTool(today.offers, households_, notifier_);
  skills_.push_back(std::move(today));
  skills_.push_back(conversations_.Describe());
  skills_.push_back(voices_.Describe());
  skills_.push_back(demo::Describe(*this));
}

void App::FillCatalog() {
  catalog_.instructions = kInstructions;
  catalog_.guards = {std::bind_front(RequireSkillOnline, std::cref(switches_))};
  catalog_.observers = {std::bind_front(&CallLog::Record, &call_log_),
                        std::bind_front(&Metrics::Record, &metrics_)};
  for (const Skill& skill : skills_) {
    Append(catalog_.tools, skill.offers.tools);
    Append(catalog_.resources, skill.offers.resources);
    Append(catalog_.prompts, skill.offers.prompts);
    Append(catalog_.guards, skill.offers.guards);
    if (!skill.is_core) catalog_.endpoints.emplace_back(skill.name);
  }
  std::ranges::for_each(catalog_.tools, mcp::AllowAbridging);
}

void App::GatherGivens(const Household& household, week::Givens& givens) const {
  for (const Skill& skill : skills_) {
    if (skill.add_to_week) skill.add_to_week(household, givens);
  }
}

void App::Found(const Charter& household) {
  households_.Create(household);
  ledger_.Enrol(household);
  for (const Skill& skill : skills_) {
    if (skill.found) skill.found(household.id);
  }
  // In case Kept stopped between a change and its following.
  FollowPeople(household.id);
}

void App::StartBackground(bool is_server) {
  jobs_.emplace(skills_, households_, switches_, changes_, is_server, world_.check_every);
}

void App::Stop() {
  jobs_.reset();
  voices_.Stop();
  studio_.keyboard.Stop();
  ledger_.runner().StopAll();
  phones_.Stop();
  recovery_.answers().Stop();
  notifier_.Stop();
  agenda_.Stop();
  mcp_->Shutdown();
  try {
    credentials_.StoreLastUses();
    for (const Charter& household : households_.List())
      steward_.NoteOrderlyStop(households_.Get(household.id));
  } catch (const Error& error) {
    Log(Severity::kWarning, "The stop was not noted. {}", error.what());
  }
}

void App::Follow(const std::string& household, Topic topic) {
  if (topic == topic::kPeople) FollowPeople(household);
  if (topic == topic::kHousehold || topic == topic::kPeople) {
    subscriptions_.EndStreamsOf([this](const Caller& caller) {
      return caller.credential_id != kStdioCredential && !credentials_.IsActive(caller);
    });
  }
  for (const mcp::Resource& resource : catalog_.resources) {
    if (std::ranges::count(resource.follows, topic) > 0)
      subscriptions_.Publish(household, resource.uri);
  }
}

void App::FollowPeople(const std::string& household) {
  for (const Skill& skill : skills_) {
    try {
      if (skill.follow_people) skill.follow_people(households_.Get(household));
    } catch (const Error& error) {
      Log(Severity::kWarning, "{} has not yet followed a change of people. {}", skill.title,
          error.what());
    }
  }
}

}  // namespace kept

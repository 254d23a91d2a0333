#pragma once

#include "app/data_folder.h"
#include "app/loader.h"
#include "app/metrics.h"
#include "chores/chores.h"
#include "chores/standing.h"
#include "conversation/conversation.h"
#include "jam/studio.h"
#include "mcp/server.h"
#include "oauth/authority.h"
#include "recovery/recovery.h"
#include "today/jobs.h"
#include "today/morning_link.h"
#include "today/steward.h"
#include "today/today_tool.h"
#include "tools/call_log.h"
#include "tools/household_tools.h"
#include "tools/modules.h"
#include "tools/people_tools.h"
#include "tools/receipt_tools.h"
#include "voice/voices.h"
#include "week/pictures.h"

namespace kept {

// How Kept meets the world, so that a test can stand in for it.
struct World {
  const Clock& clock;
  chores::Disk& disk;
  FindAtHome at_home = [] { return AtHome(); };
  std::optional<std::chrono::milliseconds> check_every;  // in place of each job's usual period
  jam::Ports midi_ports;                                 // only a server has any

  static World Real();
};

// Everything that the owner of a data folder runs, wired together. It has no sockets, and only this
// layer may hold it.
class App {
 public:
  // Opens or creates the database, and begins to settle what a crash left in flight.
  explicit App(DataFolderLock lock, mcp::ServerOptions options = {},
               const World& world = World::Real());
  // Stops what is under way, and waits for its receipts.
  ~App();

  // Makes the household if it is new, and readies every skill for it.
  void Found(const Charter& household);
  // Begins what Kept does unasked.
  void StartBackground(bool is_server = true);
  // Cancels every call, and stops all work.
  void Stop();

  const std::filesystem::path& data_folder() const { return lock_.folder(); }
  Database& database() { return database_; }
  Households& households() { return households_; }
  Members& members() { return members_; }
  Credentials& credentials() { return credentials_; }
  Folders& folders() { return folders_; }
  Settings& settings() { return settings_; }
  Switches& switches() { return switches_; }
  Ledger& ledger() { return ledger_; }
  connectors::Services& services() { return services_; }
  connectors::Models& models() { return models_; }
  Agenda& agenda() { return agenda_; }
  week::Facts& facts() { return facts_; }
  Contacts& contacts() { return contacts_; }
  Devices& devices() { return devices_; }
  Notifier& notifier() { return notifier_; }
  departure::Departure& departure() { return departure_; }
  recovery::Recovery& recovery() { return recovery_; }
  jam::Studio& studio() { return studio_; }
  chores::Chores& chores() { return chores_; }
  conversation::Conversations& conversations() { return conversations_; }
  Hearing& hearing() { return hearing_; }
  voice::Voices& voices() { return voices_; }
  Loader& loader() { return loader_; }
  oauth::Authority& authority() { return authority_; }
  const Metrics& metrics() const { return metrics_; }
  const mcp::Catalog& catalog() const { return catalog_; }
  mcp::Server& mcp() { return *mcp_; }

 private:
  void ListSkills();
  void FillCatalog();
  void GatherGivens(const Household& household, week::Givens& givens) const;
  void Follow(const std::string& household, Topic topic);
  void FollowPeople(const std::string& household);

  const DataFolderLock lock_;
  const World world_;
  Changes changes_;
  Database database_;
  const OnChange on_change_;
  std::vector<Skill> skills_;
  mcp::Catalog catalog_;
  mcp::Subscriptions subscriptions_;

  Households households_{database_, world_.clock, on_change_};
  Members members_{database_, on_change_};
  Credentials credentials_{database_, households_, members_, world_.clock, on_change_};
  Folders folders_{database_, households_, data_folder(), on_change_};
  Settings settings_{database_, households_, world_.at_home, on_change_};
  Switches switches_{database_, on_change_};
  Ledger ledger_{database_, data_folder(), credentials_, settings_, world_.clock, on_change_};
  connectors::Services services_;
  connectors::Models models_{database_, households_};
  Agenda agenda_{database_, services_, on_change_};
  week::Facts facts_{database_, on_change_};
  const week::Pictures pictures_{agenda_, services_, facts_,
                                 std::bind_front(&App::GatherGivens, this)};
  Contacts contacts_{database_, members_, services_};
  Phones phones_{database_, members_, settings_, ledger_, services_, contacts_, world_.clock};
  Devices devices_{database_, households_, credentials_, world_.clock, on_change_};
  Courier courier_{database_, devices_, phones_, on_change_};
  Notifier notifier_{database_, courier_, on_change_};
  oauth::Authority authority_{database_, credentials_, world_.clock};

  Spine spine_{ledger_, settings_};
  Hearing hearing_{database_, households_, skills_};
  Checks checks_;
  const Premises premises_{
      database_, households_, folders_, [this](const std::string& household, const Folder& folder) {
        return chores::IsEmptyMountPoint(chores_.shop(), household, folder.path);
      }};
  const Access access_{database_, members_, credentials_, settings_, phones_, ledger_};
  const Roll roll_{access_, households_, skills_};
  const Modules modules_{switches_, services_, skills_};
  CallLog call_log_{database_, world_.clock, on_change_};
  Metrics metrics_;

  departure::Departure departure_{database_, households_, pictures_, spine_, notifier_, on_change_};
  recovery::Recovery recovery_;
  jam::Studio studio_{database_, households_, folders_,     switches_,         spine_,
                      notifier_, models_,     world_.clock, world_.midi_ports, on_change_};
  chores::Chores chores_{{database_, households_, folders_, settings_, ledger_, ledger_.manifests(),
                          world_.clock, world_.disk},
                         spine_,
                         hearing_,
                         models_,
                         notifier_};

  const today::Sources sources_{households_,  spine_,
                                notifier_,    {database_, services_, devices_, courier_},
                                world_.clock, skills_};
  today::Steward steward_{database_, ledger_, credentials_, agenda_, notifier_};
  today::MorningLink morning_link_{database_, departure_, recovery_.delays(),
                                   facts_,    ledger_,    notifier_};
  conversation::Conversations conversations_{database_, households_,  spine_,  hearing_, models_,
                                             phones_,   world_.clock, skills_, catalog_};
  voice::Voices voices_{database_, households_, conversations_, services_, notifier_};
  Loader loader_{database_, households_, members_,          folders_,
                 services_, agenda_,     departure_.weeks()};

  std::optional<Changes::Listener> follower_;
  std::optional<mcp::Server> mcp_;
  std::optional<today::Jobs> jobs_;
};

}  // namespace kept

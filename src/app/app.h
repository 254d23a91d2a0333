#pragma once

#include "app/data_folder.h"
#include "app/metrics.h"
#include "chores/chores.h"
#include "conversation/conversation.h"
#include "departure/departure.h"
#include "jam/studio.h"
#include "mcp/server.h"
#include "oauth/authority.h"
#include "recovery/recovery.h"
#include "today/steward.h"
#include "tools/call_log.h"
#include "tools/modules.h"

namespace kept {

// The parts through which Kept meets the world, so that a test can stand in for them.
struct World {
  const Clock& clock;
  chores::Disk& disk;

  static World Real();
};

inline constexpr const char* kDatabaseFile = "kept.db";

// Everything that the owner of a data folder runs, wired together. It has no sockets.
class App {
 public:
  // Opens or creates the database, and begins to settle what a crash left in flight.
  explicit App(DataFolderLock lock, mcp::ServerOptions options = {}, World world = World::Real());
  // Stops what is under way, and waits for its receipts.
  ~App();

  // Begins what a server does unasked. `period` replaces the usual ones.
  void StartBackground(std::optional<std::chrono::milliseconds> period);
  // Cancels every call, and stops all work.
  void Stop();

  const std::filesystem::path& data_folder() const { return lock_.folder(); }
  Households& households() { return households_; }
  Ledger& ledger() { return ledger_; }
  chores::Chores& chores() { return chores_; }
  recovery::Recovery& recovery() { return recovery_; }
  jam::Studio& studio() { return studio_; }
  conversation::Conversations& conversations() { return conversations_; }
  oauth::Authority& authority() { return authority_; }
  Database& database() { return database_; }
  const Metrics& metrics() const { return metrics_; }
  const mcp::Catalog& catalog() const { return catalog_; }
  mcp::Server& mcp() { return *mcp_; }

 private:
  Push AnswerPhone(const Caller& adult, const std::string& text);
  void Announce(const std::string& household, Topic topic);

  const DataFolderLock lock_;
  mcp::Subscriptions subscriptions_;
  // Null while it is being made or unmade, when changes are announced all the same.
  std::atomic<today::Steward*> awake_ = nullptr;
  const OnChange on_change_;
  Database database_;
  Households households_;
  Ledger ledger_;
  connectors::Services services_;
  Agenda agenda_;
  Contacts contacts_;
  Phones phones_;
  Notifier notifier_;
  connectors::Models models_;
  oauth::Authority authority_;
  Spine spine_{ledger_, households_};
  mcp::Catalog catalog_;
  chores::Chores chores_;
  departure::Departure departure_;
  recovery::Recovery recovery_;
  jam::Studio studio_;
  today::Home home_{spine_, chores_, departure_, recovery_.desk(), phones_, {database_, "today"}};
  conversation::Conversations conversations_{
      catalog_, home_, models_, {database_, "conversations"}};
  CallLog call_log_;
  today::Steward steward_;
  Metrics metrics_{catalog_};
  Modules modules_;
  std::optional<mcp::Server> mcp_;
};

// The credential id of `kept stdio`. Like the shell's, it is not stored and cannot be revoked.
inline constexpr std::string_view kStdioCredential = "stdio";

}  // namespace kept

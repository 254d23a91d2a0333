#pragma once

#include "app/data_folder.h"
#include "chores/chores.h"
#include "departure/departure.h"
#include "mcp/server.h"

namespace kept {

// The parts through which Kept meets the world, so that a test can stand in for them.
struct World {
  const Clock& clock;
  chores::Disk& disk;

  static World Real();
};

// Everything that the owner of a data folder runs, wired together. It has no sockets.
class App {
 public:
  // Opens or creates the database, and begins to settle what a crash left in flight.
  explicit App(DataFolderLock lock, mcp::ServerOptions options = {}, World world = World::Real());
  // Stops what is under way, and waits for its receipts.
  ~App();

  // Cancels every call, and stops all work.
  void Stop();

  const std::filesystem::path& data_folder() const { return lock_.folder(); }
  Households& households() { return households_; }
  Ledger& ledger() { return ledger_; }
  chores::Chores& chores() { return chores_; }
  const mcp::Catalog& catalog() const { return catalog_; }
  mcp::Server& mcp() { return *mcp_; }

 private:
  void Announce(const std::string& household, Topic topic);

  const DataFolderLock lock_;
  mcp::Subscriptions subscriptions_;
  const OnChange on_change_;
  Database database_;
  Households households_;
  Ledger ledger_;
  Spine spine_{ledger_, households_};
  mcp::Catalog catalog_;
  const chores::RulePlanner planner_;
  chores::Chores chores_;
  departure::Departure departure_;
  std::optional<mcp::Server> mcp_;
};

// The credential id of `kept stdio`. Like the shell's, it is not stored and cannot be revoked.
inline constexpr std::string_view kStdioCredential = "stdio";

}  // namespace kept

#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <span>
#include <string_view>
#include <vector>

#include "store/connection.h"

namespace kept {

// A module's tables, as an append-only list of scripts. Its version is how many have been run.
struct Schema {
  std::string_view module;
  std::vector<const char*> migrations;
};

// The data folder's database: many readers and one writer at a time. Safe to share.
class Database {
 public:
  // Creates or migrates the file, in one transaction. One from a newer Kept is refused untouched.
  Database(std::filesystem::path file, std::span<const Schema> schemas);

  // A connection for reading, back in the pool when this goes.
  class Reader {
   public:
    explicit Reader(Database& database);
    ~Reader();
    // Later queries all see the same moment.
    void HoldSnapshot() { connection_->Execute("BEGIN"); }
    Connection& operator*() const { return *connection_; }
    Connection* operator->() const { return connection_.get(); }

   private:
    Database& database_;
    std::unique_ptr<Connection> connection_;
  };

  // The one write transaction. It is rolled back unless committed.
  class Transaction {
   public:
    explicit Transaction(Database& database);
    ~Transaction();
    // Durable on return. Lets the next writer in, so the connection must not be used again.
    void Commit();
    Connection& operator*() const { return connection_; }
    Connection* operator->() const { return &connection_; }

   private:
    std::unique_lock<std::mutex> lock_;
    Connection& connection_;
  };

  // A whole copy as of one moment, in a new file.
  void CopyTo(const std::filesystem::path& copy);

  Reader Read() { return Reader(*this); }
  Transaction Write() { return Transaction(*this); }

 private:
  void Migrate(std::span<const Schema> schemas);

  const std::filesystem::path file_;
  std::mutex writer_mutex_;
  Connection writer_;
  std::mutex pool_mutex_;
  std::vector<std::unique_ptr<Connection>> idle_readers_;
};

}  // namespace kept

#pragma once

// What the command line asks of a data folder's owner, in this process or over the control socket.

#include "core/field.h"
#include "core/json.h"
#include "household/credentials.h"
#include "ledger/action_kind.h"

namespace kept {

class App;

struct ToolRequest {
  static constexpr std::string_view kName = "tool";
  std::string tool;
  Json arguments;
};
BOOST_DESCRIBE_STRUCT(ToolRequest, (), (tool, arguments))

struct BackupRequest {
  static constexpr std::string_view kName = "backup";
  std::string source_dir;
  std::string dest_dir;
  bool new_disk = false;
  bool accept_changes = false;
};
BOOST_DESCRIBE_STRUCT(BackupRequest, (), (source_dir, dest_dir, new_disk, accept_changes))

struct RestoreRequest {
  static constexpr std::string_view kName = "restore";
  std::string backup_dir;
  std::string to_dir;
  std::optional<std::string> path;
  std::optional<std::string> as_of;
  bool replace = false;
};
BOOST_DESCRIBE_STRUCT(RestoreRequest, (), (backup_dir, to_dir, path, as_of, replace))

struct NewTokenRequest : TokenRequest {
  static constexpr std::string_view kName = "token";
};
BOOST_DESCRIBE_STRUCT(NewTokenRequest, (TokenRequest), ())

struct NewLinkRequest {
  static constexpr std::string_view kName = "link";
  std::optional<std::string> member;
};
BOOST_DESCRIBE_STRUCT(NewLinkRequest, (), (member))

struct AuditRequest {
  static constexpr std::string_view kName = "audit";
  std::optional<std::string> head;  // an envelope that was kept elsewhere
};
BOOST_DESCRIBE_STRUCT(AuditRequest, (), (head))

struct ExportRequest {
  static constexpr std::string_view kName = "export";
  std::string receipt_id;
  std::string folder;
};
BOOST_DESCRIBE_STRUCT(ExportRequest, (), (receipt_id, folder))

struct SayRequest {
  static constexpr std::string_view kName = "say";
  std::string text;
  std::optional<std::string> member;
};
BOOST_DESCRIBE_STRUCT(SayRequest, (), (text, member))

struct DryRunRequest {
  static constexpr std::string_view kName = "dry-run";
  std::vector<std::string> texts;
  std::optional<std::string> member;
  std::optional<std::string> now;
};
BOOST_DESCRIBE_STRUCT(DryRunRequest, (), (texts, member, now))

struct LoadRequest {
  static constexpr std::string_view kName = "load";
  std::string file;
  std::optional<std::string> now;
};
BOOST_DESCRIBE_STRUCT(LoadRequest, (), (file, now))

struct WeekRequest {
  static constexpr std::string_view kName = "week";
  std::optional<std::string> now;
  std::optional<std::string> date;
  std::optional<int> days;
};
BOOST_DESCRIBE_STRUCT(WeekRequest, (), (now, date, days))

// Gives "" when Kept was last served without one.
struct PublicUrlRequest {
  static constexpr std::string_view kName = "public-url";
};
BOOST_DESCRIBE_STRUCT(PublicUrlRequest, (), ())

// The owner's client of this name is made if it is new, and gains any new redirects.
struct ClientRequest {
  static constexpr std::string_view kName = "client";
  std::string name;
  std::vector<std::string> redirect_uris;
};
BOOST_DESCRIBE_STRUCT(ClientRequest, (), (name, redirect_uris))

struct DataExportRequest {
  static constexpr std::string_view kName = "export-data";
  std::string folder;
};
BOOST_DESCRIBE_STRUCT(DataExportRequest, (), (folder))

struct Request {
  std::string name;
  std::string household{kHomeHousehold};
  Json body;
};
BOOST_DESCRIBE_STRUCT(Request, (), (name, household, body))

// Runs a request as the owner's shell, and gives its result. Throws Error.
Json Perform(App& app, const Request& request, const Work& work);

}  // namespace kept

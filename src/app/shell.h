#pragma once

#include "app/departure_command.h"
#include "app/requests.h"
#include "app/serve.h"

namespace kept {

struct StdioFlags {
  std::string scopes = "read,propose";
};

struct TokenFlags {
  NewTokenRequest request;
  std::string scopes = "read,propose";
};

struct CallFlags {
  std::string tool;
  std::string arguments = "{}";
};

// One run of the command line: the flags that all commands share, and the commands. Each prints its
// result and sets the exit status, or throws Error.
struct Shell {
  void Serve(const ServeOptions& flags) const;
  void Stdio(const StdioFlags& flags) const;
  void Solve(const SolveFlags& flags) const { SolveFile(flags, json, stop); }
  void Link(const NewLinkRequest& flags);
  void CreateToken(const TokenFlags& flags);
  void ListTokens();
  void RevokeToken(const std::string& which);
  void Call(const CallFlags& flags);
  void Backup(const BackupRequest& flags);
  void VerifyReceipts(const std::optional<std::string>& head_file);
  void ExportReceipt(const ExportRequest& flags);

  void Fail(const Error& error);

  std::stop_token stop;
  std::string data;
  bool json = false;
  bool progress = false;
  bool demo = false;
  int exit_status = 0;

 private:
  template <class Body>
  Json Ask(const Body& body) const;
  void Print(const Json& result, const std::string& for_people);
};

}  // namespace kept

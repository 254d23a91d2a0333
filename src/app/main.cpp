// The command line: each command's flags, and what it does with them.

#include <CLI/CLI.hpp>

#include "app/process.h"
#include "app/shell.h"
#include "kept_version.h"

namespace kept {
namespace {

constexpr const char* kFooter =
    "Exit status: 0 on success, 1 when an action failed or is not proven, 2 for bad input.";

// Gives a command storage for its flags, and runs it once they are parsed.
template <class Flags, class Command>
Flags& Bind(CLI::App& command, Shell& shell, Command run) {
  auto flags = std::make_shared<Flags>();
  command.callback([&shell, run, flags] { (shell.*run)(*flags); });
  return *flags;
}

void AddDemoFlag(CLI::App& command, Shell& shell) {
  command.add_flag("--demo", shell.demo, "Act in the simulated demo household");
}

void AddServe(CLI::App& app, Shell& shell) {
  CLI::App& command = *app.add_subcommand("serve", "Serve the web app and MCP, and print a link");
  auto& flags = Bind<ServeOptions>(command, shell, &Shell::Serve);
  command.add_option("--host", flags.host, "Address to listen on")->capture_default_str();
  command.add_option("--port", flags.port, "Port; 0 takes a free one")
      ->capture_default_str()
      ->check(CLI::Range(0, 65'535));
  command.add_option("--allow", flags.allow, "Grant a folder to the household")->type_name("DIR");
  command.add_option("--public-url", flags.public_url, "Where a proxy or tunnel serves Kept")
      ->type_name("URL");
  command.add_option("--allowed-hosts", flags.allowed_hosts, "More names for Host and Origin")
      ->delimiter(',')
      ->envname("ALLOWED_HOSTS")
      ->type_name("A,B");
  command
      .add_option("--rate-limit", flags.calls_per_second,
                  "Calls a second for each credential; 0 for no limit")
      ->capture_default_str()
      ->check(CLI::Range(0, 1'000'000'000));
  command
      .add_option("--session-idle", flags.session_idle_seconds,
                  "Seconds until an unused MCP session is forgotten")
      ->capture_default_str()
      ->check(CLI::Range(1, 1'000'000));
}

void AddStdio(CLI::App& app, Shell& shell) {
  CLI::App& command = *app.add_subcommand("stdio", "Speak MCP on standard input and output");
  auto& flags = Bind<StdioFlags>(command, shell, &Shell::Stdio);
  command.add_option("--scopes", flags.scopes, "What the client may do")->capture_default_str();
  AddDemoFlag(command, shell);
}

void AddLink(CLI::App& app, Shell& shell) {
  CLI::App& command = *app.add_subcommand("link", "Print a new sign-in link for the web app");
  auto& flags = Bind<NewLinkRequest>(command, shell, &Shell::Link);
  command.add_option("--member", flags.member, "Whom it signs in; the owner by default");
  AddDemoFlag(command, shell);
}

void AddToken(CLI::App& app, Shell& shell) {
  CLI::App& token = *app.add_subcommand("token", "Create, list and revoke bearer tokens");
  token.require_subcommand(1);

  CLI::App& create = *token.add_subcommand("create", "Print a new token, which is shown only once");
  auto& flags = Bind<TokenFlags>(create, shell, &Shell::CreateToken);
  create.add_option("--name", flags.request.name, "What it is for")->required();
  create.add_option("--scopes", flags.scopes, "From read, report, propose, approve and admin")
      ->capture_default_str();
  create.add_option("--member", flags.request.member, "Whose it is; the owner's by default");
  create.add_option("--pin", flags.request.pin, "4 to 12 digits, asked for at each approval");
  create.add_option("--cost-cap", flags.request.cost_cap_cents,
                    "The most it may approve, in cents");
  AddDemoFlag(create, shell);

  CLI::App& list = *token.add_subcommand("list", "List tokens and signed-in browsers");
  list.callback([&shell] { shell.ListTokens(); });
  AddDemoFlag(list, shell);

  CLI::App& revoke = *token.add_subcommand("revoke", "Make a token or sign-in stop working");
  revoke
      .add_option("TOKEN", Bind<std::string>(revoke, shell, &Shell::RevokeToken), "Its id or name")
      ->required();
  AddDemoFlag(revoke, shell);
}

void AddCall(CLI::App& app, Shell& shell) {
  CLI::App& command = *app.add_subcommand("call", "Run any tool as the owner");
  auto& flags = Bind<CallFlags>(command, shell, &Shell::Call);
  command.add_option("TOOL", flags.tool, "The tool's name")->required();
  command.add_option("JSON", flags.arguments, "Its arguments, as one object");
  AddDemoFlag(command, shell);
}

void AddBackup(CLI::App& app, Shell& shell) {
  CLI::App& command = *app.add_subcommand("backup", "Back up a folder, and prove it");
  auto& flags = Bind<BackupRequest>(command, shell, &Shell::Backup);
  command.add_option("SRC", flags.source_dir, "The folder to copy")->required();
  command.add_option("DST", flags.dest_dir, "Where its files land")->required();
  command.add_flag("--new-disk", flags.new_disk, "DST is on a replacement disk");
}

void AddReceipts(CLI::App& app, Shell& shell) {
  CLI::App& receipts = *app.add_subcommand("receipts", "Verify and export receipts");
  receipts.require_subcommand(1);

  CLI::App& verify = *receipts.add_subcommand("verify", "Check every stored receipt and the chain");
  verify
      .add_option("--head", Bind<std::optional<std::string>>(verify, shell, &Shell::VerifyReceipts),
                  "A head kept elsewhere: a backup's folder, or its .kept/head.json")
      ->type_name("FILE")
      ->check(CLI::ExistingPath);
  AddDemoFlag(verify, shell);

  CLI::App& out = *receipts.add_subcommand("export", "Write a receipt as files for openssl");
  auto& flags = Bind<ExportRequest>(out, shell, &Shell::ExportReceipt);
  out.add_option("ID", flags.receipt_id, "The receipt's id")->required();
  out.add_option("DIR", flags.folder, "A new or empty folder")->required();
  AddDemoFlag(out, shell);
}

void AddDeparture(CLI::App& app, Shell& shell) {
  CLI::App& departure = *app.add_subcommand("departure", "Plan mornings");
  departure.require_subcommand(1);
  CLI::App& solve = *departure.add_subcommand("solve", "Solve each morning in a file");
  auto& flags = Bind<SolveFlags>(solve, shell, &Shell::Solve);
  solve.add_option("FILE", flags.file, "One morning a line, as JSON; - for standard input")
      ->required();
  solve.add_option("--limit", flags.limit_seconds, "Seconds for each morning")
      ->capture_default_str();
}

int Run(std::span<char*> words) {
  Shell shell{.stop = PrepareProcess()};
  CLI::App app("Kept, the household assistant that keeps its word.", "kept");
  app.fallthrough()->footer(kFooter)->set_version_flag("--version",
                                                       fmt::format("kept {}", kVersion));
  app.add_option("--data", shell.data, "The data folder; else KEPT_DATA, else the XDG data folder")
      ->type_name("DIR");
  app.add_flag("--json", shell.json, "Print JSON alone on standard output");
  app.add_flag("--progress", shell.progress, "Show progress even when not on a terminal");
  for (const auto add :
       {AddServe, AddStdio, AddLink, AddToken, AddCall, AddBackup, AddReceipts, AddDeparture}) {
    add(app, shell);
  }
  app.require_subcommand(0, 1);
  try {
    app.parse(static_cast<int>(words.size()), words.data());
    if (app.get_subcommands().empty()) throw CLI::RequiredError("A command");
  } catch (const CLI::Success& asked) {
    return app.exit(asked);
  } catch (const CLI::ParseError& error) {
    // Parsing may have stopped short of the flag.
    shell.json = std::ranges::count(words, std::string_view("--json")) > 0;
    shell.Fail(Error(Fault::kInvalid, "{}. See kept --help.", error.what()));
  } catch (const Error& error) {
    shell.Fail(error);
  } catch (const Stopped&) {
    shell.Fail(Error(Fault::kFailed, "Stopped before anything was done."));
  } catch (const std::exception& error) {
    shell.Fail(Error(Fault::kFailed, "{}", error.what()));
  }
  return shell.exit_status;
}

}  // namespace
}  // namespace kept

int main(int argc, char** argv) { return kept::Run({argv, static_cast<std::size_t>(argc)}); }

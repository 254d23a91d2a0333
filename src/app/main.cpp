// The command line: each command's flags, and what it does with them.

#include <CLI/CLI.hpp>

#include "app/completion.h"
#include "app/demo/demo.h"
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
  command.add_flag_callback(
      "--demo", [&shell] { shell.household = demo::kHousehold; },
      "Act in the simulated demo household");
}

void AddNowFlag(CLI::App& command, std::optional<std::string>& now) {
  command.add_option("--now", now, "The time on the household's clock, as 2027-01-12T07:22")
      ->type_name("TIME");
}

void AddHousehold(CLI::App& app, Shell& shell) {
  CLI::App& household = *app.add_subcommand("household", "Set a household up");
  household.require_subcommand(1);
  CLI::App& load = *household.add_subcommand("load", "Set an empty household up from a file");
  auto& flags = Bind<LoadRequest>(load, shell, &Shell::Load);
  load.add_option("FILE", flags.file, "Its people, routines, calendars and folders, as JSON")
      ->required();
  AddNowFlag(load, flags.now);
}

void AddWeek(CLI::App& app, Shell& shell) {
  CLI::App& command = *app.add_subcommand("week", "Check the week: days, runs, gaps and clashes");
  auto& flags = Bind<WeekRequest>(command, shell, &Shell::Week);
  command.add_option("--from", flags.date, "The first day; today by default")->type_name("DATE");
  command.add_option("--days", flags.days, "How many; 8 by default");
  AddNowFlag(command, flags.now);
  AddDemoFlag(command, shell);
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
  command.add_option("--proxy", flags.proxies, "Addresses or networks whose plain HTTP is taken")
      ->delimiter(',')
      ->type_name("A,B");
  command
      .add_option("--midi", flags.midi_paths, "A raw MIDI device or pipe, in place of ALSA's ports")
      ->type_name("PATH");
  CLI::Option* certificate =
      command.add_option("--tls-cert", flags.tls_certificate, "Your own certificate chain, as PEM")
          ->type_name("FILE");
  certificate->needs(command.add_option("--tls-key", flags.tls_key, "Its private key, as PEM")
                         ->type_name("FILE")
                         ->needs(certificate));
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
  command
      .add_option("--check-every", flags.check_every_seconds,
                  "Seconds between looks at calendars, replies and travel, in place of the usual")
      ->check(CLI::Range(0.05, 86'400.0));
  command.add_option("--log-format", flags.log_format, "How log lines are written")
      ->capture_default_str()
      ->check(CLI::IsMember({"text", "json"}));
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
  command.add_flag("--accept-changes", flags.accept_changes,
                   "However many files have changed or gone, it was meant");
}

void AddRestore(CLI::App& app, Shell& shell) {
  CLI::App& command =
      *app.add_subcommand("restore", "Put a backup's files back, from its disk alone");
  auto& flags = Bind<RestoreRequest>(command, shell, &Shell::Restore);
  command.add_option("BACKUP", flags.backup_dir, "The folder that they were backed up to")
      ->required();
  command.add_option("DEST", flags.to_dir, "Where they land")->required();
  command.add_option("--path", flags.path, "Only this folder or file of the backup")
      ->type_name("SUB");
  command.add_option("--as-of", flags.as_of, "As it was then: 2027-01-12 or 2027-01-12T07:22")
      ->type_name("TIME");
  command.add_flag("--replace", flags.replace,
                   "Replace what differs, keeping it in a folder beside");

  CLI::App& recover = *app.add_subcommand("recover", "Bring Kept's own household back");
  auto& place = Bind<RecoverFlags>(recover, shell, &Shell::RecoverHousehold);
  recover.add_option("BACKUP", place.from,
                     "A backup disk or an off-site address; last night's database by default");
  recover.add_option("--key-id", place.user, "For an S3 address");
  recover
      .add_flag("--before-upgrade", place.before_upgrade,
                "Go back to the database that the older Kept left")
      ->excludes("BACKUP");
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

  CLI::App& replace =
      *receipts.add_subcommand("replace-key", "Sign with a new key, as the old one is lost");
  replace
      .add_option("--public-key",
                  Bind<std::optional<std::string>>(replace, shell, &Shell::ReplaceSigningKey),
                  "The old key's public.pem, if Kept asks for it")
      ->type_name("FILE")
      ->check(CLI::ExistingFile);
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

void AddAgenda(CLI::App& app, Shell& shell) {
  CLI::App& command = *app.add_subcommand("agenda", "List the events of a calendar file");
  auto& flags = Bind<AgendaFlags>(command, shell, &Shell::Agenda);
  command.add_option("--ics", flags.ics, "An iCalendar file; - for standard input")
      ->type_name("FILE")
      ->required();
  command.add_option("--tz", flags.zone, "The time zone; this machine's by default")
      ->type_name("ZONE");
  command.add_option("--from", flags.from, "The first day")->type_name("DATE")->required();
  command.add_option("--to", flags.to, "The day after the last")->type_name("DATE")->required();
}

void AddJam(CLI::App& app, Shell& shell) {
  CLI::App& jam = *app.add_subcommand("jam", "Find musical ideas that were walked past");
  jam.require_subcommand(1);
  CLI::App& scan = *jam.add_subcommand("scan", "List the near-misses in a recording");
  auto& flags = Bind<ScanFlags>(scan, shell, &Shell::Scan);
  scan.add_option("FILE", flags.file, "WAV, AIFF, FLAC, MP3, Ogg, M4A, WebM or MIDI")->required();
  scan.add_option("--marker", flags.markers, "A moment that was kept, and so is no near-miss")
      ->allow_extra_args(false)
      ->type_name("SECONDS");
}

void AddSay(CLI::App& app, Shell& shell) {
  CLI::App& command = *app.add_subcommand("say", "Ask in your own words");
  auto& flags = Bind<SayFlags>(command, shell, &Shell::Say);
  command.add_option("TEXT", flags.words, "Without it, one utterance a line from standard input");
  command.add_flag("--dry-run", flags.dry_run, "Print the intent and slots, and do nothing");
  command.add_option("--as", flags.member, "Who is speaking; the owner by default")
      ->type_name("NAME");
  AddNowFlag(command, flags.now);
  AddDemoFlag(command, shell);
}

void AddAlexa(CLI::App& app, Shell& shell) {
  CLI::App& command = *app.add_subcommand("alexa", "Write the Alexa+ add-on, and add its client");
  auto& flags = Bind<AlexaFlags>(command, shell, &Shell::WriteAddOn);
  command.add_option("DIR,--out", flags.folder, "Where to write it")->capture_default_str();
  command
      .add_option("--public-url", flags.public_url,
                  "Kept's HTTPS address; as last served by default")
      ->type_name("URL");
  command.add_option("--redirect-uri", flags.redirect_uris, "One of Amazon's redirect addresses")
      ->allow_extra_args(false)
      ->type_name("URL");
  command.add_option("--locale", flags.locale, "Of the listing")->capture_default_str();
}

void AddDoctor(CLI::App& app, Shell& shell) {
  CLI::App& command =
      *app.add_subcommand("doctor", "Walk a server as Alexa+ would, and say what to fix");
  auto& flags = Bind<DoctorFlags>(command, shell, &Shell::Doctor);
  command.add_option("URL", flags.url, "Kept's address")->required();
  command.add_option("--token", flags.token, "A bearer token, in place of linking")
      ->envname("KEPT_TOKEN");
  command.add_option("--client-id", flags.client_id, "To try a service token");
  command.add_option("--client-secret", flags.client_secret, "That client's secret")
      ->envname("KEPT_CLIENT_SECRET");
}

void AddTransfer(CLI::App& app, Shell& shell) {
  CLI::App& out = *app.add_subcommand("export", "Copy the whole household, to move or keep it");
  out.add_option("DIR", Bind<std::string>(out, shell, &Shell::Export), "A new or empty folder")
      ->required();
  CLI::App& in = *app.add_subcommand("import", "Take an export into an unused data folder");
  in.add_option("DIR", Bind<std::string>(in, shell, &Shell::Import), "What kept export wrote")
      ->required();
}

void AddCompletion(CLI::App& app, Shell& /*shell*/) {
  const auto print = [&app](const std::string& shell) {
    fmt::print("{}", CompletionScript(app, shell));
  };
  app.add_subcommand("completion", "Print a shell's completion script")
      ->add_option_function<std::string>("SHELL", print, "Which shell")
      ->required()
      ->check(CLI::IsMember({"bash", "zsh", "fish"}));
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
  for (const auto add : {AddServe, AddHousehold, AddWeek, AddStdio, AddLink, AddToken, AddCall,
                         AddBackup, AddRestore, AddReceipts, AddDeparture, AddAgenda, AddJam,
                         AddSay, AddAlexa, AddDoctor, AddTransfer, AddCompletion}) {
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

#include "jam/studio.h"

#include "core/listed.h"
#include "jam/actions/actions.h"
#include "jam/formats/audio_source.h"
#include "jam/memory/search.h"

namespace kept::jam {
namespace {

// A jam this short is read within a call's time, on any machine that is not overloaded.
constexpr double kShortJamSeconds = 300;

}  // namespace

Studio::Studio(Database& database, const Households& the_households, Folders& the_folders,
               const Switches& switches, Spine& the_spine, Notifier& notifier,
               connectors::Models& the_models, const Clock& the_clock, Ports ports,
               const OnChange& on_change)
    : households(the_households),
      folders(the_folders),
      spine(the_spine),
      models(the_models),
      clock(the_clock),
      library(database, folders.data_folder(), clock, on_change),
      attention(database, library),
      keyboard(database, library, households, switches, std::move(ports), on_change),
      expiry(database, library, spine.ledger, notifier, clock, on_change),
      on_change_(on_change) {}

Skill Studio::Describe() {
  Skill skill{.name = kSkill,
              .title = "Jam",
              .kinds = {{kJamExport, MakeExportAction(library)},
                        {kJamDelete, MakeDeleteAction(library)},
                        {kJamExpire, MakeExpireAction(library, expiry)},
                        {kJamListen, MakeListenAction(keyboard, households)}},
              .deeds = {{kJamExport, "musical idea kept", "musical ideas kept"},
                        {kJamExpire, "old recording removed", "old recordings removed"}},
              .jobs = Duties(),
              .add_to_today = std::bind_front(&Studio::AddToToday, this),
              .what_goes = [this](const Household& household, const Person& person) {
                Texts going;
                if (std::ranges::count(library.List(household.id), person.id, &Jam::maker_id) > 0)
                  going.emplace_back("Their jams stay, and only the adults can hear them.");
                if (const auto consent = keyboard.ConsentOf(household);
                    consent && consent->player_id == person.id)
                  going.emplace_back("Kept stops listening to the keyboard.");
                return going;
              }};
  using Adder = void(mcp::Catalog&, Studio&);
  KEPT_LISTED(Adder, AddSessionTools)(skill.offers, *this);
  KEPT_LISTED(Adder, AddNearMissTools)(skill.offers, *this);
  KEPT_LISTED(Adder, AddExportTool)(skill.offers, *this);
  KEPT_LISTED(Adder, AddKeepingTools)(skill.offers, *this);
  KEPT_LISTED(Adder, AddStorageTools)(skill.offers, *this);
  KEPT_LISTED(Adder, AddSearchTool)(skill.offers, *this);
  KEPT_LISTED(Adder, AddListeningTool)(skill.offers, *this);
  KEPT_LISTED(Adder, AddJamResources)(skill.offers, *this);
  KEPT_LISTED(void(Skill&, const Studio&), AddTalk)(skill, *this);
  return skill;
}

std::vector<BackgroundJob> Studio::Duties() {
  return {
      {.name = "Expiring recordings",
       .run = [this](const Household& household, const std::stop_token&) { expiry.Run(household); },
       .period = std::chrono::hours(1),
       .woken_by = {topic::kHousehold},
       .needs_running_clock = false},
      {.name = "Listening to the keyboard",
       .run = [this](const Household&, const std::stop_token&) { keyboard.Follow(); },
       .period = std::chrono::hours(1),
       .woken_by = {topic::kHousehold, topic::kPeople},
       .runs_while_offline = true},
      {.name = "Going through jams",
       .run = [this](
                  const Household& household,
                  const std::stop_token& stop) { DigestFinishedJams(library, household.id, stop); },
       .period = std::chrono::hours(1),
       .woken_by = {kSkill},
       .rest = std::chrono::seconds(30),
       .needs_running_clock = false}};
}

void Studio::AddToToday(Glance& glance) const {
  expiry.AddToToday(glance, JamsOf(glance.caller));
  const std::string& household = glance.household.id;
  const std::string problem =
      keyboard.ConsentOf(glance.household) ? keyboard.StandingOf(household).problem
      : keyboard.HasLapsed(household) && glance.caller.IsAdult()
          ? "Kept was restored from a copy, so switch listening on again, or off."
          : "";
  if (problem.empty()) return;
  const std::string gist = "The keyboard is not being recorded.";
  glance.view.attention->push_back(
      {.kind = Concern::kFailed, .text = gist + " " + problem, .page = kSkill, .gist = gist});
}

std::vector<Jam> Studio::JamsOf(const Caller& caller) const {
  std::vector<Jam> jams = library.List(caller.household);
  std::erase_if(jams, [&](const Jam& jam) { return !MayHear(caller, jam); });
  return jams;
}

Jam Studio::JamOf(const Caller& caller, const std::string& jam_id) const {
  Jam jam = library.Get(caller.household, jam_id);
  if (!MayHear(caller, jam))
    throw Error(Fault::kNotFound, "That jam is somebody else's.").Coded("no_jam");
  return jam;
}

Focus Studio::FocusOf(const mcp::Call& call, const std::optional<std::string>& jam_id,
                      About about) const {
  const Caller& caller = call.caller;
  if (auto focus = attention.Find(call, jam_id, about)) return std::move(*focus);
  if (keyboard.ConsentOf(households.Get(caller.household)) &&
      !library.LatestSitting(caller.household))
    throw Error(Fault::kNotFound, "I haven't heard anything from the keyboard yet.")
        .Coded("no_jam");
  throw Error(Fault::kNotFound, "There is no active jam.")
      .Coded("no_jam")
      .Hint("Call start_session, or give a jam_id.")
      .Spoken("There's no jam yet. Say \"start a jam\" first.");
}

Jam Studio::Adopt(const Caller& maker, const std::filesystem::path& file, const std::string& name,
                  const std::optional<std::string>& played) {
  Jam jam =
      library.Begin(maker, JamFor(maker, file, name, played),
                    [file](const std::filesystem::path& to) { std::filesystem::rename(file, to); });
  try {
    library.Hear(maker.household, jam);
  } catch (const std::exception&) {
    library.Erase(maker.household, jam.id, false);
    throw;
  }
  Focus focus{jam.id};
  attention.Set(maker, focus);
  jam = library.Get(maker.household, jam.id);
  DigestJam(library, maker.household, jam);
  return jam;
}

Jam Studio::JamFor(const Caller& maker, const std::filesystem::path& file, const std::string& name,
                   const std::optional<std::string>& played) const {
  Jam jam{.name = name};
  const Household household = households.Get(maker.household);
  const Date today = household.zone.DateOf(MinuteOf(clock.Now()));
  const Date day = played ? ParseDate(*played, "played") : today;
  // The player's own zone may be a day ahead of the household's.
  if (day > today + std::chrono::days(1))
    throw Error::In("played", "in_the_future", "is still to come.");
  jam.is_dated = day < today;
  if (day < today) jam.created_ms = ToMillis(InstantOf(household.zone.At(day, kMinutesPerDay / 2)));
  try {
    const Container container = MusicFile::Open(file).container;
    jam.material = container == Container::kMidi ? Material::kMidi : Material::kAudio;
    jam.file = fmt::format("recording.{}", NameOf(container));
  } catch (const Error& error) {
    throw Error(Fault::kInvalid, "{} cannot be scanned. {}", name, error.what());
  }
  return jam;
}

std::optional<Cue> Studio::LatestCue(const std::string& household) const {
  const std::scoped_lock lock(cues_mutex_);
  const auto found = cues_.find(household);
  return found == cues_.end() ? std::nullopt : std::optional(found->second);
}

void Studio::SetCue(const std::string& household, const Cue& cue) {
  const std::scoped_lock lock(cues_mutex_);
  cues_[household] = cue;
  on_change_(household, kSkill);
}

void RequireConsent(const Caller& caller, bool consent) {
  if (caller.role == Role::kScreen) {
    throw Error(Fault::kForbidden, "A shared screen cannot record. Use a person's own sign-in.")
        .Spoken("I can't record from here. Ask a grown-up.");
  }
  if (!consent) {
    throw Error(Fault::kForbidden,
                "Nothing is recorded or stored without consent. Ask the player, and pass it on.");
  }
}

std::optional<Hearing> HearInTime(Studio& studio, const Caller& caller, const Jam& jam) {
  const bool is_short =
      jam.duration > 0 ? jam.duration < kShortJamSeconds : jam.is_simulated || jam.file.empty();
  if (is_short || caller.channel == Channel::kShell ||
      studio.library.IsReadWithin(caller.household, jam, kDefaultWait))
    return studio.library.Hear(caller.household, jam);
  return std::nullopt;
}

Hearing RequireHeard(Studio& studio, const Caller& caller, const Jam& jam) {
  if (auto tape = HearInTime(studio, caller, jam)) return std::move(*tape);
  throw Error(Fault::kBusy, "{}", kStillReading).Plain();
}

}  // namespace kept::jam

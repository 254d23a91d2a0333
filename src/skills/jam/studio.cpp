#include "jam/studio.h"

#include "core/listed.h"
#include "core/log.h"
#include "jam/actions/actions.h"
#include "jam/formats/audio_source.h"
#include "jam/seed.h"
#include "mcp/sessions.h"

namespace kept::jam {
namespace {

constexpr int kUsualRetentionDays = 30;
// A jam this short is read within a call's time, on any machine that is not overloaded.
constexpr double kShortJamSeconds = 300;
// What "keep that" covers.
constexpr double kKeptBefore = 20;
constexpr double kKeptAfter = 10;

bool MayHear(const Caller& caller, const Jam& jam) {
  return caller.IsAdult() || jam.maker_id == caller.member_id;
}

}  // namespace

Studio::Studio(Database& database, const Households& the_households, Folders& the_folders,
               Spine& the_spine, connectors::Models& the_models, const Clock& the_clock,
               const OnChange& on_change)
    : households(the_households),
      folders(the_folders),
      spine(the_spine),
      models(the_models),
      clock(the_clock),
      library(database, folders.data_folder(), clock, on_change),
      on_change_(on_change),
      latest_(database, "jam_focus"),
      settings_(database, "jam_settings") {}

Skill Studio::Describe() {
  Skill skill{
      .name = kSkill,
      .title = "Jam",
      .kinds = {{kJamExport, MakeExportAction(library)}, {kJamDelete, MakeDeleteAction(library)}},
      .deeds = {{kJamExport, "musical idea kept", "musical ideas kept"}},
      .jobs = {{.name = "Expiring recordings",
                .run = [this](const Household& household,
                              const std::stop_token&) { Expire(household.id); },
                .period = std::chrono::hours(1),
                .woken_by = {topic::kHousehold},
                .needs_running_clock = false,
                .runs_while_offline = true}},
      .what_goes = [this](const Household& household, const Person& person) {
        const bool has_jams =
            std::ranges::count(library.List(household.id), person.id, &Jam::maker_id) > 0;
        return has_jams ? Texts{"Their jams stay, and only the adults can hear them."} : Texts();
      }};
  using Adder = void(mcp::Catalog&, Studio&);
  KEPT_LISTED(Adder, AddSessionTools)(skill.offers, *this);
  KEPT_LISTED(Adder, AddNearMissTools)(skill.offers, *this);
  KEPT_LISTED(Adder, AddExportTool)(skill.offers, *this);
  KEPT_LISTED(Adder, AddKeepingTools)(skill.offers, *this);
  KEPT_LISTED(Adder, AddJamResources)(skill.offers, *this);
  KEPT_LISTED(void(Skill&), AddTalk)(skill);
  return skill;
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

Focus Studio::FocusOf(const mcp::Call& call, const std::optional<std::string>& jam_id) const {
  const Caller& caller = call.caller;
  Focus focus;
  if (call.session == nullptr) {
    focus = latest_.Get(caller.household, caller.credential_id).value_or(focus);
  } else if (const Json held = call.session->Recall(kSkill); !held.is_null()) {
    focus = FromJson<Focus>(held);
  }
  if (jam_id) return *jam_id == focus.jam_id ? focus : Focus{*jam_id};
  if (!focus.jam_id.empty()) return focus;
  for (const Jam& jam : JamsOf(caller)) {
    if (jam.is_on_a_page && library.IsRecording(jam)) return {jam.id};
  }
  throw Error(Fault::kNotFound, "There is no active jam.")
      .Coded("no_jam")
      .Hint("Call start_session, or give a jam_id.")
      .Spoken("There's no jam yet. Say \"start a jam\" first.");
}

void Studio::SetFocus(const mcp::Call& call, const Focus& focus) {
  if (call.session != nullptr) call.session->Remember(kSkill, ToJson(focus));
  SetLatest(call.caller, focus);
}

void Studio::SetLatest(const Caller& caller, const Focus& focus) {
  const auto held = latest_.Get(caller.household, caller.credential_id);
  if (!held || ToJson(*held) != ToJson(focus))
    latest_.Put(caller.household, caller.credential_id, focus);
}

Jam Studio::Adopt(const Caller& maker, const std::filesystem::path& file, const std::string& name) {
  const Jam jam = library.Begin(maker, JamFor(file, name), [file](const std::filesystem::path& to) {
    std::filesystem::rename(file, to);
  });
  try {
    library.Hear(maker.household, jam);
  } catch (const std::exception&) {
    library.Erase(maker.household, jam.id, false);
    throw;
  }
  SetLatest(maker, {jam.id});
  return library.Get(maker.household, jam.id);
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

int Studio::RetentionDays(const std::string& household) const {
  const Json days = settings_.Get(household, "retention_days");
  return days.is_null() ? kUsualRetentionDays : days.get<int>();
}

void Studio::SetRetentionDays(const std::string& household, int days) {
  settings_.Put(household, "retention_days", days);
  on_change_(household, kSkill);
  on_change_(household, topic::kHousehold);
}

void Studio::Expire(const std::string& household) {
  const std::chrono::days retention(RetentionDays(household));
  for (const Jam& jam : library.List(household)) {
    if (jam.is_expired || retention.count() == 0 ||
        clock.Now() < FromMillis(jam.added_to_ms) + retention)
      continue;
    const bool has_sound = jam.material == Material::kAudio || jam.material == Material::kMidi;
    try {
      // What was marked and never exported would otherwise go with the recording.
      for (const Marker& marker : jam.markers) {
        if (!has_sound || *marker.kind == MarkerKind::kExport || *marker.t > jam.duration) continue;
        const Cut cut{std::max(0.0, *marker.t - kKeptBefore),
                      std::min(jam.duration, *marker.t + kKeptAfter)};
        SaveSeed(library, household, SeedOf(jam, cut, jam.material == Material::kMidi));
      }
      library.Erase(household, jam.id, true);
    } catch (const std::exception& error) {
      Log(Severity::kWarning, "A recording is kept past its time. {}", error.what());
    }
  }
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

Jam JamFor(const std::filesystem::path& file, const std::string& name) {
  try {
    const Container container = MusicFile::Open(file).container;
    return {.name = name,
            .material = container == Container::kMidi ? Material::kMidi : Material::kAudio,
            .file = fmt::format("recording.{}", NameOf(container))};
  } catch (const Error& error) {
    throw Error(Fault::kInvalid, "{} cannot be scanned. {}", name, error.what());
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
  if (auto take = HearInTime(studio, caller, jam)) return std::move(*take);
  throw Error(Fault::kBusy, "{}", kStillReading).Plain();
}

}  // namespace kept::jam

#include "jam/studio.h"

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

}  // namespace

Studio::Studio(Database& database, Spine& the_spine, const Clock& the_clock,
               const OnChange& on_change, mcp::Catalog& catalog)
    : spine(the_spine),
      clock(the_clock),
      library(database, spine.households.folders.data_folder(), clock, on_change),
      on_change_(on_change),
      latest_(database, "jam_focus"),
      settings_(database, "jam_settings"),
      expirer_("Expiring recordings", [this](const std::stop_token&) {
        for (const std::string_view name : {kHomeHousehold, kDemoHousehold})
          Expire(std::string(name));
      }) {
  spine.ledger.AddKind(kJamExport, MakeExportAction(library));
  spine.ledger.AddKind(kJamDelete, MakeDeleteAction(library));
  spine.demo_resets.emplace_back([this] {
    const std::string demo(kDemoHousehold);
    // What someone really played there is theirs, and no part of the simulation.
    for (const Jam& jam : library.List(demo)) {
      if (jam.is_simulated) library.Erase(demo, jam.id, false);
    }
  });
  for (const auto add :
       {AddSessionTools, AddNearMissTools, AddExportTool, AddKeepingTools, AddJamResources})
    add(catalog, *this);
}

void Studio::StartBackground(std::optional<std::chrono::milliseconds> period) {
  expirer_.Start(period.value_or(std::chrono::hours(1)));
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
  for (const Jam& jam : library.List(caller.household)) {
    if (jam.is_on_a_page && library.IsRecording(jam)) return {jam.id};
  }
  throw Error(Fault::kNotFound, "There is no active jam. Call start_session, or give a jam_id.")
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
  on_change_(household, Topic::kJam);
}

int Studio::RetentionDays(const std::string& household) const {
  const Json days = settings_.Get(household, "retention_days");
  return days.is_null() ? kUsualRetentionDays : days.get<int>();
}

void Studio::SetRetentionDays(const std::string& household, int days) {
  settings_.Put(household, "retention_days", days);
  on_change_(household, Topic::kJam);
  expirer_.Wake();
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
  throw Error(Fault::kBusy, "{}", kStillReading);
}

}  // namespace kept::jam

#include "voice/voices.h"

#include "core/host_name.h"

namespace kept::voice {
namespace {

constexpr const char* kHomeAssistant = "home_assistant";
// Older news is no longer worth breaking in for.
constexpr int kFreshMinutes = 5;

std::string ServerAsTyped(const std::string& typed, int usual_port, const char* place) {
  std::string address(Trim(typed));
  if (address.starts_with("tcp://")) address.erase(0, 6);
  while (address.ends_with('/')) address.pop_back();
  if (address.empty()) return address;
  const auto host = ParseAuthority(address);
  const std::string port =
      host ? address.substr(std::min(address.size(), host->name.size() + 1)) : "";
  if (!host || port.size() > 5 ||
      (!port.empty() && (std::stoi(port) < 1 || std::stoi(port) > 65535)))
    throw Error(Fault::kInvalid, "Give the server as a name and a port, such as 127.0.0.1:{}.",
                usual_port)
        .At(place)
        .Plain();
  return address.size() == host->name.size() ? fmt::format("{}:{}", host->name, usual_port)
                                             : address;
}

// What the whole house may hear of a notice; empty for most. An adult's may name what a child does
// not see, so it is only pointed to.
std::string AnnouncementOf(const Notice& notice) {
  if (!notice.only_for.empty()) return "";
  if (notice.kind == NoticeKind::kLeave) return fmt::format("{}. {}", notice.subject, notice.text);
  return notice.kind == NoticeKind::kUrgent ? "Something needs a grown-up now. Please look at Kept."
                                            : "";
}

}  // namespace

Skill Voices::Describe() {
  return {.name = "voice",
          .is_core = true,
          .jobs = {{.name = "Speaking at home",
                    .run =
                        [this](const Household& household, const std::stop_token& stop) {
                          if (household.id != kHomeHousehold) return;
                          KeepListening(household);
                          Announce(household, stop);
                        },
                    .period = std::chrono::minutes(5),
                    .woken_by = {topic::kNotices}}},
          .add_to_today = [this](Glance& glance) {
            if (glance.household.id != kHomeHousehold || !glance.caller.IsAdult()) return;
            const std::scoped_lock lock(mutex_);
            for (const std::string& problem : {agent_problem_, announcing_problem_}) {
              if (!problem.empty())
                glance.view.attention->push_back({Concern::kFailed, problem, "voice"});
            }
          }};
}

VoiceSettings Voices::Get(const std::string& household) const {
  return settings_.Get(household).value_or(VoiceSettings{});
}

VoiceSettings Voices::Tidied(const std::string& household, VoiceSettings typed) const {
  households_.RequireReach(household, "voice server");
  typed.recogniser = ServerAsTyped(*typed.recogniser, 10300, "recogniser");
  typed.speaker = ServerAsTyped(*typed.speaker, 10200, "speaker");
  typed.voice = std::string(Trim(*typed.voice));
  typed.agent_for =
      Trim(*typed.agent_for).empty() ? "" : PlainAddress(std::string(Trim(*typed.agent_for)));
  for (std::string& entity : *typed.announce_on) {
    entity = FoldCase(Trim(entity));
    if (!entity.starts_with("assist_satellite.") ||
        !services_.CarrierOf(kHomeAssistant).medium->accepts(entity))
      throw Error(
          Fault::kInvalid,
          "Give each satellite as Home Assistant names it, such as assist_satellite.kitchen.")
          .At("announce_on")
          .Plain();
  }
  if (!typed.announce_on->empty() && !services_.LinkFor(household, kHomeAssistant))
    throw Error(Fault::kInvalid,
                "Announcements go through Home Assistant. Add it under Connections first.")
        .At("announce_on")
        .Plain();
  return typed;
}

void Voices::Save(const std::string& household, const VoiceSettings& typed) {
  const VoiceSettings settings = Tidied(household, typed);
  try {
    // Under one lock, or the job could start the agent again by the settings of before.
    const std::scoped_lock lock(agent_mutex_);
    Follow(settings);
    settings_.Put(household, "", settings);
  } catch (const Error&) {
    KeepListening(households_.Get(household));
    throw;
  }
  const std::scoped_lock lock(mutex_);
  agent_problem_ = announcing_problem_ = "";
}

void Voices::Stop() {
  const std::scoped_lock lock(agent_mutex_);
  Follow({});
}

void Voices::Follow(const VoiceSettings& settings) {
  const std::pair wanted(*settings.agent_for, *settings.agent_port);
  if (agent_ && wanted == listening_) return;
  agent_.reset();
  if (!wanted.first.empty())
    agent_.emplace(wanted.first, wanted.second, std::bind_front(&Voices::Respond, this));
  listening_ = wanted;
}

void Voices::KeepListening(const Household& household) {
  std::string problem;
  try {
    const std::scoped_lock lock(agent_mutex_);
    Follow(Get(household.id));
  } catch (const Error& error) {
    problem = fmt::format("The voice satellites can't reach me. {}", error.what());
  }
  const std::scoped_lock lock(mutex_);
  agent_problem_ = problem;
}

// Anyone in the room may be speaking, so it has a shared screen's rights.
Answer Voices::Respond(const std::string& satellite, const std::string& text,
                       const std::stop_token& stop) {
  mcp::LocalCall call({.household = std::string(kHomeHousehold),
                       .member_id = "satellites",
                       .member_name = "A voice satellite",
                       .role = Role::kScreen,
                       .credential_id = "satellite " + satellite,
                       .credential_name = "Home Assistant",
                       .scopes = Scopes::AllowedFor(Role::kScreen)},
                      stop);
  try {
    const SpokenReply reply = conversations_.Say(call, text);
    return {reply.speech, reply.asks};
  } catch (const Error& error) {
    return {error.words()};
  }
}

void Voices::Announce(const Household& household, const std::stop_token& stop) {
  const Texts satellites = *Get(household.id).announce_on;
  const Preferences preferences = notifier_.GetPreferences(household.id);
  if (satellites.empty() || preferences.IsQuietAt(household.zone.TimeOfDay(household.Now())))
    return;
  const Json before = announced_.Get(household.id, "");
  Texts fresh;
  Texts due;
  for (const Notice& notice : notifier_.List(household)) {
    const std::string words = AnnouncementOf(notice);
    if (words.empty() || notice.until < household.Now()) continue;
    fresh.push_back(notice.key);
    const bool is_new = std::ranges::count(before, Json(notice.key)) == 0 &&
                        household.Now() - notice.at <= kFreshMinutes;
    if (is_new && !Contains(due, words)) due.push_back(words);
  }
  if (due.empty()) return;
  // Marked first, so that a crash may lose one but never repeats it.
  announced_.Put(household.id, "", fresh);
  std::string problem;
  for (const std::string& satellite : satellites) {
    try {
      services_.OpenMessenger(household.id, kHomeAssistant)
          ->Send({.address = satellite, .text = fmt::format("{}", fmt::join(due, " "))}, stop);
    } catch (const Error& error) {
      problem = fmt::format("I couldn't make an announcement. {}", error.words());
    }
  }
  const std::scoped_lock lock(mutex_);
  announcing_problem_ = problem;
}

}  // namespace kept::voice

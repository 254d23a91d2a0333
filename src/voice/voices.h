#pragma once

#include "conversation/conversation.h"
#include "notify/notifier.h"
#include "voice/agent.h"

namespace kept::voice {

struct VoiceSettings {
  Defaulted<std::string, "A Wyoming server that recognises speech, as host:port.", 0, 300>
      recogniser;
  Defaulted<std::string, "One that speaks.", 0, 300> speaker;
  Defaulted<std::string, "Its voice; its own default if empty.", 0, 200> voice;
  Defaulted<std::string, "The IP address of the one Home Assistant that may talk to Kept.", 0, 100>
      agent_for;
  Defaulted<int, "Where Kept listens for it.", 1024, 65535> agent_port = 10700;
  Defaulted<Texts, "The satellites on which Kept may speak first.", 0, 20> announce_on;
};
BOOST_DESCRIBE_STRUCT(VoiceSettings, (),
                      (recogniser, speaker, voice, agent_for, agent_port, announce_on))

// Listening and speaking at home, for the home household. Safe to share between threads.
class Voices {
 public:
  Voices(Database& database, const Households& households,
         conversation::Conversations& conversations, connectors::Services& services,
         Notifier& notifier)
      : households_(households),
        conversations_(conversations),
        services_(services),
        notifier_(notifier),
        settings_(database, "voice"),
        announced_(database, "announced") {}

  // Its jobs, and what it puts on Today.
  Skill Describe();

  VoiceSettings Get(const std::string& household) const;
  // With stray space and any "tcp://" removed. Throws Error(kInvalid).
  VoiceSettings Tidied(const std::string& household, VoiceSettings typed) const;
  // Throws Error(kInvalid), and then nothing has changed.
  void Save(const std::string& household, const VoiceSettings& typed);
  // Ends the agent, before what it calls goes.
  void Stop();

 private:
  // Starts or stops the agent to match. Throws Error(kInvalid).
  // With agent_mutex_ held.
  void Follow(const VoiceSettings& settings);
  void KeepListening(const Household& household);
  Answer Respond(const std::string& satellite, const std::string& text,
                 const std::stop_token& stop);
  void Announce(const Household& household, const std::stop_token& stop);

  const Households& households_;
  conversation::Conversations& conversations_;
  connectors::Services& services_;
  Notifier& notifier_;
  Documents<VoiceSettings> settings_;
  Shelf announced_;

  std::mutex agent_mutex_;
  std::pair<std::string, int> listening_;  // for whom, and where
  std::optional<Agent> agent_;

  std::mutex mutex_;  // apart, as ending the agent waits for calls that may read Today
  std::string agent_problem_;
  std::string announcing_problem_;
};

}  // namespace kept::voice

#pragma once

#include "household/switches.h"
#include "jam/listening/ports.h"
#include "jam/listening/recorder.h"

namespace kept::jam {

// That whatever is played on this computer's instruments may be recorded, as one player's.
struct Consent {
  std::string player_id;
  std::string given_by;
  std::int64_t since_ms = 0;
  bool has_lapsed = false;
};
BOOST_DESCRIBE_STRUCT(Consent, (), (player_id, given_by, since_ms, has_lapsed))

// Listens to the instruments for as long as the household consents, and opens no port otherwise.
// Safe to share between threads.
class Keyboard {
 public:
  // `ports` is empty in a process that does not stay to listen.
  Keyboard(Database& database, Library& library, const Households& households,
           const Switches& switches, Ports ports, OnChange on_change);
  ~Keyboard() { Stop(); }

  // None once it has lapsed, or the player has been removed.
  std::optional<Consent> ConsentOf(const Household& household) const;
  // Nothing revokes it. On return the ports have been tried, or are closed.
  void SetConsent(const std::string& household, const std::optional<Consent>& consent);

  // For a household that is restored from a copy, since which its consent may have been revoked.
  void LapseConsent(const std::string& household);
  bool HasLapsed(const std::string& household) const;

  struct Standing {
    bool is_listening = false;
    Texts instruments;
    std::string problem;

    bool operator==(const Standing&) const = default;
  };
  // Of a household that consents.
  Standing StandingOf(const std::string& household) const;

  // Begins or ends listening, to suit the consent and the skill's switch.
  void Follow();
  void Stop();

 private:
  void Listen(const std::stop_token& stop);
  void Halt();
  void Change(const std::function<void()>& change);

  Library& library_;
  const Households& households_;
  const Switches& switches_;
  const Ports ports_;
  const OnChange on_change_;
  Documents<Consent> consents_;

  mutable std::mutex standing_mutex_;
  std::condition_variable_any standing_changed_;
  Standing standing_;
  std::string storing_problem_;

  std::mutex following_mutex_;
  bool is_stopped_ = false;
  std::string player_id_;  // whom it is listening for
  std::optional<Recorder> recorder_;
  std::jthread listener_;
};

}  // namespace kept::jam

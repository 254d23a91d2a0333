#pragma once

// What the skill stores.

#include <functional>
#include <mutex>

#include "connectors/services.h"
#include "recovery/profile.h"

namespace kept::recovery {

struct Offer {
  Field<std::string, "The flight or delivery window.", 1, 80> label;
  Field<std::string, "When it arrives, as HH:MM.", 1, 10> arrival;
  Cost cost;
  Link link;
  Phone phone;
};
BOOST_DESCRIBE_STRUCT(Offer, (), (label, arrival, cost, link, phone))

// A disruption, with the limits that were set for it and the plans that were made.
struct Situation {
  std::string key;  // a later report of the same thing replaces it
  Disruption disruption;
  std::string who;
  std::string subject_title;
  bool is_measured = false;  // a service said so, and not a person
  bool is_doubtful = false;
  Minute reported_at = 0;
  std::optional<Minute> deadline;
  std::optional<double> budget;
  std::optional<Priority> priority;
  std::vector<Offer> offers;
  std::vector<std::string> let_go;  // commitments that an adult accepts being late for
  std::vector<std::string> plan_ids;

  // "Sam is running 40 minutes late."
  std::string Summary() const;
  connectors::Service Service() const;
};
BOOST_DESCRIBE_STRUCT(Situation, (),
                      (key, disruption, who, subject_title, is_measured, is_doubtful, reported_at,
                       deadline, budget, priority, offers, let_go, plan_ids))

inline constexpr const char* kNeverSent = "the message could not be sent";

struct Ask {
  std::string contact;
  connectors::Via via = connectors::Via::kEmail;
  std::string address;
  std::string code;  // the secret that an answer carries
  std::string plan_id;
  std::string action_id;
  Minute asked_at = 0;
  connectors::Reply answer = connectors::Reply::kNone;
  std::string heard;  // how the answer came
  bool is_second_hand = false;
  bool stood_down = false;

  // To follow their name, when they have not said yes.
  std::string_view Standing() const {
    if (answer != connectors::Reply::kNo) return "hasn't answered";
    return heard == kNeverSent ? "could not be reached" : "can't";
  }
  bool IsAnswered() const {
    return answer == connectors::Reply::kYes || answer == connectors::Reply::kNo;
  }
};
BOOST_DESCRIBE_STRUCT(Ask, (),
                      (contact, via, address, code, plan_id, action_id, asked_at, answer, heard,
                       is_second_hand, stood_down))

// Who has been asked to take one pickup, and what came of it.
struct Cover {
  std::string event_id;
  std::string title;
  std::string place;
  Minute due = 0;
  std::string situation;
  std::vector<Ask> asks;
  std::string covered_by;    // the first to say yes
  std::string collected_by;  // who reported it
  bool called_off = false;
  int followed_up = 0;  // how many of the asks have had the next option brought up
  std::string backup_plan;

  Ask* FindAsk(const std::string& action_id);
  // A no is final, and also takes back a yes. False when nothing changed.
  bool Note(const std::string& action_id, connectors::Reply answer, const std::string& heard,
            bool second_hand = false);
};
BOOST_DESCRIBE_STRUCT(Cover, (),
                      (event_id, title, place, due, situation, asks, covered_by, collected_by,
                       called_off, followed_up, backup_plan))

inline constexpr const char* kMayBeCancelled = "may be cancelled";

// What a service last said of one event.
struct Reading {
  std::string event_id;
  connectors::Service service = connectors::Service::kTravel;
  std::string what;
  std::string who;
  std::string status;
  int late_minutes = 0;
  std::string source;
  Minute as_of = 0;
  Minute asked_at = 0;
  std::string problem;
  int acted_on = 0;  // the lateness that a plan was last considered for
};
BOOST_DESCRIBE_STRUCT(Reading, (),
                      (event_id, service, what, who, status, late_minutes, source, as_of, asked_at,
                       problem, acted_on))

// A person's word on something that only they could do.
struct Word {
  bool done = false;
  std::string by;
};
BOOST_DESCRIBE_STRUCT(Word, (), (done, by))

struct DemoState {
  std::string scenario;
  connectors::Mishap fault = connectors::Mishap::kNone;
  Minute now = 0;
};
BOOST_DESCRIBE_STRUCT(DemoState, (), (scenario, fault, now))

// Safe to share between threads.
class Records {
 public:
  Records(Database& database, OnChange on_change);

  Profile GetProfile(const std::string& household) const;
  void SetProfile(const std::string& household, const Profile& profile);

  // Those that are not over yet; the latest report last.
  std::vector<Situation> Situations(const std::string& household, Minute now) const;
  // It also forgets those that are over.
  void PutSituation(const std::string& household, const Situation& situation, bool as_latest);
  void RemoveSituation(const std::string& household, const std::string& key);

  std::vector<Cover> Covers(const std::string& household) const;
  std::optional<Cover> GetCover(const std::string& household, const std::string& event_id) const;
  // Atomically, on a new cover if there is none. `change` returns whether to store it.
  Cover UpdateCover(const std::string& household, const std::string& event_id,
                    const std::function<bool(Cover&)>& change);
  void RemoveCover(const std::string& household, const std::string& event_id);

  std::vector<Reading> Readings(const std::string& household) const;
  void SetReadings(const std::string& household, const std::vector<Reading>& readings);

  std::optional<Word> GetWord(const std::string& household, const std::string& action_id) const;
  void PutWord(const std::string& household, const std::string& action_id, const Word& word);

  std::optional<DemoState> GetDemo() const;
  // Forgets the demo's situations, covers and readings.
  void RestartDemo(const DemoState& state);

 private:
  void Put(const std::string& household, std::string_view key, const Json& body);

  OnChange on_change_;
  std::mutex mutex_;
  Shelf singles_;
  Documents<Cover> covers_;
  Documents<Word> words_;
};

}  // namespace kept::recovery

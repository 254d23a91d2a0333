#pragma once

// What the skill stores. People are ids in all of it.

#include "connectors/connector.h"
#include "core/changes.h"
#include "recovery/profile.h"
#include "store/documents.h"

namespace kept::recovery {

inline constexpr const char* kSkill = "recovery";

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
  std::string reported_by;   // otherwise the disruption's source says who
  bool is_measured = false;  // a service said so, and not a person
  bool is_doubtful = false;
  Minute reported_at = 0;
  std::optional<Minute> deadline;
  std::optional<int> budget_cents;
  std::optional<Priority> priority;
  std::vector<Offer> offers;
  Texts let_go;  // commitments that an adult accepts being late for
  Texts plan_ids;
  bool says_until = false;  // it was given as a time, and not as minutes

  connectors::Service Service() const;
};
// What its plans rest on.
BOOST_DESCRIBE_STRUCT(Situation, (),
                      (disruption, who, is_doubtful, deadline, budget_cents, priority, offers,
                       let_go))

// What a service last said of one event.
struct Reading {
  std::string event_id;
  connectors::Service service = connectors::Service::kTravel;
  std::string what;  // the flight or parcel, or what the trip is to
  std::string who;   // makes the trip
  std::string status;
  int late_minutes = 0;
  std::string source;
  Minute as_of = 0;
  Minute asked_at = 0;
  std::string problem;
  int acted_on = 0;  // the lateness that a plan was last considered for
  bool is_final = false;
  bool may_be_cancelled = false;
};
BOOST_DESCRIBE_STRUCT(Reading, (),
                      (event_id, service, what, who, status, late_minutes, source, as_of, asked_at,
                       problem, acted_on, is_final, may_be_cancelled))

// A person's word on something that only they could do.
struct Word {
  bool done = false;
  std::string by;
};
BOOST_DESCRIBE_STRUCT(Word, (), (done, by))

// Each call joins the caller's transaction. Safe to share between threads.
class Records {
 public:
  Records(Database& database, OnChange on_change)
      : database_(database),
        on_change_(std::move(on_change)),
        singles_(database, "recovery"),
        words_(database, "words") {}
  static Schema Tables();

  Profile GetProfile(const std::string& household) const;
  void SetProfile(const std::string& household, const Profile& profile);

  // Those that are not over yet; the latest report last.
  std::vector<Situation> Situations(const std::string& household, Minute now) const;
  // It becomes the latest. Those that are over are forgotten.
  void PutSituation(const std::string& household, const Situation& situation);
  void SetPlans(const std::string& household, const std::string& key, const Texts& plan_ids);
  void RemoveSituation(const std::string& household, const std::string& key);

  std::vector<Reading> Readings(const std::string& household) const;
  void SetReadings(const std::string& household, const std::vector<Reading>& readings);

  std::optional<Word> GetWord(const std::string& household, const std::string& action_id) const {
    return words_.Get(household, action_id);
  }
  void PutWord(const std::string& household, const std::string& action_id, const Word& word) {
    words_.Put(household, action_id, word);
  }

  // Its situations and readings.
  void Forget(const std::string& household);

 private:
  // Commits and announces what `write` did, if it says that it changed a row.
  void Change(const std::string& household, const std::function<int(Connection&)>& write);

  Database& database_;
  OnChange on_change_;
  Shelf singles_;
  Documents<Word> words_;
};

}  // namespace kept::recovery

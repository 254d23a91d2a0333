#pragma once

#include "recovery/scene.h"
#include "store/documents.h"

namespace kept::recovery {

// A link that a phone's calendar subscribes to.
struct Feed {
  std::string id;
  std::string name;
  std::string made_by;  // their id; it ends when they are removed
  std::string made_at;
  std::string hash;  // of its secret
};
BOOST_DESCRIBE_STRUCT(Feed, (), (id, name, made_by, made_at, hash))

// Safe to share between threads.
class Feeds {
 public:
  Feeds(Database& database, const Scenes& scenes, const Agenda& agenda)
      : scenes_(scenes), agenda_(agenda), feeds_(database, "feeds") {}

  std::vector<Feed> List(const std::string& household_id) const;
  // Gives its secret, which is not stored. Throws Error(kInvalid).
  std::string Create(const Caller& adult, const std::string& name);
  // Throws Error(kNotFound).
  void Revoke(const std::string& household_id, const std::string& id);
  // Kept's own calendar and who is on each run, as iCalendar. Nothing for a secret that is not this
  // household's.
  std::optional<std::string> Read(const std::string& household_id, std::string_view secret) const;

 private:
  const Scenes& scenes_;
  const Agenda& agenda_;
  Documents<Feed> feeds_;
};

}  // namespace kept::recovery

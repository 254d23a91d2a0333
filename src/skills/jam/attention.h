#pragma once

// Which jam, and which idea in it, a client means when it does not say.

#include "jam/library.h"
#include "mcp/call.h"

namespace kept::jam {

struct IdeaIn {
  std::string jam_id;
  std::string idea_id;

  bool operator==(const IdeaIn&) const = default;
};
BOOST_DESCRIBE_STRUCT(IdeaIn, (), (jam_id, idea_id))

// A look back at what a search found, from the jam that was active before it.
struct Detour {
  std::vector<IdeaIn> found;
  std::string from_jam_id;
  double from_last_sound = 0;
};
BOOST_DESCRIBE_STRUCT(Detour, (), (found, from_jam_id, from_last_sound))

// What one client is working on.
struct Focus {
  std::string jam_id;
  std::string near_miss_id;
  std::optional<double> offered_at;  // how much had been played when it was explained or cued
  std::optional<Detour> detour;
  std::optional<std::string> keyboard_at;  // how far the keyboard had got
};
BOOST_DESCRIBE_STRUCT(Focus, (), (jam_id, near_miss_id, offered_at, detour, keyboard_at))

// What a request is about.
enum class About {
  kTheSelection,   // the idea in hand, whatever has been played since
  kNewPlaying,     // what has been played since; failing that, the idea in hand
  kThePresent,     // the same, or a jam that a search left recording
  kTheJamBeingFed  // the active jam, as it was before any search
};

// A session has its own focus, and a client without one has its credential's latest. Safe to share
// between threads.
class Attention {
 public:
  Attention(Database& database, const Library& library)
      : library_(library), latest_(database, "jam_focus") {}

  // With no focus yet, it is the jam that a page is recording, or the keyboard's latest sitting.
  std::optional<Focus> Find(const mcp::Call& call, const std::optional<std::string>& jam_id,
                            About about) const;

  void Set(const mcp::Call& call, Focus focus);
  // For a caller that has no session.
  void Set(const Caller& caller, Focus& focus);
  // Selects the first of them.
  void Visit(const mcp::Call& call, const std::vector<IdeaIn>& found);
  // Moves a detour on to the next result that is still there. Throws Error(kNotFound).
  void VisitNext(const std::string& household, Focus& focus) const;

 private:
  Focus Held(const mcp::Call& call) const;
  std::optional<Focus> LiveFocus(const Caller& caller, const Focus& held, About about) const;

  const Library& library_;
  Documents<Focus> latest_;
};

// An adult hears every jam, and anyone else their own.
bool MayHear(const Caller& caller, const Jam& jam);
// If the caller may hear it.
std::optional<Jam> LatestSittingOf(const Library& library, const Caller& caller);

}  // namespace kept::jam

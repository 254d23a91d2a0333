#pragma once

// Says what was measured in an idea, in a musician's words.

#include <string>
#include <vector>

#include "connectors/model.h"
#include "core/binding.h"
#include "jam/engine/contrast.h"
#include "jam/engine/takes.h"
#include "jam/records.h"
#include "mcp/call.h"
#include "mcp/speech.h"

namespace kept::jam {

struct Change {
  Field<std::string, "harmony, register, rhythm or line."> aspect;
  Field<std::string, "In the playing beside it."> was;
  Field<std::string, "In the idea."> became;
};
BOOST_DESCRIBE_STRUCT(Change, (), (aspect, was, became))

struct Description {
  std::vector<Change> changes;
  Texts chords;
  std::string went_back_to;  // empty unless it did
  std::string speech;        // two sentences, the first with no capital
  std::string text;
};

Description Describe(const Contrast& contrast, const Idea& idea, const Take* take);
// What kind of thing it is, to follow "It's": "my best guess".
std::string_view KindInWords(IdeaKind kind);
// " in D minor, at about 90 beats a minute", or as much of it as is known.
std::string KeyAndTempo(const Take* take);
// The model's wording of a measured explanation, if it is on and changes no number.
std::optional<std::string> Reworded(connectors::Models& models, const mcp::Call& call,
                                    const std::string& text);

// `words` need no capital. Of a synthesised jam they say so.
mcp::Speech Said(const Jam& jam, const std::string& words);

// A jam's name without the ending of its file.
std::string SpokenName(const std::string& name);
// "1:05".
std::string Stamp(double seconds);
// "1 minute 5 seconds".
std::string SpokenSeconds(double seconds);

}  // namespace kept::jam

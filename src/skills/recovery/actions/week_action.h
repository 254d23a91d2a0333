#pragma once

#include "recovery/scene.h"

namespace kept::recovery {

struct WeekTerms {
  week::Additions additions;
  Minute lapses_at = std::numeric_limits<Minute>::max();
};
BOOST_DESCRIBE_STRUCT(WeekTerms, (), (additions, lapses_at))

// `deed` follows "I can", and the sentences are the preview.
Draft DraftWeekChange(const WeekTerms& terms, const std::string& deed, const Texts& sentences);

// Adds facts to the week, and reads them back.
std::shared_ptr<ActionKind> MakeWeekAction(const Scenes& scenes, week::Facts& facts);

}  // namespace kept::recovery

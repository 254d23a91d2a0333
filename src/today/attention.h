#pragma once

#include "recovery/scene.h"
#include "today/home.h"

namespace kept::today {

enum class Concern { kAtRisk, kFailed, kOverdue, kApproval, kNotice };
constexpr auto NamesOf(Concern) {
  return Names("at_risk", "failed", "overdue", "approval", "notice");
}

struct Item {
  Field<Concern, "Why it matters."> kind;
  Field<std::string, "In family words."> text;
  Field<std::string, "The page of the web app that has more."> page;
  Field<std::optional<std::string>, "That awaits approval."> plan_id;
  Field<std::optional<std::string>, "Of what failed."> receipt_id;
  Field<std::optional<NoticeKind>, "For set_preferences to mute."> notice_kind;
};
BOOST_DESCRIBE_STRUCT(Item, (), (kind, text, page, plan_id, receipt_id, notice_kind))

// What a household should know now, the most pressing first. `receipts` are the recent ones.
std::vector<Item> NeedingAttention(Home& home, const recovery::Scene& scene,
                                   const std::optional<departure::Revision>& morning,
                                   const std::vector<Receipt>& receipts);

// Those that began within this time, newest first.
std::vector<Receipt> RecentReceipts(Home& home, const std::string& household,
                                    std::chrono::hours time, std::size_t most);

}  // namespace kept::today

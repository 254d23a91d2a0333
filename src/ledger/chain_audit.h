#pragma once

#include "ledger/chain.h"

namespace kept {

struct Audit {
  Field<bool, "Nothing is wrong."> ok;
  Field<std::int64_t, "How many signed entries were checked."> entries;
  Field<std::vector<std::string>, "What is wrong; the first 100."> problems;
};
BOOST_DESCRIBE_STRUCT(Audit, (), (ok, entries, problems))

// Checks every signature, link and manifest of a household's chain, and its head. A head that was
// kept elsewhere also shows whether the whole database was rolled back.
Audit AuditChain(Database& database, const Chain& chain, const Manifests& manifests,
                 const std::string& household, const std::optional<Signed>& outside_head);

}  // namespace kept

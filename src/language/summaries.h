#pragma once

#include <string>
#include <string_view>

namespace kept {

// A summary's sentences as clauses of one, without its closing mark: the first two, and a count.
std::string InOneSentence(std::string_view summary);

}  // namespace kept

#pragma once

#include <type_traits>

// Names a function of this namespace that one file defines, so that listing it takes one line and
// no header: KEPT_LISTED(Connector(), Ntfy)(). A wrong signature fails to link.
// NOLINTBEGIN(bugprone-macro-parentheses): a type and a declared name take none
#define KEPT_LISTED(Signature, Name)             \
  [] {                                           \
    extern std::type_identity_t<Signature> Name; \
    return &(Name);                              \
  }()
// NOLINTEND(bugprone-macro-parentheses)

#pragma once

// The signed form of a receipt or a head: an in-toto statement in a DSSE envelope.

#include <optional>
#include <string>
#include <string_view>

#include "core/crypto.h"
#include "core/json.h"

namespace kept {

inline constexpr std::string_view kReceiptType = "urn:kept:receipt:1";
inline constexpr std::string_view kHeadType = "urn:kept:head:1";

// The body's exact bytes are kept, so checking needs no canonical JSON.
struct Signed {
  std::string body;
  std::string signature;
};

Json Subject(std::string_view name, std::string_view sha256);
std::string DigestOf(const Json& subject);
// See Manifest::derived.
bool IsDerived(const Json& subject);

Signed SignStatement(const SigningKey& key, std::string_view type, Json subjects, Json predicate);
// The statement, if this key signed it and it has this type.
std::optional<Json> OpenStatement(const SigningKey& key, std::string_view type,
                                  const Signed& statement);

// What is signed: DSSE's pre-authentication encoding of the body.
std::string Pae(std::string_view body);
std::string KeyId(const SigningKey& key);

std::string ToEnvelope(const SigningKey& key, const Signed& statement);
// Throws Error(kInvalid) when the text is no DSSE envelope.
Signed FromEnvelope(std::string_view text);

}  // namespace kept

#include "ledger/envelope.h"

#include "core/error.h"

namespace kept {
namespace {

constexpr std::string_view kPayloadType = "application/vnd.in-toto+json";

}  // namespace

Json Subject(std::string_view name, std::string_view sha256) {
  return {{"name", name}, {"digest", {{"sha256", sha256}}}};
}

bool IsDerived(const Json& subject) {
  return Member(Member(subject, "annotations"), "derived") == true;
}

std::string DigestOf(const Json& subject) {
  return TextMember(Member(subject, "digest"), "sha256");
}

std::string Pae(std::string_view body) {
  return fmt::format("DSSEv1 {} {} {} {}", kPayloadType.size(), kPayloadType, body.size(), body);
}

std::string KeyId(const SigningKey& key) { return Sha256Hex(key.PublicPem()); }

Signed SignStatement(const SigningKey& key, std::string_view type, Json subjects, Json predicate) {
  std::string body = DumpJson({{"_type", "https://in-toto.io/Statement/v1"},
                               {"subject", std::move(subjects)},
                               {"predicateType", type},
                               {"predicate", std::move(predicate)}});
  std::string signature = key.Sign(Pae(body));
  return {std::move(body), std::move(signature)};
}

std::optional<Json> OpenStatement(const SigningKey& key, std::string_view type,
                                  const Signed& statement) {
  if (key.SignerOf(Pae(statement.body), statement.signature) == nullptr) return std::nullopt;
  Json opened = ParseJson(statement.body);
  if (TextMember(opened, "predicateType") != type) return std::nullopt;
  return opened;
}

std::string ToEnvelope(const SigningKey& key, const Signed& statement) {
  const Json signature = {{"keyid", KeyId(key)}, {"sig", EncodeBase64(statement.signature)}};
  return DumpJson({{"payloadType", kPayloadType},
                   {"payload", EncodeBase64(statement.body)},
                   {"signatures", Json::array({signature})}}) +
         "\n";
}

Signed FromEnvelope(std::string_view text) {
  const Json envelope = ParseJson(text);
  const Json& signatures = Member(envelope, "signatures");
  if (TextMember(envelope, "payloadType") == kPayloadType && signatures.is_array() &&
      !signatures.empty()) {
    const auto body = DecodeBase64(TextMember(envelope, "payload"));
    const auto signature = DecodeBase64(TextMember(signatures.front(), "sig"));
    if (body && signature) return {*body, *signature};
  }
  throw Error(Fault::kInvalid, "That is no signed head: it needs a payload and a signature.");
}

}  // namespace kept

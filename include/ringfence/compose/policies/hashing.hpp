// The operations that every policy has: those on strings of bytes, and failure.
#pragma once

#include "ringfence/compose/detail/implicit_rejection.hpp"
#include "ringfence/compose/vocabulary/hashes.hpp"
#include "ringfence/core/random.hpp"

namespace ringfence::detail::compose {

/// One object serves one call of a scheme. See docs/compose.md.
template <class Unit>
class HashingOps {
 public:
  using Keccak = typename KeccakOf<Unit>::Type;
  template <size_t Size>
  using String = SecretString<Size, Unit::parts>;

  /// Makes the call fail with `cause` unless a public condition holds, or it has failed already.
  void require(bool condition, Status cause) noexcept {
    if (!condition) note(cause);
  }
  /// The same for the outcome of something that is no operation of the policy.
  void note(Status status) noexcept { cause_ = first_failure(cause_, status); }
  /// The same with `invalid_key`, for a claim about a key's secrets.
  void require_of_key(const auto& claim) {
    require(declassify(flaws_in(unit_, claim) == 0, "a key that was generated always passes"),
            Status::invalid_key);
  }
  bool failed() const noexcept { return cause_ != Status::ok || unit_.has_failed(); }

  /// A failure of the computation comes before one that the scheme concluded from its results.
  Status status() const noexcept {
    return cause_ != Status::ok && !unit_.has_failed() ? refusal(cause_) : unit_.status();
  }

  /// Fills a string from a random source, unless the call has failed.
  void draw(auto&& out, auto& random) {
    if (cause_ == Status::ok) note(ringfence::draw(view(out), random));
  }

  static void copy(auto&& out, const auto& in) {
    static_assert(decltype(view(out))::extent == decltype(view(in))::extent);
    copy_bytes(view(out), view(in));
  }

  /// The hash of the inputs, one after the other.
  RINGFENCE_INLINE auto hash(auto function, const auto&... inputs) {
    return digest(unit_, When::now, function, inputs...);
  }

  /// The same, beside other hashes until it is first read. The inputs must last until then.
  RINGFENCE_INLINE auto start_hash(auto function, auto&... inputs) {
    return digest(unit_, When::by_first_use, function, inputs...);
  }

  /// A hash that was computed elsewhere, as a value of the same type.
  template <size_t Size>
  RINGFENCE_INLINE auto given_hash(FixedBytes<Size> bytes) {
    return DigestOf<Unit, Size>(unit_.hashes, When::now, [&](MutableBytes out) {
      copy_bytes(out, bytes);
      return size_t{0};
    });
  }

  /// A place to encrypt into again, for a comparison with `c`.
  template <size_t Size>
  RINGFENCE_INLINE static String<Size> reencryption_of(FixedBytes<Size> /*c*/) {
    return {};
  }

  /// Sets `out` to `accepted` if `c` and `again` are equal, and else to `rejected`, in secret.
  template <size_t Size>
  static void select(std::span<u8, 32> out, FixedBytes<Size> c, const String<Size>& again,
                     const auto& accepted, const auto& rejected) {
    select_key<Size>(out, view(accepted), view(rejected), c.data(), again.view().data());
  }

 protected:
  Unit unit_;

 private:
  Status cause_ = Status::ok;
};

/// Gives `body` a new policy, and returns its status once all values have ended and been checked.
template <class Ops>
RINGFENCE_INLINE Status run(auto body) {
  Ops ops;
  body(ops);
  return ops.status();
}

/// The same for a policy that is made from something, such as a source of masks.
template <class Ops>
RINGFENCE_INLINE Status run(auto body, auto& source) {
  Ops ops(source);
  body(ops);
  return ops.status();
}

}  // namespace ringfence::detail::compose

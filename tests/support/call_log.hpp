// What a list of calls gave and drew, to compare one scheme with another.
#pragma once

#include "support/schemes.hpp"

namespace test {

/// A seeded source that notes the size of each draw, and may go wrong in one.
class Source {
 public:
  /// After all but the first, `fill` still returns true. The last two write one byte too many,
  /// which only a hardened call has room for.
  enum class Fault { fails, writes_nothing, leaves_head, leaves_tail, overruns, underruns };

  Source() = default;
  Source(Fault fault, std::size_t draw) : fault_(fault), faulty_draw_(draw) {}

  bool fill(rf::MutableBytes out) {
    draws.push_back(out.size());
    if (draws.size() - 1 != faulty_draw_) return random_.fill(out);
    if (fault_ == Fault::writes_nothing) return true;
    if (fault_ == Fault::leaves_head) return random_.fill(out.subspan(8));
    if (fault_ == Fault::leaves_tail) return random_.fill(out.first(out.size() - 8));
    if (fault_ == Fault::overruns) return random_.fill({out.data(), out.size() + 1});
    if (fault_ == Fault::underruns) return random_.fill({out.data() - 1, out.size() + 1});
    return !random_.fill(out);
  }

  std::vector<std::size_t> draws;

 private:
  Seeded random_;
  Fault fault_ = Fault::fails;
  std::size_t faulty_draw_ = ~std::size_t{0};
};

/// Runs `check` with each source that claims a draw which went wrong, in a call with so many draws.
inline void with_each_lying_source(std::size_t draws, const std::function<void(Source&)>& check) {
  using enum Source::Fault;
  for (const auto fault : {writes_nothing, leaves_head, leaves_tail, overruns, underruns}) {
    for (std::size_t draw = 0; draw < draws; ++draw) {
      INFO("fault " << static_cast<int>(fault) << " in draw " << draw);
      Source source(fault, draw);
      check(source);
    }
  }
}

class CallLog {
 public:
  using Outputs = std::initializer_list<rf::Bytes>;

  /// Notes a call that has just given `status`, and all that `source` was asked for.
  void add(const char* name, Status status, Outputs outputs = {}) {
    INFO(name << ", call " << entries_.size());
    std::string entry = std::string(name) + ": " + to_string(status) + ", drew";
    for (const std::size_t size : source.draws) entry += " " + std::to_string(size);
    for (const rf::Bytes output : outputs) {
      REQUIRE(all_zero(output) == (status != Status::ok || output.empty()));
      entry += ", gave " + hex(output);
    }
    REQUIRE(status != Status::fault_detected);
    entries_.push_back(entry);
    source = {};
  }
  /// The same where the status is known.
  void expect(Status expected, const char* name, Status status, Outputs outputs = {}) {
    INFO(name);
    REQUIRE(status == expected);
    add(name, status, outputs);
  }

  void require_same(const CallLog& other) const {
    REQUIRE((!entries_.empty() && entries_.size() == other.entries_.size()));
    for (std::size_t i = 0; i < entries_.size(); ++i) REQUIRE(entries_[i] == other.entries_[i]);
  }

  /// For the next call. It then starts again.
  Source source;

 private:
  std::vector<std::string> entries_;
};

/// The bytes of an object, for a key that has no encoding.
rf::MutableBytes memory_of(auto& object) {
  return {reinterpret_cast<std::uint8_t*>(&object), sizeof object};
}

/// Every call that makes or tests an ordinary key.
template <class Scheme>
void log_key_calls(CallLog& log) {
  using enum Status;
  KeyPair<Scheme> keys(2);
  auto& pk = keys.pk;
  auto& sk = keys.sk;
  const auto made = [&](Status expected, const char* name, Status status) {
    // With their tags, which a hardened call must accept from a plain one.
    log.expect(expected, name, status, {memory_of(pk), memory_of(sk)});
    keys = KeyPair<Scheme>(2);
  };
  made(ok, "generate", Scheme::generate(pk, sk, log.source));
  for (std::size_t draw = 0; draw < sk.seed_size / 32; ++draw) {
    log.source = {Source::Fault::fails, draw};
    made(random_failure, "generate, with no coins", Scheme::generate(pk, sk, log.source));
  }
  made(ok, "from_seed", Scheme::from_seed(pk, sk, Seeded().bytes(sk.seed_size)));
  made(wrong_length, "a short seed", Scheme::from_seed(pk, sk, sk.seed().subspan(1)));
  made(wrong_length, "no seed", Scheme::from_seed(pk, sk, {}));
  made(ok, "its own seed", Scheme::from_seed(pk, sk, sk.seed()));
  made(ok, "a seed in pk", Scheme::from_seed(pk, sk, pk.bytes().first(sk.seed_size)));
  made(ok, "a seed in sk", Scheme::from_seed(pk, sk, sk.bytes().first(sk.seed_size)));
  made(ok, "a seed across both parts of sk",
       Scheme::from_seed(pk, sk, memory_of(sk).subspan(sk.size - 5, sk.seed_size)));

  const auto examine = [&](const char* name) {
    log.add(name, Scheme::validate(sk));
    log.add(name, Scheme::public_key(pk, sk), {memory_of(pk)});
  };
  examine("a generated key");
  const Buffer encoding = join(sk.bytes());
  REQUIRE(sk.load(encoding) == ok);
  examine("a loaded key");
  for (const std::size_t byte : {std::size_t{0}, std::size_t{70}, sk.size - 1}) {
    Buffer altered = encoding;
    altered[byte] ^= 1;
    (void)sk.load(altered);
    examine("a key that was altered before it was loaded");
  }
  const auto taken = std::move(sk);
  log.expect(key_not_set, "validate, moved from", Scheme::validate(keys.sk));
  log.expect(key_not_set, "public_key, moved from", Scheme::public_key(pk, keys.sk),
             {memory_of(pk)});
}

/// Prepares both keys, which may not be set.
template <class Scheme>
void log_preparation(CallLog& log, auto& prepared, const auto& keys) {
  log.add("prepare pk", Scheme::prepare(prepared.pk, keys.pk), {memory_of(prepared.pk)});
  log.add("prepare sk", Scheme::prepare(prepared.sk, keys.sk), {memory_of(prepared.sk)});
}

}  // namespace test

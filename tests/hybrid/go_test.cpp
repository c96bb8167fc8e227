// Both ways with Go's crypto/hpke, crypto/mlkem and crypto/ecdh, through peer.go.
#include <fstream>

#include "hybrid/schemes.hpp"

namespace hybrids::go {

using Fields = std::vector<Buffer>;

/// Collects questions, and puts them all to one run of Go.
class Peer {
 public:
  /// The command is $RINGFENCE_GO, or else `go`.
  static bool go(const std::string& arguments) {
    const std::string command = R"(GOTOOLCHAIN=local CGO_ENABLED=0 "${RINGFENCE_GO:-go}" )";
    return std::system((command + arguments).c_str()) == 0;  // NOLINT(bugprone-command-processor)
  }

  /// `check` gets the answer, or no fields if Go refused.
  void ask(const std::string& command, const Fields& fields,
           std::function<void(const Fields&)> check) {
    questions_ << command;
    for (const Buffer& field : fields) questions_ << ' ' << test::hex(field);
    questions_ << '\n';
    checks_.push_back(std::move(check));
  }

  void expect(const std::string& command, const Fields& fields, const Fields& right) {
    ask(command, fields, [right](const Fields& answer) { CHECK((answer == right)); });
  }

  void run() {
    questions_.close();
    // Without optimisation, Go's library takes less time to build.
    REQUIRE(
        go("run -gcflags='all=-N -l -dwarf=false' '" PEER_SOURCE "' <go-questions >go-answers"));
    std::ifstream answers("go-answers");
    for (std::size_t i = 0; i < checks_.size(); ++i) {
      INFO("line " << i + 1 << " of go-questions");
      std::string line;
      REQUIRE(std::getline(answers, line));
      Fields answer;
      for (std::size_t space = line.find(' '); space != std::string::npos;) {
        const std::size_t start = space + 1;
        space = line.find(' ', start);
        answer.push_back(test::from_hex(line.substr(start, space - start)));
      }
      checks_[i](answer);
    }
  }

 private:
  std::ofstream questions_{"go-questions"};
  std::vector<std::function<void(const Fields&)>> checks_;
};

Buffer number(std::size_t n) {
  return {static_cast<std::uint8_t>(n >> 8), static_cast<std::uint8_t>(n)};
}

/// What two contexts do: an export, and messages with their associated data.
struct Conversation {
  Conversation(Seeded& random, std::size_t longest, std::size_t count)
      : label(random.bytes(count > 5 ? hpke::Context::max_exporter_context_size : count % 2)),
        export_size(count > 5 ? hpke::Context::max_export_size : 1 + random() % 100) {
    for (std::size_t i = 0; i < count; ++i) {
      aads.push_back(random.bytes(i == 3 ? longest : i % 2 * 13));
      plaintexts.push_back(random.bytes(i == 3 ? longest : i / 2 % 70));
    }
  }

  Buffer exported(const hpke::Context& context) const {
    Buffer secret(export_size);
    REQUIRE(context.export_secret(secret, label) == Status::ok);
    return secret;
  }

  Fields question(Fields start, const Fields& texts) const {
    start.insert(start.end(), {label, number(export_size)});
    for (std::size_t i = 0; i < texts.size(); ++i) start.insert(start.end(), {aads[i], texts[i]});
    return start;
  }

  void send(Peer& peer, const Fields& start, hpke::Sender& sender) const {
    Fields ciphertexts(aads.size());
    for (std::size_t i = 0; i < aads.size(); ++i) {
      REQUIRE(sender.seal(ciphertexts[i], plaintexts[i], aads[i]) == Status::ok);
    }
    Fields right = plaintexts;
    right.insert(right.begin(), exported(sender));
    peer.expect("receive", question(start, ciphertexts), right);
  }

  void receive(const Fields& answer, hpke::Recipient& recipient) const {
    REQUIRE((exported(recipient) == answer.at(1)));
    for (std::size_t i = 0; i < aads.size(); ++i) {
      Buffer opened;
      REQUIRE(recipient.open(opened, answer.at(2 + i), aads[i]) == Status::ok);
      REQUIRE((opened == plaintexts[i]));
    }
  }

  Buffer label;
  std::size_t export_size;
  Fields aads, plaintexts;
};

template <class Kem, Aead aead>
void compare(Peer& peer, Seeded& random, std::size_t kem_id, std::size_t size, std::size_t count) {
  using Chosen = hpke::Suite<Kem, aead>;
  const auto keys = std::make_shared<const Keys<Kem>>(random());
  const Buffer kem = number(kem_id);
  const Buffer cipher = number(static_cast<std::size_t>(aead));
  const Buffer seed = copy_of(keys->sk.seed());
  const Buffer pk = copy_of(keys->pk.bytes());
  const Buffer info = random.bytes(size % 50'000);
  const Buffer plaintext = random.bytes(size % 1000);
  peer.expect("public", {kem, cipher, seed, {}}, {pk});

  Buffer sealed;
  REQUIRE(Chosen::seal(sealed, plaintext, info, keys->pk, random) == Status::ok);
  peer.expect("open", {kem, cipher, seed, info, sealed}, {plaintext});
  peer.expect("open", {kem, cipher, seed, join(info, kem), sealed}, {});
  peer.ask("seal", {kem, cipher, pk, info, plaintext}, [=](const Fields& answer) {
    Buffer opened;
    REQUIRE(Chosen::open(opened, answer.at(0), info, keys->sk) == Status::ok);
    REQUIRE((opened == plaintext));
  });

  const Conversation talk(random, size, count);
  hpke::Sender sender;
  Buffer enc(Chosen::enc_size);
  REQUIRE(Chosen::setup_sender(sender, enc, info, keys->pk, random) == Status::ok);
  talk.send(peer, {kem, cipher, seed, info, enc}, sender);
  const Fields question = talk.question({kem, cipher, pk, info}, talk.plaintexts);
  peer.ask("send", question, [=](const Fields& answer) {
    hpke::Recipient recipient;
    REQUIRE(Chosen::setup_recipient(recipient, answer.at(0), info, keys->sk) == Status::ok);
    talk.receive(answer, recipient);
  });
}

void compare_tls(Peer& peer, Seeded& random) {
  const auto keys = std::make_shared<const Keys<Tls>>(random());
  const Buffer client_share = copy_of(keys->pk.bytes());
  Buffer server_share(1120);
  Tls::SharedSecret secret;
  REQUIRE(Tls::encapsulate(server_share, secret, keys->pk, random) == Status::ok);
  peer.expect("tls-client", {copy_of(keys->sk.seed()), server_share},
              {client_share, copy_of(secret.bytes())});
  peer.ask("tls-server", {client_share}, [keys](const Fields& answer) {
    Tls::SharedSecret received;
    REQUIRE(Tls::decapsulate(received, answer.at(0), keys->sk) == Status::ok);
    REQUIRE(copy_of(received.bytes()) == answer.at(1));
  });
}

/// Go refuses the points that kem_test.cpp sees refused.
void compare_small_points(Peer& peer) {
  const Keys keys;
  const Buffer kem = number(0x647A);
  const Buffer cipher = number(3);
  const Buffer seed = copy_of(keys.sk.seed());
  for (const Buffer& point : small_points()) {
    peer.expect("seal", {kem, cipher, with_point(keys.pk.bytes(), point), {}, {}}, {});
    const Buffer enc = with_point(Suite::Enc{}, point);
    peer.expect("receive", {kem, cipher, seed, {}, enc, {}, number(1)}, {});
  }
}

TEST_CASE("HPKE and the TLS shares work both ways with Go") {
  SKIP_UNLESS(Peer::go("list crypto/hpke >/dev/null 2>&1"),
              "there is no Go 1.26 or later: put it on the PATH, or set RINGFENCE_GO");
  Peer peer;
  Seeded random;
  test::for_each<Aead::aes_128_gcm, Aead::aes_256_gcm, Aead::chacha20_poly1305>([&]<Aead aead> {
    for (const std::size_t size : {0U, 33U}) {
      compare<XWing, aead>(peer, random, 0x647A, size, 4 + size % 2);
      compare<MlKem768, aead>(peer, random, 0x0041, size, 4 + size % 2);
      compare<MlKem1024, aead>(peer, random, 0x0042, size, 4 + size % 2);
    }
    // More than libcrypto is given at once, and a sequence number of two bytes.
    compare<XWing, aead>(peer, random, 0x647A, (1U << 20) + 77, 260);
    compare_tls(peer, random);
  });
  compare_small_points(peer);
  peer.run();
}

}  // namespace hybrids::go

#include <vector>

#include <ringfence/interop/key_file.hpp>

#include "expect.hpp"

void use_key_files() {
  namespace der = rf::der;
  namespace pem = rf::pem;
  using Kem = rf::MlKem512;
  using Buffer = std::vector<std::uint8_t>;
  Kem::PublicKey pk;
  Kem::PublicKey again;
  Kem::SecretKey sk;
  EXPECT_OK(Kem::generate(pk, sk, rf::SystemRandom()));

  const der::Algorithm& algorithm = der::algorithm_of<Kem::PublicKey>;
  EXPECT(algorithm == der::algorithms[0] && algorithm.name == "ML-KEM-512");
  EXPECT(algorithm.family == der::Family::ml_kem && algorithm.oid().size() == 9);
  EXPECT(algorithm.public_size + algorithm.expanded_size + algorithm.seed_size() == 2496);
  const der::Algorithms others = der::ml_dsa_algorithms;
  EXPECT(others[0].family == der::Family::ml_dsa);

  Buffer encoding(der::size<Kem::PublicKey>());
  der::KeyInfo info;
  EXPECT_OK(der::write(encoding, pk));
  EXPECT_OK(der::inspect(info, encoding));
  EXPECT(info.kind == der::KeyKind::public_key && *info.algorithm == algorithm);
  EXPECT(info.oid.size() == 9 && info.public_key.size() == 800 && rf::looks_like_der(encoding));
  EXPECT(der::fits(info, der::KeyKind::public_key, others) == rf::Status::wrong_algorithm);
  EXPECT_OK(rf::first_failure(der::load(again, info), der::read(again, encoding)));
  EXPECT_OK(rf::read_key_file(again, encoding));

  for (const der::Form form : {der::Form::seed, der::Form::both, der::Form::expanded}) {
    encoding.resize(der::size<Kem::SecretKey>(form));
    EXPECT_OK(der::write(encoding, sk, form));
    EXPECT_OK(der::read<Kem>(again, sk, encoding));
  }
  Buffer text(pem::size(pem::secret_key_label, encoding.size()));
  EXPECT_OK(pem::write(text, pem::secret_key_label, encoding));
  pem::Block block;
  EXPECT(pem::Reader(text).next(block) && block.label != pem::public_key_label);
  EXPECT(block.line == 1 && block.starts_line && block.is_closed);
  EXPECT(block.body.size() < block.text.size() && text.size() < rf::max_key_file_size);
  std::size_t size = 0;
  EXPECT_OK(pem::decode(encoding, size, block));
  EXPECT(size == encoding.size());

  rf::KeyFinder finder;
  EXPECT_OK(finder.find(text, der::KeyKind::secret_key, der::ml_kem_algorithms));
  EXPECT(finder.count() == 1 && finder.block().line == 1);
  EXPECT(finder.info().seed.empty() && finder.info().expanded.size() == Kem::SecretKey::size);
  EXPECT_OK(der::load<Kem>(again, sk, finder.info()));
  EXPECT_OK(rf::read_key_file<Kem>(again, sk, text));
  EXPECT(again == pk);
}

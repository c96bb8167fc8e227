// A caller of the functions in `library`, which take a `Stream`, a `PublicKey` and a `SecretKey`.
//
// A stream takes several calls, with the caller's instructions between them. Those are outside the
// promise, and so is what the caller keeps in registers meanwhile. So this one keeps nothing there.
namespace caller {

struct Request {
  Byte* sigma;
  Size size;
  const Byte* first;
  Size first_size;
  const Byte* second;
  Size second_size;
  const Byte* ctx;
  Size ctx_size;
  Stream* stream;
  const void* key;
  Source* source;  ///< null to verify
};
volatile Request request;
volatile int steps_done;
volatile Status complete;
extern "C" {
volatile Status stream_status;
}

template <int Step>
OPAQUE void step() {
  const auto sk = [] { return static_cast<const SecretKey*>(request.key); };
  const auto pk = [] { return static_cast<const PublicKey*>(request.key); };
  const volatile Request& r = request;
  if (steps_done != Step) __builtin_trap();  // a return went astray
  steps_done = Step + 1;
  if (Step == 0 && r.source != nullptr) (void)library::start(*r.stream, r.ctx, r.ctx_size, *sk());
  if (Step == 0 && r.source == nullptr) (void)library::start(*r.stream, r.ctx, r.ctx_size, *pk());
  if (Step == 1) library::absorb(*r.stream, r.first, r.first_size);
  if (Step == 2) library::absorb(*r.stream, r.second, r.second_size);
  if (Step == 3) complete = library::has_absorbed(*r.stream, r.first_size + r.second_size);
  if (Step != 4) return;
  if (complete != Status::ok) {
    if (r.source != nullptr) std::memset(r.sigma, 0, r.size);
  } else if (r.source != nullptr) {
    stream_status = library::sign(r.sigma, r.size, *r.stream, *sk(), *r.source);
  } else {
    stream_status = library::verify(r.sigma, r.size, *r.stream, *pk());
  }
}

/// Signs or verifies a message of two pieces, and leaves the status in `stream_status`.
ENTRY void streamed(Request given) {
  std::memcpy(const_cast<Request*>(&request), &given, sizeof given);
  steps_done = 0;
  complete = Status::not_started;
  stream_status = Status::not_started;
  step<0>();
  step<1>();
  step<2>();
  step<3>();
  step<4>();
  if (steps_done != 5) __builtin_trap();
}

}  // namespace caller

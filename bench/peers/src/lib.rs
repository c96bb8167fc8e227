//! A C interface to tfhe-ntt's negacyclic product. AWS-LC and liboqs have their own, and are only
//! linked in.

use std::slice::from_raw_parts_mut;

pub use aws_lc_sys;
#[cfg(feature = "liboqs")]
pub use oqs_sys;

macro_rules! product {
    ($module:ident, $word:ty, $new:ident, $multiply:ident, $free:ident) => {
        /// Returns null if tfhe-ntt does not take this ring.
        #[no_mangle]
        pub extern "C" fn $new(n: usize, q: $word) -> Option<Box<tfhe_ntt::$module::Plan>> {
            tfhe_ntt::$module::Plan::try_new(n, q).map(Box::new)
        }

        /// Replaces `f` by the product, and `g` by its spectrum.
        ///
        /// # Safety
        /// `f` and `g` point to distinct arrays of the plan's size.
        #[no_mangle]
        pub unsafe extern "C" fn $multiply(
            plan: &tfhe_ntt::$module::Plan,
            f: *mut $word,
            g: *mut $word,
        ) {
            let f = from_raw_parts_mut(f, plan.ntt_size());
            let g = from_raw_parts_mut(g, plan.ntt_size());
            plan.fwd(f);
            plan.fwd(g);
            plan.mul_assign_normalize(f, g);
            plan.inv(f);
        }

        #[no_mangle]
        pub extern "C" fn $free(_plan: Option<Box<tfhe_ntt::$module::Plan>>) {}
    };
}

product!(prime32, u32, tfhe32_new, tfhe32_multiply, tfhe32_free);
product!(prime64, u64, tfhe64_new, tfhe64_multiply, tfhe64_free);

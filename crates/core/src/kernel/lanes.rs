//! The few vector operations that the kernel needs, for each processor.
#![allow(unsafe_code)]

/// Four rows of 32 cells, as they lie in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(16))]
pub struct Rows(pub [u32; 4]);

/// Four rows from each of `WAYS` tiles, in one register.
pub trait Lanes: Ops {
    /// 1 or 2.
    const WAYS: usize;

    /// With one way, `second` is not read.
    fn load(first: &Rows, second: &Rows) -> Self;
    fn way(self, way: usize) -> Rows;
}

/// What can be done with a vector of rows. Bit 0 of a lane is its row's west cell.
pub trait Ops: Copy {
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn and_not(self, other: Self) -> Self;
    /// Moves each row's cells east.
    fn east<const CELLS: i32>(self) -> Self;
    /// Moves each row's cells west.
    fn west<const CELLS: i32>(self) -> Self;
    /// Lanes 1, 2 and 3, then lane 0 of `south`.
    fn north(self, south: Self) -> Self;
    /// Lane 3 of `north`, then lanes 0, 1 and 2.
    fn south(self, north: Self) -> Self;
}

/// Work that can run on any kind of vector. `run` must be `#[inline(always)]`, to be compiled for the kind it gets.
pub trait VectorWork {
    type Output;
    fn run<V: Lanes>(self) -> Self::Output;
}

/// Runs `work` on the widest vectors that this processor has.
#[inline(always)]
pub fn on_widest<W: VectorWork>(work: W) -> W::Output {
    #[cfg(target_arch = "x86_64")]
    if std::is_x86_feature_detected!("avx2") {
        // SAFETY: AVX2 was detected just above.
        return unsafe { x86::on_avx2(work) };
    }
    work.run::<Narrow>()
}

#[cfg(not(any(target_arch = "x86_64", all(target_arch = "wasm32", target_feature = "simd128"))))]
pub use Rows as Narrow;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
pub use wasm::Simd128 as Narrow;
#[cfg(target_arch = "x86_64")]
pub use x86::Sse2 as Narrow;

/// The least of four words, after each is XORed with `key`.
#[inline(always)]
pub fn least_xor([a, b, c, d]: [u32; 4], key: u32) -> u32 {
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    {
        use std::arch::wasm32::*;
        let four = v128_xor(u32x4(a, b, c, d), u32x4_splat(key));
        let two = u32x4_min(four, u32x4_shuffle::<2, 3, 0, 1>(four, four));
        u32x4_extract_lane::<0>(u32x4_min(two, u32x4_shuffle::<1, 0, 3, 2>(two, two)))
    }
    #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
    (a ^ key).min(b ^ key).min((c ^ key).min(d ^ key))
}

/// A bit for each byte, which must be 0 or 1.
#[inline(always)]
pub fn pack_flags(flags: &[u8; 64]) -> u64 {
    let mut bits = 0;
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    super::unroll!(I in [0, 1, 2, 3] {
        use std::arch::wasm32::*;
        // SAFETY: these sixteen bytes lie within the 64.
        let sixteen = unsafe { v128_load(flags.as_ptr().add(16 * I).cast()) };
        bits |= u64::from(u8x16_bitmask(u16x8_shl(sixteen, 7))) << (16 * I);
    });
    #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
    for (i, eight) in flags.as_chunks().0.iter().enumerate() {
        // The product has each byte's bit in its top byte.
        bits |= u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * i);
    }
    bits
}

/// Implements `Lanes` from one expression for each operation.
macro_rules! lanes {
    ($type:ty, ways: $ways:literal, |$a:ident, $b:ident, $way:ident, $cells:ident| {
        load: $load:expr, way: $get:expr, and: $and:expr, or: $or:expr, xor: $xor:expr, and_not: $and_not:expr,
        east: $east:expr, west: $west:expr, north: $north:expr, south: $south:expr,
    }) => {
        #[rustfmt::skip]
        impl Lanes for $type {
            const WAYS: usize = $ways;
            #[inline(always)] fn load($a: &Rows, $b: &Rows) -> Self { let _ = $b; Self($load) }
            #[inline(always)] fn way(self, $way: usize) -> Rows { let ($a, _) = (self.0, $way); $get }
        }

        #[rustfmt::skip]
        impl Ops for $type {
            #[inline(always)] fn and(self, other: Self) -> Self { let ($a, $b) = (self.0, other.0); Self($and) }
            #[inline(always)] fn or(self, other: Self) -> Self { let ($a, $b) = (self.0, other.0); Self($or) }
            #[inline(always)] fn xor(self, other: Self) -> Self { let ($a, $b) = (self.0, other.0); Self($xor) }
            #[inline(always)] fn and_not(self, other: Self) -> Self { let ($a, $b) = (self.0, other.0); Self($and_not) }
            #[inline(always)] fn east<const $cells: i32>(self) -> Self { let $a = self.0; Self($east) }
            #[inline(always)] fn west<const $cells: i32>(self) -> Self { let $a = self.0; Self($west) }
            #[inline(always)] fn north(self, south: Self) -> Self { let ($a, $b) = (self.0, south.0); Self($north) }
            #[inline(always)] fn south(self, north: Self) -> Self { let ($a, $b) = (self.0, north.0); Self($south) }
        }
    };
}

// Plain arrays, for the compiler to vectorise: NEON, and any other processor.
lanes!(Rows, ways: 1, |a, b, way, CELLS| {
    load: a.0,
    way: Rows(a),
    and: std::array::from_fn(|i| a[i] & b[i]),
    or: std::array::from_fn(|i| a[i] | b[i]),
    xor: std::array::from_fn(|i| a[i] ^ b[i]),
    and_not: std::array::from_fn(|i| a[i] & !b[i]),
    east: a.map(|row| row << CELLS),
    west: a.map(|row| row >> CELLS),
    north: [a[1], a[2], a[3], b[0]],
    south: [b[3], a[0], a[1], a[2]],
});

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm {
    use std::arch::wasm32::*;
    use std::mem::transmute;

    use super::{Lanes, Ops, Rows};

    #[derive(Clone, Copy)]
    pub struct Simd128(v128);

    lanes!(Simd128, ways: 1, |a, b, way, CELLS| {
        // SAFETY: both types are 16 bytes in which any bits are valid.
        load: unsafe { transmute::<Rows, v128>(*a) },
        // SAFETY: as for `load`.
        way: unsafe { transmute::<v128, Rows>(a) },
        and: v128_and(a, b),
        or: v128_or(a, b),
        xor: v128_xor(a, b),
        and_not: v128_andnot(a, b),
        east: u32x4_shl(a, CELLS as u32),
        west: u32x4_shr(a, CELLS as u32),
        north: u32x4_shuffle::<1, 2, 3, 4>(a, b),
        south: u32x4_shuffle::<7, 0, 1, 2>(a, b),
    });
}

/// Every block here is sound for the same two reasons. The casts are between types of one size in which any bits
/// are valid. The instructions exist: SSE2 is part of x86-64, and only `on_avx2` can name `Avx2`.
#[cfg(target_arch = "x86_64")]
#[allow(clippy::undocumented_unsafe_blocks)]
mod x86 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{Lanes, Ops, Rows, VectorWork};

    #[derive(Clone, Copy)]
    pub struct Sse2(__m128i);

    lanes!(Sse2, ways: 1, |a, b, way, CELLS| {
        load: unsafe { transmute::<Rows, __m128i>(*a) },
        way: unsafe { transmute::<__m128i, Rows>(a) },
        and: unsafe { _mm_and_si128(a, b) },
        or: unsafe { _mm_or_si128(a, b) },
        xor: unsafe { _mm_xor_si128(a, b) },
        and_not: unsafe { _mm_andnot_si128(b, a) },
        east: unsafe { _mm_slli_epi32::<CELLS>(a) },
        west: unsafe { _mm_srli_epi32::<CELLS>(a) },
        north: unsafe { _mm_or_si128(_mm_srli_si128::<4>(a), _mm_slli_si128::<12>(b)) },
        south: unsafe { _mm_or_si128(_mm_slli_si128::<4>(a), _mm_srli_si128::<12>(b)) },
    });

    /// One tile in each half, so that tiles keep the layout that narrow vectors use.
    #[derive(Clone, Copy)]
    struct Avx2(__m256i);

    lanes!(Avx2, ways: 2, |a, b, way, CELLS| {
        load: unsafe { _mm256_set_m128i(Sse2::load(b, b).0, Sse2::load(a, a).0) },
        way: Sse2(unsafe { if way == 0 { _mm256_castsi256_si128(a) } else { _mm256_extracti128_si256::<1>(a) } }).way(0),
        and: unsafe { _mm256_and_si256(a, b) },
        or: unsafe { _mm256_or_si256(a, b) },
        xor: unsafe { _mm256_xor_si256(a, b) },
        and_not: unsafe { _mm256_andnot_si256(b, a) },
        east: unsafe { _mm256_slli_epi32::<CELLS>(a) },
        west: unsafe { _mm256_srli_epi32::<CELLS>(a) },
        north: unsafe { _mm256_alignr_epi8::<4>(b, a) },
        south: unsafe { _mm256_alignr_epi8::<12>(a, b) },
    });

    #[target_feature(enable = "avx2")]
    pub fn on_avx2<W: VectorWork>(work: W) -> W::Output {
        work.run::<Avx2>()
    }
}

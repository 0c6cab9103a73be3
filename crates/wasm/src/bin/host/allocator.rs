//! The standard allocator, which has no lock in wasm. A helper thread that called it would corrupt the heap, so it traps.

use std::alloc::{GlobalAlloc, Layout, System};

unsafe extern "C" {
    /// The linker puts this above the first thread's stack. Each helper's stack is on the heap, and so above this.
    static __heap_base: u8;
}

struct FirstThreadOnly;

#[global_allocator]
static ALLOCATOR: FirstThreadOnly = FirstThreadOnly;

#[inline(always)]
fn trap_on_a_helper() {
    let on_the_stack = 0u8;
    if &raw const on_the_stack >= &raw const __heap_base {
        std::arch::wasm32::unreachable();
    }
}

// SAFETY: every call goes on to the standard allocator, unchanged.
unsafe impl GlobalAlloc for FirstThreadOnly {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        trap_on_a_helper();
        // SAFETY: the caller keeps the same promises.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        trap_on_a_helper();
        // SAFETY: as above.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        trap_on_a_helper();
        // SAFETY: as above.
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        trap_on_a_helper();
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

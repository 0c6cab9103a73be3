//! Values that write wasm as they are worked with. Each stands for a local of the function.

use std::cell::{Cell, RefCell};

use wasm_encoder::{
    BlockType, CodeSection, ExportKind, ExportSection, Function, FunctionSection, ImportSection, InstructionSink,
    MemArg, MemoryType, Module, TypeSection, ValType,
};

use crate::kernel::Ops;

pub const ARGUMENTS: usize = 6;

/// The locals after the arguments are so many addresses, and then vectors.
const ADDRESSES: u32 = 8;

#[derive(Default)]
pub struct Writer {
    code: RefCell<Vec<u8>>,
    addresses: Cell<u32>,
    vectors: Cell<u32>,
}

#[derive(Clone, Copy)]
pub struct Vector<'a>(&'a Writer, u32);

/// Or any other 32-bit number.
#[derive(Clone, Copy)]
pub struct Address<'a>(&'a Writer, u32);

type Code<'a> = &'a dyn for<'s, 'b> Fn(&'s mut InstructionSink<'b>) -> &'s mut InstructionSink<'b>;

fn at(offset: usize) -> MemArg {
    MemArg { offset: offset as u64, align: 2, target: Default::default(), ordering: None }
}

impl Writer {
    fn write(&self, code: Code<'_>) {
        code(&mut InstructionSink::new(&mut self.code.borrow_mut()));
    }

    /// Keeps what `code` leaves on the stack.
    fn vector(&self, code: Code<'_>) -> Vector<'_> {
        let local = ARGUMENTS as u32 + ADDRESSES + self.vectors.replace(self.vectors.get() + 1);
        self.write(&|sink| code(sink).local_set(local));
        Vector(self, local)
    }

    fn address(&self, code: Code<'_>) -> Address<'_> {
        assert!(self.addresses.get() < ADDRESSES);
        let local = ARGUMENTS as u32 + self.addresses.replace(self.addresses.get() + 1);
        self.write(&|sink| code(sink).local_set(local));
        Address(self, local)
    }

    pub fn arguments(&self) -> [Address<'_>; ARGUMENTS] {
        std::array::from_fn(|local| Address(self, local as u32))
    }

    /// `count` must be at least 1.
    pub fn repeat(&self, count: Address<'_>, body: &dyn Fn()) {
        self.write(&|sink| sink.loop_(BlockType::Empty));
        body();
        self.write(&|sink| sink.local_get(count.1).i32_const(1).i32_sub().local_tee(count.1).br_if(0).end());
    }

    pub fn finish(self, shared: bool) -> Vec<u8> {
        self.write(&|sink| sink.end());
        let (mut types, mut imports, mut functions) =
            (TypeSection::new(), ImportSection::new(), FunctionSection::new());
        let (mut exports, mut code, mut module) = (ExportSection::new(), CodeSection::new(), Module::new());
        types.ty().function([ValType::I32; ARGUMENTS], []);
        let maximum = shared.then_some(1 << 16);
        imports.import(
            "host",
            "memory",
            MemoryType { minimum: 1, maximum, memory64: false, shared, page_size_log2: None },
        );
        functions.function(0);
        exports.export("step", ExportKind::Func, 0);
        code.function(
            Function::new([(ADDRESSES, ValType::I32), (self.vectors.get(), ValType::V128)]).raw(self.code.take()),
        );
        module.section(&types).section(&imports).section(&functions).section(&exports).section(&code);
        module.finish()
    }
}

impl<'a> Address<'a> {
    pub fn load(self, offset: usize) -> Vector<'a> {
        self.0.vector(&|sink| sink.local_get(self.1).v128_load(at(offset)))
    }

    pub fn store(self, offset: usize, vector: Vector<'_>) {
        self.0.write(&|sink| sink.local_get(self.1).local_get(vector.1).v128_store(at(offset)));
    }

    /// In the array of `T` that starts here, the item whose index is stored `offset` bytes after `index`.
    pub fn item<T>(self, index: Self, offset: usize) -> Self {
        let size = size_of::<T>() as i32;
        self.0.address(&|sink| {
            sink.local_get(index.1).i32_load(at(offset)).i32_const(size).i32_mul().local_get(self.1).i32_add()
        })
    }

    /// Moves it on to the next `T`.
    pub fn advance<T>(self) {
        self.0.write(&|sink| sink.local_get(self.1).i32_const(size_of::<T>() as i32).i32_add().local_set(self.1));
    }

    pub fn swap(self, other: Self) {
        self.0.write(&|sink| sink.local_get(self.1).local_get(other.1).local_set(self.1).local_set(other.1));
    }
}

impl Vector<'_> {
    fn with(self, other: Self, code: Code<'_>) -> Self {
        self.0.vector(&|sink| code(sink.local_get(self.1).local_get(other.1)))
    }

    /// Four of the eight lanes of both, from the `first`.
    fn lanes_from(self, other: Self, first: u8) -> Self {
        self.with(other, &|sink| sink.i8x16_shuffle(std::array::from_fn(|byte| 4 * first + byte as u8)))
    }
}

impl Ops for Vector<'_> {
    fn and(self, other: Self) -> Self {
        self.with(other, &|sink| sink.v128_and())
    }

    fn or(self, other: Self) -> Self {
        self.with(other, &|sink| sink.v128_or())
    }

    fn xor(self, other: Self) -> Self {
        self.with(other, &|sink| sink.v128_xor())
    }

    fn and_not(self, other: Self) -> Self {
        self.with(other, &|sink| sink.v128_andnot())
    }

    fn east<const CELLS: i32>(self) -> Self {
        self.0.vector(&|sink| sink.local_get(self.1).i32_const(CELLS).i32x4_shl())
    }

    fn west<const CELLS: i32>(self) -> Self {
        self.0.vector(&|sink| sink.local_get(self.1).i32_const(CELLS).i32x4_shr_u())
    }

    fn north(self, south: Self) -> Self {
        self.lanes_from(south, 1)
    }

    fn south(self, north: Self) -> Self {
        north.lanes_from(self, 3)
    }
}

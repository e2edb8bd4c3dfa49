// This program writes the x86 kernels. It is a module of its own so that users
// don't depend on avo. Run "GOWORK=off go generate" in the folder above.
package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These repeat the constants of package kernel, whose tests fail if they differ.
const (
	width      = 32
	lanes      = 16
	panel      = 32
	group      = 4
	tileStride = 4096 + 64
	geluLimit  = 4
	geluTerms  = 7
	exp2Terms  = 5
	leastPower = -60

	floatSize = 4
)

// An isa is an instruction set. Routines name their vector registers by number,
// so that one for AVX2 can't be given a register that only AVX-512 has.
type isa struct {
	name     string
	size     int // of a register, in bytes
	tileRows int
}

var (
	avx512 = isa{"AVX512", 64, 12}
	avx2   = isa{"AVX2", 32, 3}
)

func main() {
	ConstraintExpr("!purego")
	for _, s := range []isa{avx512, avx2} {
		s.multiply()
		s.hadamard()
		s.bounds()
		s.round()
		s.addNorm()
		s.gelu()
		s.softmax()
		s.product()
	}
	Generate()
}

func (s isa) begin(name, signature string) {
	TEXT(name+s.name, NOSPLIT, signature)
	Pragma("noescape")
}

func end() {
	VZEROUPPER()
	RET()
}

func register(number, size int) reg.Register {
	spec := map[int]reg.Spec{16: reg.S128, 32: reg.S256, 64: reg.S512}[size]
	return reg.Vector.Lookup(reg.Index(number), spec)
}

func (s isa) v(number int) reg.Register { return register(number, s.size) }
func xmm(number int) reg.Register       { return register(number, 16) }
func ymm(number int) reg.Register       { return register(number, 32) }

// vectors is how many registers hold so many floats.
func (s isa) vectors(floats int) int { return floats * floatSize / s.size }

func (s isa) clear(number int) {
	if s == avx512 {
		VPXORD(s.v(number), s.v(number), s.v(number))
	} else {
		VPXOR(s.v(number), s.v(number), s.v(number))
	}
}

// constant fills a register with a number.
func (s isa) constant(number int, value float32) { VBROADCASTSS(float(value), s.v(number)) }

var floats = map[float32]Mem{}

func float(value float32) Mem {
	if _, ok := floats[value]; !ok {
		floats[value] = ConstData(fmt.Sprint("float", len(floats)), F32(value))
	}
	return floats[value]
}

// argument fills a register with a parameter.
func (s isa) argument(number int, name string) { VBROADCASTSS(address(name), s.v(number)) }

func address(parameter string) Mem {
	resolved, err := Param(parameter).Resolve()
	if err != nil {
		panic(err)
	}
	return resolved.Addr
}

func pointer(slice string) Mem         { return Mem{Base: Load(Param(slice).Base(), GP64())} }
func length(slice string) reg.Register { return Load(Param(slice).Len(), GP64()) }
func integer(name string) reg.Register { return Load(Param(name), GP64()) }

// loop emits body for i from 0 up to limit, at least once.
func loop(label string, limit reg.Register, step int, body func(i reg.Register)) {
	i := GP64()
	XORQ(i, i)
	Label(label)
	body(i)
	ADDQ(U32(step), i)
	CMPQ(i, limit)
	JLT(LabelRef(label))
}

// at is the vth register's worth of floats from index i on.
func (s isa) at(slice Mem, i reg.Register, v int) Mem {
	return slice.Idx(i, floatSize).Offset(v * s.size)
}

package main

import (
	"sync"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// reduce joins the lanes of count registers from first on, and leaves the
// result in the lowest lane of first. It overwrites the register after first.
func (s isa) reduce(join func(...Op), first, count int) {
	t := first + 1
	for v := t; v < first+count; v++ {
		join(s.v(v), s.v(first), s.v(first))
	}
	if s == avx512 {
		VEXTRACTF64X4(U8(1), s.v(first), ymm(t))
		join(ymm(t), ymm(first), ymm(first))
	}
	VEXTRACTF128(U8(1), ymm(first), xmm(t))
	join(xmm(t), xmm(first), xmm(first))
	VMOVHLPS(xmm(first), xmm(first), xmm(t))
	join(xmm(t), xmm(first), xmm(first))
	VMOVSHDUP(xmm(first), xmm(t))
	join(xmm(t), xmm(first), xmm(first))
}

// each emits body for every register's worth of n floats, so many at a time.
func (s isa) each(label string, n reg.Register, floats int, body func(v int, of func(Mem) Mem)) {
	loop(label, n, floats, func(i reg.Register) {
		for v := range s.vectors(floats) {
			body(v, func(slice Mem) Mem { return s.at(slice, i, v) })
		}
	})
}

// loadTerms puts the numbers of a Go array in the registers from first on.
func (s isa) loadTerms(array string, first, count int) {
	for i := range count {
		VBROADCASTSS(NewDataAddr(Symbol{Name: "·" + array}, i*floatSize), s.v(first+i))
	}
}

func (s isa) polynomial(dst, x reg.Register, first, count int) {
	VMOVAPS(s.v(first), dst)
	for i := 1; i < count; i++ {
		VFMADD213PS(s.v(first+i), x, dst)
	}
}

// signs is, for each distance within a register, 1 in the lower lane of each
// pair that lies so far apart, and -1 in the upper.
var signs = sync.OnceValue(func() Mem {
	table := GLOBL("signs", RODATA|NOPTR)
	for i := range 4 * lanes {
		DATA(i*floatSize, F32(1-2*(i%lanes>>(i/lanes)&1)))
	}
	return table
})

// hadamard pairs lanes, as swapped + signs·x, and then whole registers.
func (s isa) hadamard() {
	table := signs()
	s.begin("hadamard", "func(dst, x []float32)")
	const swapped, sign = 4, 5
	const neighbours, halves = U8(0b10_11_00_01), U8(0b01_00_11_10)
	t := s.v(swapped)
	swaps := []func(x reg.Register){
		func(x reg.Register) { VPERMILPS(neighbours, x, t) },
		func(x reg.Register) { VPERMILPS(halves, x, t) },
		func(x reg.Register) { VPERM2F128(U8(1), x, x, t) },
	}
	if s == avx512 {
		swaps = append(swaps[:2],
			func(x reg.Register) { VSHUFF32X4(neighbours, x, x, t) },
			func(x reg.Register) { VSHUFF32X4(halves, x, x, t) })
	}
	for stage := range swaps {
		VMOVUPS(table.Offset(stage*lanes*floatSize), s.v(sign+stage))
	}
	dst, x, vectors := pointer("dst"), pointer("x"), s.vectors(width)
	loop("next", length("x"), width, func(i reg.Register) {
		for v := range vectors {
			VMOVUPS(s.at(x, i, v), s.v(v))
			for stage, swap := range swaps {
				swap(s.v(v))
				VFMADD213PS(t, s.v(sign+stage), s.v(v))
			}
		}
		for distance := 1; distance < vectors; distance *= 2 {
			for v := range vectors {
				if a, b := s.v(v), s.v(v+distance); v&distance == 0 {
					VSUBPS(b, a, t)
					VADDPS(b, a, a)
					VMOVAPS(t, b)
				}
			}
		}
		for v := range vectors {
			VMOVUPS(s.v(v), s.at(dst, i, v))
		}
	})
	end()
}

func (s isa) bounds() {
	s.begin("bounds", "func(x []float32) (low, high float32)")
	const low, high, value = 0, 4, 8
	x := pointer("x")
	for v := range s.vectors(width) {
		VMOVUPS(x, s.v(low+v))
		VMOVUPS(x, s.v(high+v))
	}
	s.each("next", length("x"), width, func(v int, of func(Mem) Mem) {
		VMOVUPS(of(x), s.v(value))
		VMINPS(s.v(value), s.v(low+v), s.v(low+v))
		VMAXPS(s.v(value), s.v(high+v), s.v(high+v))
	})
	s.reduce(VMINPS, low, s.vectors(width))
	s.reduce(VMAXPS, high, s.vectors(width))
	VZEROUPPER()
	Store(xmm(low), Return("low"))
	Store(xmm(high), Return("high"))
	RET()
}

func (s isa) round() {
	s.begin("round", "func(dst []byte, x []float32, middle, scale, zero float32)")
	const middle, scale, zero = 4, 5, 6
	dst, x := pointer("dst"), pointer("x")
	s.argument(middle, "middle")
	s.argument(scale, "scale")
	s.argument(zero, "zero")
	loop("next", length("x"), width, func(i reg.Register) {
		for v := range s.vectors(width) {
			VMOVUPS(s.at(x, i, v), s.v(v))
			VSUBPS(s.v(middle), s.v(v), s.v(v))
			VFMADD213PS(s.v(zero), s.v(scale), s.v(v))
			VCVTPS2DQ(s.v(v), s.v(v))
		}
		bytes := dst.Idx(i, 1)
		if s == avx512 {
			VPMOVDB(s.v(0), bytes)
			VPMOVDB(s.v(1), bytes.Offset(lanes))
			return
		}
		// Packing works within each half of a register, so the halves are then interleaved.
		VPACKSSDW(ymm(1), ymm(0), ymm(0))
		VPACKSSDW(ymm(3), ymm(2), ymm(2))
		VPACKSSWB(ymm(2), ymm(0), ymm(0))
		VEXTRACTI128(U8(1), ymm(0), xmm(1))
		VPUNPCKLDQ(xmm(1), xmm(0), xmm(2))
		VPUNPCKHDQ(xmm(1), xmm(0), xmm(3))
		VMOVDQU(xmm(2), bytes)
		VMOVDQU(xmm(3), bytes.Offset(lanes))
	})
	end()
}

func (s isa) addNorm() {
	s.begin("addNorm", "func(x, y, gain, bias []float32, epsilon float32)")
	const mean, scale, value, factor, count = 0, 4, 8, 9, 10
	x, y, gain, bias, n := pointer("x"), pointer("y"), pointer("gain"), pointer("bias"), length("x")
	for v := range s.vectors(width) {
		s.clear(mean + v)
		s.clear(scale + v)
	}
	VCVTSI2SSQ(n, xmm(mean), xmm(count))

	s.each("add", n, width, func(v int, of func(Mem) Mem) {
		VMOVUPS(of(x), s.v(value))
		VADDPS(of(y), s.v(value), s.v(value))
		VMOVUPS(s.v(value), of(x))
		VADDPS(s.v(value), s.v(mean+v), s.v(mean+v))
	})
	s.reduce(VADDPS, mean, s.vectors(width))
	VDIVSS(xmm(count), xmm(mean), xmm(mean))
	VBROADCASTSS(xmm(mean), s.v(mean))

	s.each("square", n, width, func(v int, of func(Mem) Mem) {
		VSUBPS(of(x), s.v(mean), s.v(value))
		VFMADD231PS(s.v(value), s.v(value), s.v(scale+v))
	})
	s.reduce(VADDPS, scale, s.vectors(width))
	VDIVSS(xmm(count), xmm(scale), xmm(scale))
	VADDSS(address("epsilon"), xmm(scale), xmm(scale))
	VSQRTSS(xmm(scale), xmm(scale), xmm(scale))
	VMOVSS(float(1), xmm(value))
	VDIVSS(xmm(scale), xmm(value), xmm(scale))
	VBROADCASTSS(xmm(scale), s.v(scale))

	s.each("scale", n, width, func(_ int, of func(Mem) Mem) {
		VMOVUPS(of(x), s.v(value))
		VSUBPS(s.v(mean), s.v(value), s.v(value))
		VMULPS(of(gain), s.v(scale), s.v(factor))
		VFMADD213PS(of(bias), s.v(factor), s.v(value))
		VMOVUPS(s.v(value), of(x))
	})
	end()
}

func (s isa) gelu() {
	s.begin("gelu", "func(x []float32)")
	const value, near, square, sum, least, most, half, terms = 0, 1, 2, 3, 4, 5, 6, 7
	x := pointer("x")
	s.constant(least, -geluLimit)
	s.constant(most, geluLimit)
	s.constant(half, 0.5)
	s.loadTerms("geluTerms", terms, geluTerms)
	s.each("next", length("x"), lanes, func(_ int, of func(Mem) Mem) {
		VMOVUPS(of(x), s.v(value))
		VMAXPS(s.v(least), s.v(value), s.v(near))
		VMINPS(s.v(most), s.v(near), s.v(near))
		VMULPS(s.v(near), s.v(near), s.v(square))
		s.polynomial(s.v(sum), s.v(square), terms, geluTerms)
		VFMADD213PS(s.v(half), s.v(near), s.v(sum))
		VMULPS(s.v(value), s.v(sum), s.v(sum))
		VMOVUPS(s.v(sum), of(x))
	})
	end()
}

func (s isa) softmax() {
	s.begin("softmax", "func(x []float32)")
	const largest, sum, power, whole, value, least, terms = 0, 2, 4, 5, 6, 7, 8
	const mantissaBits = 23
	x, n := pointer("x"), length("x")
	s.constant(least, leastPower)
	s.loadTerms("exp2Terms", terms, exp2Terms)
	for v := range s.vectors(lanes) {
		VMOVUPS(x.Offset(v*s.size), s.v(largest+v))
		s.clear(sum + v)
	}
	s.each("largest", n, lanes, func(v int, of func(Mem) Mem) {
		VMAXPS(of(x), s.v(largest+v), s.v(largest+v))
	})
	s.each("raise", n, lanes, func(v int, of func(Mem) Mem) {
		VMOVUPS(of(x), s.v(power))
		VSUBPS(s.v(largest+v), s.v(power), s.v(power))
		VMAXPS(s.v(least), s.v(power), s.v(power))
		VCVTPS2DQ(s.v(power), s.v(whole))
		VCVTDQ2PS(s.v(whole), s.v(value))
		VSUBPS(s.v(value), s.v(power), s.v(power))
		s.polynomial(s.v(value), s.v(power), terms, exp2Terms)
		VPSLLD(U8(mantissaBits), s.v(whole), s.v(whole))
		VPADDD(s.v(whole), s.v(value), s.v(value))
		VMOVUPS(s.v(value), of(x))
		VADDPS(s.v(value), s.v(sum+v), s.v(sum+v))
	})
	s.constant(value, 1)
	for v := range s.vectors(lanes) {
		VDIVPS(s.v(sum+v), s.v(value), s.v(sum+v))
	}
	s.each("divide", n, lanes, func(v int, of func(Mem) Mem) {
		VMULPS(of(x), s.v(sum+v), s.v(value))
		VMOVUPS(s.v(value), of(x))
	})
	end()
}

// product works on four rows at a time.
func (s isa) product() {
	s.begin("product", "func(dst []float32, dstRow int, a []float32, aRow, aColumn int, b []float32, bRow int, rows, depth int)")
	const height, row, factor = 4, 8, 10
	vectors := s.vectors(lanes)
	dst, a := pointer("dst"), pointer("a")
	dstRow, aRow, aColumn, bRow, depth := integer("dstRow"), integer("aRow"), integer("aColumn"), integer("bRow"), integer("depth")
	loop("rows", integer("rows"), height, func(reg.Register) {
		for sum := range height * vectors {
			s.clear(sum)
		}
		b, upper, lower := pointer("b"), Mem{Base: GP64()}, Mem{Base: GP64()}
		MOVQ(a.Base, upper.Base)
		LEAQ(upper.Idx(aRow, 2*floatSize), lower.Base)
		LEAQ(lower.Idx(aRow, 2*floatSize), a.Base)
		loop("depth", depth, 1, func(reg.Register) {
			for v := range vectors {
				VMOVUPS(b.Offset(v*s.size), s.v(row+v))
			}
			for r, cell := range []Mem{upper, upper.Idx(aRow, floatSize), lower, lower.Idx(aRow, floatSize)} {
				VBROADCASTSS(cell, s.v(factor))
				for v := range vectors {
					VFMADD231PS(s.v(factor), s.v(row+v), s.v(r*vectors+v))
				}
			}
			LEAQ(upper.Idx(aColumn, floatSize), upper.Base)
			LEAQ(lower.Idx(aColumn, floatSize), lower.Base)
			LEAQ(b.Idx(bRow, floatSize), b.Base)
		})
		for r := range height {
			for v := range vectors {
				VMOVUPS(s.v(r*vectors+v), dst.Offset(v*s.size))
			}
			LEAQ(dst.Idx(dstRow, floatSize), dst.Base)
		}
	})
	end()
}

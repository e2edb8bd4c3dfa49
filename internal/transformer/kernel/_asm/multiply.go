package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// prefetchDistance is how many bytes ahead the weights are asked for. A model
// is larger than the L2 cache, so each sentence reads it from further away.
const prefetchDistance = 8192

// multiply has a loop for each number of rows. It holds the sums of a panel for
// all the rows in the first registers, and reads the weights once.
func (s isa) multiply() {
	s.begin("multiply", "func(dst []float32, values []byte, ranges []float32, weights []byte, terms []float32, rows, in, out int)")
	dst, values, ranges, weights, terms := pointer("dst"), pointer("values"), pointer("ranges"), pointer("weights"), pointer("terms")
	height, in, out := integer("rows"), integer("in"), integer("out")
	for rows := s.tileRows; rows > 0; rows-- {
		label := func(name string) string { return fmt.Sprintf("%s%d", name, rows) }
		if rows > 1 {
			CMPQ(height, U8(rows))
			JLT(LabelRef(label("fewerThan")))
		}
		loop(label("panel"), out, panel, func(o reg.Register) {
			for sum := range rows * s.vectors(panel) {
				s.clear(sum)
			}
			if s == avx2 {
				VPCMPEQW(s.v(ones), s.v(ones), s.v(ones))
				VPSRLW(U8(15), s.v(ones), s.v(ones))
			}
			loop(label("group"), in, group, func(i reg.Register) {
				PREFETCHT0(weights.Offset(prefetchDistance))
				PREFETCHT0(weights.Offset(prefetchDistance + 64))
				if s == avx512 {
					s.dotVNNI(rows, values.Idx(i, 1), weights)
				} else {
					s.dotSigned(rows, values.Idx(i, 1), weights)
				}
				ADDQ(U32(panel*group), weights.Base)
			})
			row := Mem{Base: GP64()}
			LEAQ(dst.Idx(o, floatSize), row.Base)
			for r := range rows {
				s.store(r, row, ranges.Offset(2*r*floatSize), terms)
				LEAQ(row.Idx(out, floatSize), row.Base)
			}
			ADDQ(U32(3*panel*floatSize), terms.Base)
		})
		end()
		if rows > 1 {
			Label(label("fewerThan"))
		}
	}
}

func (s isa) dotVNNI(rows int, values, weights Mem) {
	left, right, four := s.v(24), s.v(25), s.v(26)
	VMOVDQU32(weights, left)
	VMOVDQU32(weights.Offset(s.size), right)
	for r := range rows {
		VPBROADCASTD(values.Offset(r*tileStride), four)
		VPDPBUSD(left, four, s.v(2*r))
		VPDPBUSD(right, four, s.v(2*r+1))
	}
}

// ones is the register in which dotSigned expects 16-bit ones.
const ones = 15

// dotSigned moves each value's sign to its weight, since VPMADDUBSW wants one
// side unsigned. Two products of at most 127·127 don't saturate its 16 bits.
func (s isa) dotSigned(rows int, values, weights Mem) {
	four, magnitudes, t := s.v(12), s.v(13), s.v(14)
	for r := range rows {
		VPBROADCASTD(values.Offset(r*tileStride), four)
		VPABSB(four, magnitudes)
		for v := range s.vectors(panel) {
			sum := s.v(r*s.vectors(panel) + v)
			VMOVDQU(weights.Offset(v*s.size), t)
			VPSIGNB(four, t, t)
			VPMADDUBSW(t, magnitudes, t)
			VPMADDWD(s.v(ones), t, t)
			VPADDD(t, sum, sum)
		}
	}
}

// store turns the sums of row r into floats.
func (s isa) store(r int, dst, ranges, terms Mem) {
	free := s.tileRows * s.vectors(panel)
	step, base, offset := s.v(free), s.v(free+1), s.v(free+2)
	VBROADCASTSS(ranges, step)
	VBROADCASTSS(ranges.Offset(floatSize), base)
	for v := range s.vectors(panel) {
		sum, scales := s.v(r*s.vectors(panel)+v), terms.Offset(v*s.size)
		VCVTDQ2PS(sum, sum)
		VMULPS(scales, sum, sum)
		VMOVUPS(scales.Offset(2*panel*floatSize), offset)
		VFMADD231PS(scales.Offset(panel*floatSize), base, offset)
		VFMADD213PS(offset, step, sum)
		VMOVUPS(sum, dst.Offset(v*s.size))
	}
}
